#pragma once

#include "agents/parts.hpp"

namespace hedgerow {

/// EXP3 that tracks a best action which changes (Auer, Cesa-Bianchi, Freund and Schapire 2002). With the gain
/// g scaled to run from 0 to 1, it plays p = (1 - explore) w / W + explore / n, and then
///
///     w_a' = w_a exp([a was played] explore g / (n p_a)) + e share W / n.
class Exp3S : public Rule {
 public:
  static Parameters parameters() {
    return {
        {"switches", Kind::whole, "how often the best action is expected to change", "1", 0},
        {"explore", Kind::number, "the uniform share mixed in (default: from switches and rounds)", "", 0, 1},
        {"share", Kind::number, "how much weight is spread evenly each round (default: 1 / rounds)", "",
         1e-12, 1}};
  }

  Exp3S(const Seat& seat, const Node& keys) : Rule(seat, {.feedback = Feedback::bandit}), reward_(seat) {
    constexpr double e = std::numbers::e;
    const double n = actions, rounds = static_cast<double>(seat.rounds),
                 spells = keys["switches"].number() + 1;
    needs.explore =
        keys.number_or("explore", min(1.0, sqrt(n * (spells * log(n * rounds) + e) / ((e - 1) * rounds))));
    step_ = needs.explore / (n * payoff_range(seat));
    spread_ = e * keys.number_or("share", 1 / rounds) / n;
  }

  template <class Real>
  void start(const LaneTurn<Real>& turn) const {
    for (int a = 0; a < actions; ++a) turn[weights_][a] = 1.0 / actions;
  }

  template <class Real>
  void strategy(const LaneTurn<Real>& turn, Column<Real> shares) const {
    for (int a = 0; a < actions; ++a) shares[a] = turn[weights_][a];
  }

  template <class Real>
  void learn(const LaneObservation<Real>& seen) const {
    const Column<Real> w = seen[weights_];
    const Real played = convert<double>(seen.action());
    const Real growth = bounded_exp(min(step_ * reward_(seen) / seen.chance(), 500.0));
    Real total = 0.0;
    for (int a = 0; a < actions; ++a) total += w[a] = w[a] * select(played == a, growth, 1.0) + spread_;
    normalise(w, actions, total);
  }

 private:
  Reward reward_;
  double step_ = 0, spread_ = 0;
  Array<double> weights_ = array(actions);  ///< They add up to 1.
};

}  // namespace hedgerow
