#pragma once

#include "agents/parts.hpp"

namespace hedgerow {

/// The base of bandit rules that count their plays of each action and add up what those paid.
class SampleMeans : public Rule {
 public:
  template <class Real>
  void learn(const LaneObservation<Real>& seen) const {
    const Real played = convert<double>(seen.action()), gain = (reward_(seen) - middle_) / range_;
    for (int a = 0; a < actions; ++a) {
      seen[plays][a] += select(played == a, 1.0, 0.0);
      seen[gains][a] += select(played == a, gain, 0.0);
    }
  }

 protected:
  explicit SampleMeans(const Seat& seat)
      : Rule(seat, {.feedback = Feedback::bandit}),
        reward_(seat),
        middle_((seat.high - seat.low) / 2),
        range_(payoff_range(seat)) {}

  /// Plays an untried action, or else the one with the highest mean gain + sqrt(doubt / plays).
  template <class Real>
  void play_highest(const LaneTurn<Real>& turn, Column<Real> shares, double doubt) const {
    for (int a = 0; a < actions; ++a) {
      const Real weight = 1.0 / max(turn[plays][a], 1.0);
      shares[a] = select(turn[plays][a] > 0.0, weight * turn[gains][a] + sqrt(doubt * weight), 1e300);
    }
    play_best(turn, shares, actions, 1e-9);
  }

  /// A gain is a payoff, scaled to run from -1/2 to 1/2.
  Array<double> plays = array(actions), gains = array(actions);

 private:
  Reward reward_;
  double middle_, range_;
};

}  // namespace hedgerow
