#include "framework/sde/strategy_space.hpp"

#include <algorithm>
#include <numeric>

#include "framework/input/error.hpp"
#include "framework/scores/choice_maps.hpp"

namespace hedgerow::strategy_space {
namespace {

Penalty power(PowerPenalty penalty) {
  return [=](double x) -> std::array<double, 3> {
    const double slope = penalty.slope(x), q = penalty.q;
    return {slope, slope * (q - 1) / x, slope * (q - 1) * (q - 2) / (x * x)};
  };
}

double dot(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

Vector times(const Matrix& matrix, const Vector& vector) {
  Vector product(matrix.size());
  std::ranges::transform(matrix, product.begin(), [&](const Vector& row) { return dot(row, vector); });
  return product;
}

/// A derivative of the penalty on the support, and 0 off it.
double derivative(const Point& point, std::size_t a, int order) {
  return point.strategy[a] > 0 ? point.penalty(point.strategy[a])[order - 1] : 0;
}

void check(const Point& point) {
  const std::size_t n = point.strategy.size();
  const auto fits = [&](const auto& list) { return list.size() == n; };
  if (!fits(point.payoffs) || !fits(point.covariance) || !std::ranges::all_of(point.covariance, fits))
    throw InputError("a strategy of {0} shares needs {0} payoffs and a {0} x {0} covariance", n);
  if (!(point.rate > 0)) throw InputError("the rate must be above 0");
}

}  // namespace

Penalty entropy() {
  return [](double x) { return std::array{Logit::slope(x), 1 / x, -1 / (x * x)}; };
}
Penalty quadratic() {
  return [](double x) { return std::array{x, 1.0, 0.0}; };
}
Penalty tsallis(double q) { return power(PowerPenalty::tsallis(q)); }
Penalty log_barrier() { return power(PowerPenalty::log_barrier()); }

Matrix diffusion(const Point& point) {
  check(point);
  const std::size_t n = point.strategy.size();
  Vector g(n);
  for (std::size_t a = 0; a < n; ++a) g[a] = point.strategy[a] > 0 ? 1 / derivative(point, a, 2) : 0;
  const double total = std::accumulate(g.begin(), g.end(), 0.0);
  Matrix matrix(n, Vector(n));
  for (std::size_t a = 0; a < n; ++a) {
    for (std::size_t b = 0; b < n; ++b) matrix[a][b] = point.rate * g[a] * ((a == b ? 1 : 0) - g[b] / total);
  }
  return matrix;
}

Vector stratonovich_drift(const Point& point) {
  const Matrix response = diffusion(point);
  Vector push = point.payoffs;
  for (std::size_t a = 0; a < push.size(); ++a)
    push[a] += point.rate_slope / (point.rate * point.rate) * derivative(point, a, 1);
  return times(response, push);
}

Vector learning_drift(const Point& point) {
  const Matrix response = diffusion(point);
  Point corrected = point;
  for (std::size_t a = 0; a < response.size(); ++a) {
    const double variance = dot(response[a], times(point.covariance, response[a]));
    corrected.payoffs[a] -= 0.5 * derivative(point, a, 3) * variance / point.rate;
  }
  return stratonovich_drift(corrected);
}

Vector aggregate_shocks_drift(Point point) {
  check(point);
  for (std::size_t a = 0; a < point.payoffs.size(); ++a)
    point.payoffs[a] -= 0.5 * point.rate * point.covariance[a][a];
  return learning_drift(point);
}

}  // namespace hedgerow::strategy_space
