#pragma once

#include "framework/contracts/rule.hpp"

namespace hedgerow {

/// Plays one mixed strategy for ever.
class Fixed : public Rule {
 public:
  static Parameters parameters() {
    return {{"strategy", Kind::list | Kind::text,
             "a share for each action, or one action's name (default: uniform)"}};
  }

  Fixed(const Seat& seat, const Node& keys)
      : Rule(seat, {.feedback = Feedback::none, .own_action = false, .stationary = true}),
        shares_(keys["strategy"].given() ? seat.strategy(keys["strategy"])
                                         : std::vector(actions, 1.0 / actions)) {}

  template <class Real>
  void strategy(const LaneTurn<Real>&, Column<Real> shares) const {
    for (int a = 0; a < actions; ++a) shares[a] = shares_[a];
  }

  template <class Real>
  void learn(const LaneObservation<Real>&) const {}

 private:
  std::vector<double> shares_;
};

}  // namespace hedgerow
