#pragma once

#include <functional>
#include <vector>

#include "framework/scores/choice_maps.hpp"

namespace hedgerow {

/// A penalty known only by its derivative, which is inverted into a table once. Shares are good to about
/// 1e-6, and those below `least_share` are 0.
class OwnPenalty {
 public:
  static constexpr double least_share = 1e-12;

  /// `derivative` must be finite and rise from `least_share` to 1; otherwise an InputError that names
  /// `place`.
  OwnPenalty(const std::function<double(double)>& derivative, const std::string& place);

  double slope(double share) const;

  template <class Real>
  Response<Real> response(const Real& drop) const {
    const Real stretched = unit_ + min(drop, last_drop_);
    const Real position = bounded_log(stretched / unit_) * density_;
    const Int<Real> index = min(max(convert<std::int32_t>(position), 0), intervals - 1);
    const Real left = gather(shares_.data(), index), step = gather(shares_.data() + 1, index) - left;
    const auto inside = drop < last_drop_;
    return {select(inside, fma(step, position - convert<double>(index), left), 0.0),
            select(inside, -step * density_ / stretched, 0.0)};
  }
  template <class Real>
  static Real excess(const Real& total) {
    return total - 1.0;
  }

 private:
  static constexpr int intervals = 1 << 14;

  // Entry k is the share at drop = unit (e^(k / density) - 1): evenly spaced at first, then geometrically.
  std::vector<double> shares_;
  double top_slope_, unit_, last_drop_, density_;
};

}  // namespace hedgerow
