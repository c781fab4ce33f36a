#include "framework/analysis/whole_payoffs.hpp"

#include <optional>
#include <utility>

#include "framework/analysis/resolution.hpp"

namespace hedgerow {
namespace {

/// The least power of ten that makes every payoff a whole number of at most 14 digits.
std::optional<double> decimal_scale(std::span<const double> payoffs) {
  double scale = 1;
  for (int places = 0; places <= 22; ++places, scale *= 10) {
    const auto fits = [&](double x) {
      return std::abs(x * scale) < 1e14 && std::round(x * scale) / scale == x;
    };
    if (std::ranges::all_of(payoffs, fits)) return scale;
  }
  return std::nullopt;
}

/// The denominator of the first continued-fraction convergent within `tolerance` of x >= 0.
double denominator(double x, double tolerance) {
  double error = std::fmod(x, 1), last_error = 1, q = 1, last_q = 0;  // error = |q x - p|
  while (error > tolerance * q) {
    const double next_error = std::fmod(last_error, error);
    last_q = std::exchange(q, std::round((last_error - next_error) / error) * q + last_q);
    last_error = std::exchange(error, next_error);
  }
  return q;
}

}  // namespace

std::vector<std::int64_t> whole_payoffs(std::span<const double> payoffs) {
  const auto [least, most] = std::ranges::minmax(payoffs);
  const double range = most - least, tie = resolution(payoffs);
  std::vector<std::int64_t> whole(payoffs.size(), 1);
  if (range <= tie) return whole;
  if (const auto scale = decimal_scale(payoffs)) {
    for (std::size_t i = 0; i < whole.size(); ++i) {
      whole[i] += std::llround(payoffs[i] * *scale) - std::llround(least * *scale);
    }
    return whole;
  }
  // The grid stops growing once its spacing is the resolution, which is well before 2^63.
  double grid = 1;
  for (const double payoff : payoffs)
    grid *= denominator((payoff - least) / range * grid, tie / range * grid);
  for (std::size_t i = 0; i < whole.size(); ++i)
    whole[i] += std::llround((payoffs[i] - least) / range * grid);
  return whole;
}

}  // namespace hedgerow
