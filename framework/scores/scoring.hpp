#pragma once

#include <vector>

#include "framework/contracts/learner.hpp"
#include "framework/scores/rate.hpp"

namespace hedgerow {

/// How a score-based agent keeps its scores Y. In round t it plays Q(rate(t) Y / N(t)) for a choice map Q,
/// and then sets Y_a = discount Y_a + (its estimate of action a's payoff).
struct Scoring {
  Rate rate;
  double discount = 1;

  // The estimate is the payoff seen for the action played, and `foregone` times the payoff for the others.
  double foregone = 1;
  /// The played action's estimate is (payoff - baseline) / (its chance) instead.
  bool importance_weighted = false;
  double baseline = 0;
  bool baseline_is_top = false;  ///< Each agent's own top payoff stands in for `baseline`.

  // N(0) = experience, and N(t + 1) = rho N(t) + 1.
  double experience = 1, rho = 0;

  double explore = 0;           ///< See Needs.
  std::vector<double> start{};  ///< The first strategy. Empty for uniform.

  /// What multiplies the scores at a time: rate / N.
  double multiplier(double time) const {
    if (rho == 0) return time > 0 ? rate(time) : rate(time) / experience;
    if (rho == 1) return rate(time) / (experience + time);
    const double limit = 1 / (1 - rho);
    return rate(time) / (limit + (experience - limit) * pow(rho, time));
  }

  Needs needs() const {
    if (foregone == 1) return {Feedback::expected, false, explore};
    return {foregone == 0 ? Feedback::bandit : Feedback::sampled, true, explore};
  }
};

/// The keys `rate` and `start`, and those with `discount`.
Parameters rate_and_start();
Parameters scoring_parameters();

/// Reads them. The default rate is `tuning` / (seat.spread() sqrt(1 + t)) or, for an agent that forgets,
/// constant at what that is when t is the length of its memory.
Scoring read_scoring(const Seat& seat, const Node& keys, double tuning);
/// Reads `rate` and `start` alone.
Scoring read_rate_and_start(const Seat& seat, const Node& keys, Rate fallback);

}  // namespace hedgerow
