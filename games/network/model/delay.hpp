#pragma once

#include <functional>
#include <variant>
#include <vector>

namespace hedgerow::network {

/// A function's value at a point, with its first and second derivatives.
struct Curve {
  double value = 0, slope = 0, bend = 0;
};

/// The time that a link takes, as a function of its load. It never falls as the load grows.
struct Delay {
  /// time (1 + b (load/capacity)^power), of the US Bureau of Public Roads.
  struct Bpr {
    double time = 0, b = 0.15, power = 4;
  };
  /// Coefficients of load/capacity, lowest first.
  struct Polynomial {
    std::vector<double> coefficients;
  };
  /// time + 1/(capacity - load), an M/M/1 queue. Above `saturation` of the capacity it follows its tangent,
  /// so that a learner who overloads a link pays a large but finite cost.
  struct Queue {
    static constexpr double saturation = 0.99;
    double time = 0;
  };
  /// Any function of load/capacity. Threads call it at once.
  using Function = std::function<double(double)>;

  std::variant<Bpr, Polynomial, Queue, Function> form = Polynomial{};
  double capacity = 1;

  /// A load below 0, which rounding can give, counts as 0.
  Curve at(double load) const;
  /// From 0 to `load`.
  double integral(double load) const;
  /// Whether `capacity` is a flow, and not merely a factor that starts at 1.
  bool has_capacity() const;
  bool saturated(double load) const;
};

}  // namespace hedgerow::network
