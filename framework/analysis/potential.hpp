#pragma once

#include <optional>
#include <vector>

#include "framework/analysis/payoff_table.hpp"

namespace hedgerow {

/// The function of the profile that changes by just what a deviating player gains (Monderer and Shapley,
/// 1996), taken as 0 at profile 0. Nothing where the game has none.
std::optional<std::vector<double>> exact_potential(const PayoffTable& table);

}  // namespace hedgerow
