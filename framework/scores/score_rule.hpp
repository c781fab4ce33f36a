#pragma once

#include "framework/contracts/rule.hpp"
#include "framework/scores/choice_maps.hpp"
#include "framework/scores/scoring.hpp"

namespace hedgerow {

/// An agent that keeps a score for each action (see Scoring) and plays them through a choice map.
template <class ChoiceMap>
class ScoreRule : public Rule {
 public:
  ScoreRule(const Seat& seat, Scoring scoring, ChoiceMap choice_map = {})
      : Rule(seat, scoring.needs()), scoring_(std::move(scoring)), choice_map_(std::move(choice_map)) {
    // Most maps reach a share of 0 only at an infinite score.
    for (const double share : scoring_.start) first_slopes_.push_back(choice_map_.slope(max(share, 1e-100)));
  }

  template <class Real>
  void start(const LaneTurn<Real>& turn) const {
    if (turn.context.habit && first_slopes_.empty() && scoring_.rate.scale > 0) {
      const Real habit = convert<double>(turn.at(turn.context.habit)[0]);
      const Real behind = (choice_map_.slope(1e-3 / actions) - choice_map_.slope(1)) / multiplier(turn);
      for (int a = 0; a < actions; ++a) turn[scores_][a] = select(habit == a, 0.0, behind);
    }
    for (int a = 0; a < std::ssize(first_slopes_); ++a)
      turn[scores_][a] = first_slopes_[a] / multiplier(turn);
  }

  template <class Real>
  void strategy(const LaneTurn<Real>& turn, Column<Real> shares) const {
    const Column<Real> y = turn[scores_];
    const int n = actions;
    if (turn.has_closures()) track_closures(turn);
    // Q ignores a common shift, and scores near 0 do not swallow small payoffs.
    Real top = y[0];
    for (int a = 1; a < n; ++a) top = max(top, y[a]);
    const Real rate = multiplier(turn);
    for (int a = 0; a < n; ++a) shares[a] = rate * (y[a] -= top);
    choice_map_(shares, n);
  }

  template <class Real>
  void learn(const LaneObservation<Real>& seen) const {
    const Column<Real> y = seen[scores_];
    const int n = actions;
    const Real discount = scoring_.discount;
    const double foregone = scoring_.foregone;
    if (foregone == 1) {
      for (int a = 0; a < n; ++a) y[a] = fma(discount, y[a], seen.payoffs()[a]);
      return;
    }
    const Real played = convert<double>(seen.action()), own = played_estimate(seen);
    for (int a = 0; a < n; ++a) {
      y[a] = fma(discount, y[a],
                 select(played == a, own, foregone == 0 ? Real(0.0) : foregone * seen.payoffs()[a]));
    }
  }

 private:
  template <class Real>
  Real multiplier(const LaneTurn<Real>& turn) const {
    const Real rate = scoring_.multiplier(static_cast<double>(turn.round));
    return scoring_.rate.derived ? rate * turn.sensitivity() : rate;
  }

  template <class Real>
  Real played_estimate(const LaneObservation<Real>& seen) const {
    if (!scoring_.importance_weighted) return seen.payoff();
    const Real baseline = scoring_.baseline_is_top ? seen.top(scoring_.baseline) : scoring_.baseline;
    return (seen.payoff() - baseline) / seen.chance();
  }

  /// Sinks the scores of closed actions, and lets one that has opened enter at the best score.
  template <class Real>
  void track_closures(const LaneTurn<Real>& turn) const {
    constexpr double sunk = -1e300, still_sunk = -1e250;
    const Column<Real> y = turn[scores_];
    Real best = sunk;
    for (int a = 0; a < actions; ++a) best = max(best, select(turn.is_open(a), y[a], sunk));
    best = select(best < still_sunk, 0.0, best);
    for (int a = 0; a < actions; ++a)
      y[a] = select(turn.is_open(a), select(y[a] < still_sunk, best, y[a]), sunk);
  }

  Scoring scoring_;
  ChoiceMap choice_map_;
  std::vector<double> first_slopes_;
  Array<double> scores_ = array(actions);
};

}  // namespace hedgerow
