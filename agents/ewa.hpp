#pragma once

#include "framework/scores/score_rule.hpp"

namespace hedgerow {

/// Experience-weighted attraction (Camerer and Ho 1999): x = softmax(rate A), and then
///
///     N' = rho N + 1,    A_a' = (phi N A_a + (delta + (1 - delta) [a was played]) u_a) / N'.
///
/// The scores are N A. Only with delta = 1 does it ignore a shift of the payoffs, so that is the default.
struct Ewa : ScoreRule<Logit> {
  static Parameters parameters() {
    return rate_and_start() +
           Parameters{
               {"phi", Kind::number, "the share of its attractions that it keeps each round", "0.99", 0, 1},
               {"rho", Kind::number, "the share of its experience that it keeps each round (default: phi)",
                "", 0, 1},
               {"delta", Kind::number, "the weight of payoffs that it passed up", "1", 0, 1},
               {"experience", Kind::number, "N in round 0", "1", 1e-9}};
  }

  Ewa(const Seat& seat, const Node& keys) : ScoreRule(seat, read(seat, keys)) {
    if (needs.feedback == Feedback::expected) needs.feedback = Feedback::sampled;
  }

  static Scoring read(const Seat& seat, const Node& keys) {
    const double phi = keys["phi"].number(), rho = keys.number_or("rho", phi);
    // Once N has settled at 1 / (1 - rho), a round moves the log-odds by at most a half.
    Scoring scoring = read_rate_and_start(seat, keys, {0.5 / (max(1 - rho, 0.01) * seat.spread())});
    scoring.discount = phi;
    scoring.rho = rho;
    scoring.experience = keys["experience"].number();
    scoring.foregone = keys["delta"].number();
    return scoring;
  }
};

}  // namespace hedgerow
