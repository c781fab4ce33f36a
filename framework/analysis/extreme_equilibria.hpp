#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "framework/analysis/work.hpp"

namespace hedgerow {

using StrategyPair = std::array<std::vector<double>, 2>;

inline constexpr std::size_t max_extreme_equilibria = 20'000;

/// Every extreme Nash equilibrium of the two-player game with row-major payoffs `a` and `b`, degenerate or
/// not, in exact arithmetic. Nothing where the game is too large for `work`, or has too many to list.
std::optional<std::vector<StrategyPair>> extreme_equilibria(std::span<const double> a,
                                                            std::span<const double> b, std::size_t rows,
                                                            Work work = Work());

}  // namespace hedgerow
