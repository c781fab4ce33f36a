#pragma once

#include "agents/sample_means.hpp"

namespace hedgerow {

/// Plays at random with the chance epsilon, and otherwise an untried action or the one with the best mean
/// payoff (Sutton and Barto 1998).
struct EpsilonGreedy : SampleMeans {
  static Parameters parameters() {
    return {{"epsilon", Kind::number, "the uniform share mixed in", "0.1", 0, 1}};
  }

  EpsilonGreedy(const Seat& seat, const Node& keys) : SampleMeans(seat) {
    needs.explore = keys["epsilon"].number();
  }

  template <class Real>
  void strategy(const LaneTurn<Real>& turn, Column<Real> shares) const {
    play_highest(turn, shares, 0);
  }
};

}  // namespace hedgerow
