#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

namespace hedgerow {

/// The largest difference between two of these payoffs that rounding could explain. Closer ones are tied.
inline double resolution(std::span<const double> payoffs) {
  double largest = 0;
  for (const double payoff : payoffs) largest = std::max(largest, std::abs(payoff));
  return 8 * std::numeric_limits<double>::epsilon() * largest;
}

}  // namespace hedgerow
