#pragma once

#include "games/custom/custom_game.hpp"

namespace hedgerow {

/// A custom game that is asked about many profiles at once, for when each call is costly.
class BatchGame : public CustomGame {
 public:
  /// Sets `paid[i]` to what `seat` is paid in profile i. `profiles` has each one's actions in turn.
  virtual void payoffs(int seat, std::span<const int> profiles, std::span<double> paid) const = 0;

  double payoff(int seat, std::span<const int> actions) const final {
    double paid = 0;
    payoffs(seat, actions, {&paid, 1});
    return paid;
  }
};

}  // namespace hedgerow
