#pragma once

#include "framework/contracts/game.hpp"
#include "framework/feedback/noise.hpp"

namespace hedgerow {

/// One agent against a stream of payoffs that its play does not change.
class SequenceGame : public Game {
 public:
  SequenceGame(const Node& keys, std::int64_t rounds);

  std::unique_ptr<Match> open(const Cohort& cohort, const Wants& wants) const override;

  std::vector<double> by_round;   ///< [round][action], repeated as need be. Empty where there are formulas.
  std::vector<Formula> formulas;  ///< In t, by action.
  bool bernoulli = false;         ///< The numbers are chances of a payoff of 1 rather than 0.
  std::vector<Noise> shocks;      ///< For its one role.

 private:
  void read_rows(const Node& keys, std::int64_t rounds, Role& role);
  void read_formulas(const Node& list, std::int64_t rounds, Role& role);
};

template <Isa>
std::unique_ptr<Match> open_sequence_match(const SequenceGame& game, const Cohort& cohort,
                                           const Wants& wants);

GameType sequence_type();

}  // namespace hedgerow
