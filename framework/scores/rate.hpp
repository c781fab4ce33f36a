#pragma once

#include "framework/input/node.hpp"
#include "framework/lanes/math.hpp"

namespace hedgerow {

/// A learning rate: scale (1 + t)^-decay in round t.
struct Rate {
  double scale = 1, decay = 0;
  bool derived = false;  ///< It came from the payoff scale, and so follows each agent's own stakes.

  double operator()(double time) const { return decay == 0 ? scale : scale * pow(1 + time, -decay); }

  static Parameter parameter();
  /// Reads keys["rate"]. Where that is left out, `fallback` is used and recorded there.
  static Rate read(const Node& keys, Rate fallback);
};

}  // namespace hedgerow
