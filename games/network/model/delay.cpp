#include "games/network/model/delay.hpp"

#include <boost/math/quadrature/gauss_kronrod.hpp>

#include <algorithm>

#include "framework/lanes/math.hpp"

namespace hedgerow::network {
namespace {

// Each form is written in x = load/capacity.

/// Where slopes are taken at an empty link, as x^power has none there for a power below 1.
constexpr double nearly_empty = 1e-9;

double raise(double x, double power) {
  if (power == 4) return (x * x) * (x * x);
  if (power == 1) return x;
  if (power == 0) return 1;
  return x > 0 ? hedgerow::pow(x, power) : 0;
}

Curve curve(const Delay::Bpr& bpr, double x, double /*capacity*/) {
  if (bpr.time * bpr.b == 0) return {bpr.time};
  const double extra = bpr.time * bpr.b * raise(x, bpr.power);
  const double near = std::max(x, nearly_empty);
  const double slope = bpr.power * (x == near ? extra : bpr.time * bpr.b * raise(near, bpr.power)) / near;
  return {bpr.time + extra, slope, (bpr.power - 1) * slope / near};
}

double area(const Delay::Bpr& bpr, double x, double /*capacity*/) {
  return x * bpr.time * (1 + (bpr.b == 0 ? 0 : bpr.b * raise(x, bpr.power) / (bpr.power + 1)));
}

Curve curve(const Delay::Polynomial& polynomial, double x, double /*capacity*/) {
  Curve sum;
  for (std::size_t k = polynomial.coefficients.size(); k-- > 0;) {
    sum = {sum.value * x + polynomial.coefficients[k], sum.slope * x + sum.value,
           sum.bend * x + 2 * sum.slope};
  }
  return sum;
}

double area(const Delay::Polynomial& polynomial, double x, double /*capacity*/) {
  double sum = 0;
  for (std::size_t k = polynomial.coefficients.size(); k > 0; --k) {
    sum = (sum + polynomial.coefficients[k - 1] / static_cast<double>(k)) * x;
  }
  return sum;
}

Curve curve(const Delay::Queue& queue, double x, double capacity) {
  const double excess = std::max(x - Delay::Queue::saturation, 0.0), idle = 1 - (x - excess);
  const double wait = 1 / (capacity * idle), slope = wait / idle;
  return {queue.time + wait + slope * excess, slope, excess > 0 ? 0 : 2 * slope / idle};
}

double area(const Delay::Queue& queue, double x, double capacity) {
  const double excess = std::max(x - Delay::Queue::saturation, 0.0), idle = 1 - (x - excess);
  return queue.time * x + (excess / idle * (1 + excess / idle / 2) - hedgerow::log(idle)) / capacity;
}

/// Differences of second order that look only ahead, as the function need not exist below 0.
Curve curve(const Delay::Function& function, double x, double /*capacity*/) {
  const double step = 0x1p-17 * std::max(x, 0x1p-7);
  const double value = function(x), near = function(x + step) - value, far = function(x + 2 * step) - value;
  return {value, std::max((4 * near - far) / (2 * step), 0.0), (far - 2 * near) / (step * step)};
}

double area(const Delay::Function& function, double x, double /*capacity*/) {
  return boost::math::quadrature::gauss_kronrod<double, 15>::integrate(function, 0.0, x, 12, 1e-11);
}

}  // namespace

Curve Delay::at(double load) const {
  const double x = std::max(load, 0.0) / capacity;
  const Curve unit = std::visit([&](const auto& shape) { return curve(shape, x, capacity); }, form);
  return {unit.value, unit.slope / capacity, unit.bend / (capacity * capacity)};
}

double Delay::integral(double load) const {
  const double x = std::max(load, 0.0) / capacity;
  return capacity * std::visit([&](const auto& shape) { return area(shape, x, capacity); }, form);
}

bool Delay::has_capacity() const {
  return std::holds_alternative<Bpr>(form) || std::holds_alternative<Queue>(form);
}

bool Delay::saturated(double load) const {
  return std::holds_alternative<Queue>(form) && load > Queue::saturation * capacity;
}

}  // namespace hedgerow::network
