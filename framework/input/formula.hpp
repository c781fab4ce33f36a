#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <vector>

#include "framework/input/node.hpp"

namespace hedgerow {

/// A formula from a scenario, such as "1 + (load / 10)^4". One thread may use it at a time; a copy is
/// independent. It is slow beside the round loop, so tabulate it where you can.
class Formula {
 public:
  /// An InputError unless `text` is a formula in these variables.
  Formula(const Node& text, std::vector<std::string> variables);
  Formula(const Formula& other);
  Formula& operator=(Formula other) noexcept;
  ~Formula();

  /// The value, which may be infinite or NaN. Arguments are in the order of the variables.
  double unchecked(std::initializer_list<double> arguments);
  /// The same, but an InputError that names the arguments unless the value is finite.
  double operator()(std::initializer_list<double> arguments);

 private:
  void compile();

  struct Parser;
  std::string place_, text_;
  std::vector<std::string> variables_;
  std::vector<double> values_;
  std::unique_ptr<Parser> parser_;
};

}  // namespace hedgerow
