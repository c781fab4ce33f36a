#pragma once

#include "agents/parts.hpp"
#include "framework/scores/score_rule.hpp"

namespace hedgerow {

/// EXP3 on optimistic estimates of gains (Auer, Cesa-Bianchi, Freund and Schapire 2002), as tuned by Bubeck
/// and Cesa-Bianchi (2012): p = (1 - explore) softmax(rate Y) + explore / n, and then for every action
///
///     Y_a += ([a was played] (payoff - lowest payoff) + bonus range) / p_a.
class Exp3P : public ScoreRule<Logit> {
 public:
  static Parameters parameters() {
    return rate_and_start() +
           Parameters{
               {"explore", Kind::number, "the uniform share mixed in (default: 1.05 sqrt(n log n / rounds))",
                "", 1e-9, 1},
               {"bonus", Kind::number,
                "optimism, as a share of the payoff range (default: sqrt(log n / (n rounds)))", "", 0, 1}};
  }

  Exp3P(const Seat& seat, const Node& keys)
      : ScoreRule(seat, read_rate_and_start(seat, keys, {0.95 * pace(seat) / payoff_range(seat)})),
        reward_(seat),
        bonus_(keys.number_or("bonus", pace(seat)) * payoff_range(seat)) {
    needs = {.feedback = Feedback::bandit,
             .explore = keys.number_or("explore", min(1.0, 1.05 * max(2.0, actions) * pace(seat)))};
  }

  template <class Real>
  void strategy(const LaneTurn<Real>& turn, Column<Real> shares) const {
    ScoreRule::strategy(turn, shares);
    for (int a = 0; a < actions; ++a)
      turn[chances_][a] = (1 - needs.explore) * shares[a] + needs.explore / actions;
  }

  template <class Real>
  void learn(const LaneObservation<Real>& seen) const {
    const Real played = convert<double>(seen.action()), gain = reward_(seen) / seen.chance();
    for (int a = 0; a < actions; ++a)
      seen[estimates_][a] = bonus_ / seen[chances_][a] + select(played == a, gain, 0.0);
    Lesson estimated = seen.lesson;
    estimated.payoffs = as_rows(seen, estimates_);
    ScoreRule::learn(LaneObservation<Real>{seen, estimated, true});
  }

 private:
  static double pace(const Seat& seat) {
    return sqrt(n_log_n(seat) / static_cast<double>(seat.rounds)) / max(2.0, seat.actions);
  }

  Reward reward_;
  double bonus_;
  Array<double> chances_ = array(actions), estimates_ = array(actions);
};

}  // namespace hedgerow
