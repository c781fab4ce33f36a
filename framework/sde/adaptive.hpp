#pragma once

#include <functional>
#include <memory>
#include <vector>

namespace hedgerow {

/// Dormand and Prince's method of order 5 for dy/dt = f(y, t), with steps that follow its error.
class Adaptive {
 public:
  using State = std::vector<double>;
  using System = std::function<void(const State& y, State& velocity, double time)>;

  /// A step may be off by this much in the rate-weighted scores.
  static constexpr double tolerance = 1e-10;

  Adaptive(System system, double first_step);
  ~Adaptive();

  /// Takes one step from `y`, of at most `longest`, and returns its length. `rate` weighs the error.
  double step(const State& y, const State& velocity, double time, double longest, double rate);
  /// Where the last step was when this part of it was done.
  const State& at(double part);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace hedgerow
