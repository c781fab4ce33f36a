#pragma once

// The SDE that one player's strategy X = Q(rate(t) Y) follows while its support stays the same:
//
//     dX = drift dt + diffusion dZ,    Cov(dZ) = covariance dt.
//
// These are for analysis. Integrating them can leave the simplex, so hedgerow integrates the scores.

#include <array>
#include <functional>
#include <vector>

namespace hedgerow::strategy_space {

using Vector = std::vector<double>;
using Matrix = std::vector<Vector>;

/// The first three derivatives of a penalty theta at a share.
using Penalty = std::function<std::array<double, 3>(double share)>;

Penalty entropy();
Penalty quadratic();
Penalty tsallis(double q);
Penalty log_barrier();

struct Point {
  Vector strategy, payoffs;
  Matrix covariance;  ///< Of the noise on the scores.
  double rate = 1;
  double rate_slope = 0;  ///< The rate's derivative in time.
  Penalty penalty = entropy();
};

/// rate P, where P = diag(g) - g g^T / sum g is the Jacobian of Q, and g = 1 / theta'' on the support.
Matrix diffusion(const Point& point);

/// The drift where the noise is a Stratonovich integral, and its covariance constant:
/// P (rate u + (rate' / rate) theta'(X)).
Vector stratonovich_drift(const Point& point);

/// Ito's drift under learning: that, less P w / 2, with w_a = theta'''(X_a) rate^2 (P Sigma P)_aa.
Vector learning_drift(const Point& point);

/// Ito's drift under Fudenberg and Harris's shocks to growth: learning with payoffs u_a - rate Sigma_aa / 2.
Vector aggregate_shocks_drift(Point point);

}  // namespace hedgerow::strategy_space
