#pragma once

#include "framework/contracts/game.hpp"
#include "framework/feedback/noise.hpp"

namespace hedgerow {

/// A game in normal form, held as its payoff table.
class MatrixGame : public Game {
 public:
  /// `keys` may give `shocks`. In a single population the table is a symmetric game of two, and one agent
  /// plays against its own strategy.
  MatrixGame(PayoffTable table, const Node& keys, bool single_population = false);

  std::unique_ptr<Match> open(const Cohort& cohort, const Wants& wants) const override;
  const PayoffTable* table() const override { return &payoffs; }

  PayoffTable payoffs;
  std::vector<double> potential;  ///< By profile. Empty where the game has none.
  std::vector<Noise> shocks;      ///< By role.
};

template <Isa>
std::unique_ptr<Match> open_matrix_match(const MatrixGame& game, const Cohort& cohort, const Wants& wants);

}  // namespace hedgerow
