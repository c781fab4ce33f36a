#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace hedgerow::network {

/// How many jobs to make of `parts` that take `steps` in all. Small work stays on one thread, and the count
/// does not depend on the team, so sums come out the same.
inline std::size_t jobs_for(std::size_t parts, std::size_t steps) {
  return std::max<std::size_t>(1, std::min<std::size_t>({parts, steps / 10000, 32}));
}

/// Adds vectors of one length, in order.
inline std::vector<double> add_up(std::vector<std::vector<double>>& parts) {
  std::vector<double> sum = std::move(parts[0]);
  for (std::size_t part = 1; part < parts.size(); ++part) {
    for (std::size_t at = 0; at < sum.size(); ++at) sum[at] += parts[part][at];
  }
  return sum;
}

}  // namespace hedgerow::network
