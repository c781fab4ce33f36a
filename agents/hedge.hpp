#pragma once

#include "framework/scores/score_rule.hpp"

namespace hedgerow {

/// Exponential weights (Vovk 1990; Littlestone and Warmuth 1994; Freund and Schapire 1997):
/// x = softmax(rate Y), and then Y += every action's payoff.
struct Hedge : ScoreRule<Logit> {
  static Parameters parameters() { return scoring_parameters(); }

  /// For payoffs in [0, 1], the rate sqrt(4 log n / t) keeps regret below sqrt(T log n) on every path.
  static double tuning(int actions) { return 2 * sqrt(log(max(2.0, actions))); }

  Hedge(const Seat& seat, const Node& keys)
      : ScoreRule(seat, read_scoring(seat, keys, tuning(seat.actions))) {}
};

}  // namespace hedgerow
