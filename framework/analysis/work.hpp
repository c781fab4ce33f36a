#pragma once

namespace hedgerow {

/// An allowance of arithmetic, in steps of about a nanosecond. It counts steps and not time, so that the
/// same input is finished, or given up, on every machine.
class Work {
 public:
  explicit Work(double steps = 4e9) : left_(steps) {}

  /// Whether the allowance covered these steps.
  bool spend(double steps) { return (left_ -= steps) >= 0; }
  double left() const { return left_; }

 private:
  double left_;
};

}  // namespace hedgerow
