#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "framework/input/formula.hpp"
#include "framework/input/node.hpp"

namespace hedgerow {

/// Zero-mean noise on a vector of payoffs, independent from round to round. The covariance between action a
/// of one player and action b of another is sd_a sd_b R_ab `player_correlation`, R being the correlation of
/// one player's actions.
struct Noise {
  enum class Distribution { gaussian, uniform, student_t };
  /// What multiplies the standard deviation of an action.
  enum class Scale { constant, unplayed, share, sqrt_share, other_share, payoff, formula };

  std::vector<double> sd;  ///< By action. Empty where there is no noise.
  Distribution distribution = Distribution::gaussian;
  double dof = 0;
  std::vector<double> mixing;  ///< The square root of R, row-major. Empty where actions are independent.
  double player_correlation = 0;
  std::int64_t players = 1;
  Scale scale = Scale::constant;
  std::optional<Formula> formula;  ///< In share, played, payoff, action and t.

  explicit operator bool() const { return !sd.empty(); }
  double largest_sd() const;
  bool reads_action() const { return scale == Scale::unplayed || scale == Scale::formula; }
  bool reads_strategy() const {
    return scale != Scale::constant && scale != Scale::unplayed && scale != Scale::payoff;
  }
  Noise times(double factor) const;
};

/// The keys of noise that is given as an object.
Parameters noise_parameters();

/// Reads a standard deviation, a list of `size` of them, or an object. Left out, there is no noise.
Noise read_noise(const Node& node, int size, std::int64_t players);

/// The `shocks` key that games share, and its reader: noise that does not depend on the state.
Parameter shocks_parameter();
Noise read_shocks(const Node& game, int size, std::int64_t players);

}  // namespace hedgerow
