#pragma once

// A choice map turns scores y into the strategy Q(y) that maximises <y, x> - sum theta(x_a), for a convex
// penalty theta. It has two members:
//
//   slope(x)       theta'(x)
//   (values, n)    replaces n scores, whose largest is 0, by their shares

#include "framework/lanes/math.hpp"
#include "framework/lanes/rows.hpp"

namespace hedgerow {

template <class Real>
void normalise(Column<Real> weights, int n, const Real& total) {
  const Real factor = 1.0 / total;
  for (int a = 0; a < n; ++a) weights[a] *= factor;
}

/// theta = x log x: exponential weights.
struct Logit {
  static double slope(double share) { return 1 + log(share); }

  template <class Real>
  void operator()(Column<Real> values, int n) const {
    Real total = 0.0;
    for (int a = 0; a < n; ++a) total += values[a] = bounded_exp(values[a]);
    normalise(values, n, total);
  }
};

/// A share, and how fast it falls as its score does.
template <class Real>
struct Response {
  Real share, fall;
};

/// The choice map of any penalty. The shares are x_a = share(level - y_a), where share(drop) is the x at
/// which theta' lies `drop` below theta'(1), or 0 if there is none; the level makes them add up to 1. A
/// Penalty has
///
///   slope(x)          theta'(x)
///   response(drop)    that share, as a Response
///   excess(total)     a function of the shares' total, with a root at 1, over its own derivative. The more
///                     nearly linear in the level that function is, the fewer steps Newton's method takes.
template <class Penalty>
class Regularizer {
 public:
  Regularizer(Penalty penalty, int actions)
      : penalty_(std::move(penalty)), even_level_(slope(1) - slope(1.0 / actions)) {}

  double slope(double share) const { return penalty_.slope(share); }

  template <class Real>
  void operator()(Column<Real> values, int n) const {
    // The best action's share lies between 1/n and 1, which brackets the level.
    Real low = 0.0, high = even_level_ * 1.001, level = 0.0, total = 0.0;
    for (int step = 0;; ++step) {
      Real fall = total = 0.0;
      for (int a = 0; a < n; ++a) {
        const Response<Real> response = penalty_.response(level - values[a]);
        total += response.share;
        fall += response.fall;
      }
      // A lane that has settled stays as it is, so its bits do not depend on its neighbours.
      const auto unsettled = abs(total - 1.0) > 1e-12;
      if (!any(unsettled) || step == 100) break;
      low = select(total > 1.0, level, low);
      high = select(total > 1.0, high, level);
      const Real newton = level + penalty_.excess(total) / fall;
      level = select(unsettled, select(newton > low && newton < high, newton, 0.5 * (low + high)), level);
    }
    for (int a = 0; a < n; ++a) values[a] = penalty_.response(level - values[a]).share;
    normalise(values, n, total);
  }

 private:
  Penalty penalty_;
  double even_level_;
};

/// theta = x^2 / 2: Euclidean projection, the one built-in map that gives exact zeros.
struct Quadratic {
  static double slope(double share) { return share; }
  template <class Real>
  static Response<Real> response(const Real& drop) {
    return {max(1.0 - drop, 0.0), select(drop < 1.0, 1.0, 0.0)};
  }
  template <class Real>
  static Real excess(const Real& total) {
    return total - 1.0;
  }
};

/// theta' = -weight x^(q - 1), for q from 0 up to 1.
struct PowerPenalty {
  double q, weight;

  /// theta = -x^q / (1 - q).
  static PowerPenalty tsallis(double q) { return {q, q / (1 - q)}; }
  /// theta = -log x.
  static PowerPenalty log_barrier() { return {0, 1}; }

  double slope(double share) const { return -weight * pow(share, q - 1); }
  template <class Real>
  Response<Real> response(const Real& drop) const {
    const Real base = weight / (weight + drop), share = pow(base, 1 / (1 - q));
    return {share, share * base * (1 / (weight * (1 - q)))};
  }
  template <class Real>
  Real excess(const Real& total) const {
    return total * (pow(total, 1 - q) - 1.0) * (1 / (1 - q));
  }
};

}  // namespace hedgerow
