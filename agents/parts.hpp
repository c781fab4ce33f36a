#pragma once

#include "framework/contracts/rule.hpp"
#include "framework/scores/choice_maps.hpp"

namespace hedgerow {

/// The width of a seat's payoffs, for rules whose guarantees are stated for payoffs from 0 to 1. Never 0.
inline double payoff_range(const Seat& seat) { return max(seat.high - seat.low, seat.spread()); }

/// Measures payoffs from the lowest. Where stakes differ by agent, it brings each one's to the seat's scale.
class Reward {
 public:
  explicit Reward(const Seat& seat) : high_(seat.high), width_(seat.high - seat.low) {}

  template <class Real>
  Real operator()(const LaneObservation<Real>& seen) const {
    return (seen.payoff() - seen.top(high_)) * seen.sensitivity() + width_;
  }

 private:
  double high_, width_;
};

/// n log n, with at least two actions.
inline double n_log_n(const Seat& seat) { return max(2.0, seat.actions) * log(max(2.0, seat.actions)); }

/// One of a rule's arrays in the form of a part of a Lesson, so that its base can be taught other numbers.
template <class Real>
Rows<const double> as_rows(const LaneTurn<Real>& turn, Array<double> array) {
  return {reinterpret_cast<const double*>(turn.state + array.offset), 0};
}

/// Sinks the values of closed actions, and returns the largest value.
template <class Real>
Real best_open(const LaneTurn<Real>& turn, Column<Real> values, int n) {
  Real best = -infinity;
  for (int a = 0; a < n; ++a) {
    if (turn.has_closures()) values[a] = select(turn.is_open(a), values[a], -1e300);
    best = max(best, values[a]);
  }
  return best;
}

/// Replaces values by equal shares for the open actions that lie within `slack` of the best.
template <class Real>
void play_best(const LaneTurn<Real>& turn, Column<Real> values, int n, double slack) {
  const Real enough = best_open(turn, values, n) - slack;
  Real count = 0.0;
  for (int a = 0; a < n; ++a) count += values[a] = select(values[a] >= enough, 1.0, 0.0);
  normalise(values, n, count);
}

/// Replaces values by shares in proportion to exp(rate value).
template <class Real>
void play_softmax(const LaneTurn<Real>& turn, Column<Real> values, int n, double rate) {
  const Real best = best_open(turn, values, n);
  for (int a = 0; a < n; ++a) values[a] = max(rate * (values[a] - best), -1000.0);
  Logit{}(values, n);
}

}  // namespace hedgerow
