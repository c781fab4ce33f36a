#pragma once

#include <functional>
#include <vector>

#include "framework/input/node.hpp"
#include "framework/lanes/lanes.hpp"

namespace hedgerow {

/// What a resource costs each of its users, as a function of the load: a polynomial, or a table.
class Cost {
 public:
  static constexpr int max_degree = 20;

  /// Coefficients come lowest first. Loads run up to `users`.
  Cost(std::vector<double> coefficients, std::int64_t users);
  Cost(const std::function<double(double)>& of_load, std::int64_t users);
  /// An InputError unless this many tables, and the users themselves, would fit in memory.
  static void require_tables(std::int64_t tables, std::int64_t users);
  /// A number, a list of coefficients, or a formula in `load`.
  static Cost read(const Node& node, std::int64_t users);

  template <class Whole>
  Like<Whole, double> operator()(const Whole& load) const {
    if (!is_polynomial()) return gather(table_.data(), load);
    const auto x = convert<double>(load);
    Like<Whole, double> sum = coefficients_.back();
    for (auto c = coefficients_.rbegin() + 1; c != coefficients_.rend(); ++c) sum = fma(sum, x, *c);
    return sum;
  }

  /// cost(1) + ... + cost(load): this resource's part of Rosenthal's potential.
  template <class Whole>
  Like<Whole, double> cumulative(const Whole& load) const {
    if (!is_polynomial()) return gather(cumulative_.data(), load);
    const auto x = convert<double>(load);
    Like<Whole, double> sum = 0.0;
    for (auto m = std::ssize(differences_) - 1; m >= 0; --m) {
      sum = (sum + differences_[m]) * (x - static_cast<double>(m)) / static_cast<double>(m + 1);
    }
    return sum;
  }

  bool is_polynomial() const { return table_.empty(); }
  /// A polynomial's Newton form: with k others on the resource, cost(k + 1) = sum of differences[m] C(k, m).
  const std::vector<double>& differences() const { return differences_; }
  /// The least and the greatest cost at loads from 1 to `most`.
  std::pair<double, double> range(std::int64_t most) const;

 private:
  std::vector<double> coefficients_, differences_;
  std::vector<double> table_, cumulative_;  ///< By load, from 0 to users + 1.
};

}  // namespace hedgerow
