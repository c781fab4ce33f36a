#pragma once

#include "agents/parts.hpp"

namespace hedgerow {

/// Reinforcement (Erev and Roth 1998): it plays in proportion to propensities q, and then, with the reward
/// r = payoff - lowest payoff,
///
///     q_a' = (1 - forgetting) q_a + r (1 - experimentation if a was played, else experimentation / (n - 1)).
class RothErev : public Rule {
 public:
  static Parameters parameters() {
    return {{"forgetting", Kind::number, "the share of its propensities lost each round", "0.1", 0, 1},
            {"experimentation", Kind::number, "the share of a reward that goes to the other actions", "0.2",
             0, 1},
            {"propensity", Kind::number,
             "each action's first propensity (default: 4.5 times the payoff range / n)", "", 1e-100}};
  }

  RothErev(const Seat& seat, const Node& keys)
      : Rule(seat, {.feedback = Feedback::bandit}),
        reward_(seat),
        first_(keys.number_or("propensity", 4.5 * payoff_range(seat) / actions)),
        kept_(1 - keys["forgetting"].number()),
        spilled_(keys["experimentation"].number()) {}

  template <class Real>
  void start(const LaneTurn<Real>& turn) const {
    for (int a = 0; a < actions; ++a) turn[propensities_][a] = first_;
  }

  template <class Real>
  void strategy(const LaneTurn<Real>& turn, Column<Real> shares) const {
    Real total = 0.0;
    for (int a = 0; a < actions; ++a) total += shares[a] = turn[propensities_][a];
    normalise(shares, actions, total);
  }

  template <class Real>
  void learn(const LaneObservation<Real>& seen) const {
    const Column<Real> q = seen[propensities_];
    const Real played = convert<double>(seen.action()), reward = max(reward_(seen), 0.0);
    const double each_other = spilled_ / max(actions - 1, 1);
    for (int a = 0; a < actions; ++a)
      q[a] = max(kept_ * q[a] + reward * select(played == a, 1 - spilled_, each_other), 1e-200);
  }

 private:
  Reward reward_;
  double first_, kept_, spilled_;
  Array<double> propensities_ = array(actions);
};

}  // namespace hedgerow
