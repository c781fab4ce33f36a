#pragma once

#include <cmath>
#include <vector>

#include "framework/contracts/archive.hpp"

namespace hedgerow::network {

/// Tells whether link loads swing to and fro, as against drifting, or jittering because agents draw at
/// random.
class Oscillation {
 public:
  /// `grain` is the most load that one agent brings, so a link's variance from the draws is below grain x
  /// load.
  void add(const std::vector<double>& loads, double grain) {
    if (first_.empty()) {
      first_ = last_ = loads;
      return;
    }
    const double step = squared_distance(last_, loads);
    ++steps_;
    squares_ += step;
    travelled_ += std::sqrt(step);
    // Three times what the draws explain, and a hundredth of the load.
    for (const double load : loads) tolerated_ += 6 * grain * load + 1e-4 * load * load;
    last_ = loads;
  }

  bool found() const {
    return steps_ >= 4 && squares_ > tolerated_ &&
           travelled_ > 2 * std::sqrt(squared_distance(first_, last_));
  }

  bool keep(Archive& archive) { return archive(first_, last_, steps_, squares_, tolerated_, travelled_); }

 private:
  static double squared_distance(const std::vector<double>& a, const std::vector<double>& b) {
    double sum = 0;
    for (std::size_t link = 0; link < a.size(); ++link) sum += (a[link] - b[link]) * (a[link] - b[link]);
    return sum;
  }

  std::vector<double> first_, last_;
  double steps_ = 0, squares_ = 0, tolerated_ = 0, travelled_ = 0;
};

}  // namespace hedgerow::network
