#pragma once

#include "framework/scores/score_rule.hpp"

namespace hedgerow {

/// A logit reply to the others' whole record of play (Fudenberg and Levine 1995): after t rounds it plays
/// softmax(rate Y / (1 + t)), where Y has each action's total payoff and `start` counts as one round.
struct SmoothFictitiousPlay : ScoreRule<Logit> {
  static Parameters parameters() { return rate_and_start(); }

  SmoothFictitiousPlay(const Seat& seat, const Node& keys) : ScoreRule(seat, read(seat, keys)) {
    needs.feedback = Feedback::sampled;
  }

  static Scoring read(const Seat& seat, const Node& keys) {
    Scoring scoring = read_rate_and_start(seat, keys, {20 / seat.spread()});
    scoring.rho = 1;
    return scoring;
  }
};

}  // namespace hedgerow
