#pragma once

#include <cstddef>
#include <vector>

#include "framework/analysis/payoff_table.hpp"

namespace hedgerow {

/// Profile numbers, in ascending order.
struct PureEquilibria {
  std::vector<std::size_t> all;     ///< No player gains by deviating
  std::vector<std::size_t> strict;  ///< Every deviation loses
};

PureEquilibria pure_equilibria(const PayoffTable& table);

/// Each player's action at a profile.
std::vector<std::size_t> actions_at(const PayoffTable& table, std::size_t profile);

}  // namespace hedgerow
