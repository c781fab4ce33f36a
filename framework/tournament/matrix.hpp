#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace hedgerow {

/// A square table, by row and then column.
using Matrix = std::vector<std::vector<double>>;

inline Matrix zero_matrix(std::size_t size) { return {size, std::vector<double>(size)}; }

/// The extent of some payoffs.
struct Extent {
  explicit Extent(const Matrix& payoffs) : low(payoffs[0][0]), high(low) {
    for (const std::vector<double>& row : payoffs) {
      low = std::min(low, std::ranges::min(row));
      high = std::max(high, std::ranges::max(row));
    }
  }

  /// Differences below this come from rounding.
  double grain() const { return 1e-12 * std::max(-low, high); }
  /// Never 0.
  double range() const { return high - low > grain() ? high - low : 1; }
  /// a - b, or 0 where they differ only by rounding.
  double gap(double a, double b) const { return std::abs(a - b) > grain() ? a - b : 0; }

  double low, high;
};

}  // namespace hedgerow
