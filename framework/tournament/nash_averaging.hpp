#pragma once

#include <optional>

#include "framework/tournament/matrix.hpp"

namespace hedgerow {

struct NashAverage {
  std::vector<double> weights;  ///< The equilibrium of greatest entropy.
  std::vector<double> ratings;  ///< Each entrant's mean lead over that mix: 0 for the best.
};

/// Nash averaging (Balduzzi, Tuyls, Perolat and Graepel 2018) of the zero-sum game in which i gets
/// payoffs[i][j] - payoffs[j][i]. Entering an agent twice changes no rating. Nothing where the linear program
/// is too large or too ill-conditioned.
std::optional<NashAverage> nash_average(const Matrix& payoffs);

}  // namespace hedgerow
