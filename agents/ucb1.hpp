#pragma once

#include "agents/sample_means.hpp"

namespace hedgerow {

/// Upper confidence bounds (Auer, Cesa-Bianchi and Fischer 2002): it tries each action, and then plays the
/// one with the highest mean payoff + range sqrt(confidence log t / plays).
class Ucb1 : public SampleMeans {
 public:
  static Parameters parameters() {
    return {{"confidence", Kind::number, "more explores for longer", "2", 0}};
  }

  Ucb1(const Seat& seat, const Node& keys) : SampleMeans(seat), confidence_(keys["confidence"].number()) {}

  template <class Real>
  void strategy(const LaneTurn<Real>& turn, Column<Real> shares) const {
    play_highest(turn, shares, confidence_ * log(max(1.0, static_cast<double>(turn.round))));
  }

 private:
  double confidence_;
};

}  // namespace hedgerow
