#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "framework/analysis/payoff_table.hpp"
#include "framework/analysis/work.hpp"

namespace hedgerow {

struct Minimax {
  double value;                     ///< The row player's
  std::vector<double> row, column;  ///< One optimal strategy for each
};

/// Whether there are two players, whose payoffs have the same sum at every profile.
bool is_constant_sum(const PayoffTable& table);

/// Solves the zero-sum game with this row-major matrix for the row player, by linear programming.
/// Nothing where `work` runs out, or where the two strategies found do not guarantee the same value.
std::optional<Minimax> minimax(std::span<const double> matrix, std::size_t rows, Work& work);

}  // namespace hedgerow
