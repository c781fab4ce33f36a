#include "framework/scores/own_penalty.hpp"

#include <algorithm>

#include "framework/input/error.hpp"

namespace hedgerow {

OwnPenalty::OwnPenalty(const std::function<double(double)>& derivative, const std::string& place)
    : shares_(intervals + 1, 1.0),
      top_slope_(derivative(1)),
      unit_(top_slope_ - derivative(0.5)),
      last_drop_(top_slope_ - derivative(least_share)),
      density_(intervals / log(1 + last_drop_ / unit_)) {
  for (double share = 1; share > least_share; share = max(share - 0.001, share * 0.9)) {
    if (!(unit_ > 0 && derivative(share * 0.999) <= derivative(share))) {
      throw InputError(
          "{}: the derivative must rise from 0 to 1, as that of a strictly convex penalty does, but it does "
          "not near {:.3g}",
          place, share);
    }
  }
  for (int k = 1; k <= intervals; ++k) {
    const double target = top_slope_ - unit_ * (exp(k / density_) - 1);
    double low = least_share, high = shares_[k - 1];
    while (high - low > 1e-10 * high) {
      const double middle = sqrt(low * high);
      (derivative(middle) < target ? low : high) = middle;
    }
    shares_[k] = high;
  }
}

double OwnPenalty::slope(double share) const {
  const auto right = std::find_if(shares_.begin() + 1, shares_.end(), [&](double x) { return x < share; });
  if (right == shares_.end()) return top_slope_ - last_drop_;
  const double position =
      static_cast<double>(right - shares_.begin()) - (share - *right) / (right[-1] - *right);
  return top_slope_ - unit_ * (exp(position / density_) - 1);
}

}  // namespace hedgerow
