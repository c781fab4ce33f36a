#pragma once

// exp, log and pow as polynomials with explicit fused multiply-adds. The C library's versions differ in their
// last bits from one processor to another, and these do not.

#include <array>
#include <limits>
#include <numbers>
#include <utility>

#include "framework/lanes/lanes.hpp"

namespace hedgerow {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// The sum of `term(k)` x^k for k below `terms`, by Horner's rule. `term` is evaluated when compiling.
template <int terms, class Number, class Term>
Number series(const Number& x, Term) {
  using T = Element<Number>;
  constexpr auto coefficients = [] {
    std::array<T, terms> all{};
    for (int k = 0; k < terms; ++k) all[k] = static_cast<T>(Term{}(k));
    return all;
  }();
  Number sum = coefficients[terms - 1];
  [&]<int... k>(std::integer_sequence<int, k...>) {
    ((sum = fma(sum, x, Number(std::get<terms - 2 - k>(coefficients)))), ...);
  }(std::make_integer_sequence<int, terms - 1>{});
  return sum;
}

constexpr double factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }

/// The polynomial of degree 10 nearest to e^r for |r| up to log(2) / 2, with a relative error of 2.2e-16.
inline constexpr std::array<double, 11> exp_polynomial{1.0,
                                                       1.0000000000000056,
                                                       0.4999999999999798,
                                                       0.16666666666564545,
                                                       0.04166666666820436,
                                                       0.008333333382975,
                                                       0.0013888888528801456,
                                                       0.00019841173045597238,
                                                       2.4801900436396688e-05,
                                                       2.763920473385284e-06,
                                                       2.7491964657031836e-07};

/// e^x for x up to 709. It is 0 below -708, so that nothing slows down on subnormal numbers. Unless x is
/// `exact`, the result may be off by less than x's own rounding would put it, which saves a step.
template <bool exact = false, class Real>
Real bounded_exp(const Real& x) {
  constexpr double rounder = 0x1.8p52, log2_high = 0x1.62e42fefa39efp-1, log2_low = 0x1.abc9e3b39803fp-56;
  // x = k log 2 + r, with k a whole number that ends up in the low bits of `rounded`.
  const Real rounded = fma(x, Real(std::numbers::log2e), Real(rounder));
  const Real k = rounded - rounder;
  Real r = fma(k, Real(-log2_high), x);
  if constexpr (exact) r = fma(k, Real(-log2_low), r);
  const Real near_one = series<11>(r, [](int n) { return exp_polynomial[n]; });
  const auto bits = reinterpret<std::uint64_t>(near_one) + (reinterpret<std::uint64_t>(rounded) << 52);
  return select(x < -708.0, 0.0, reinterpret<double>(bits));
}

template <class Real>
Real exp(const Real& x) {
  return select(x > 709.0, infinity, bounded_exp<true>(x));
}

/// The logarithm of a positive, finite, normal double or float.
template <class Number>
Number bounded_log(const Number& x) {
  using T = Element<Number>;
  using Bits = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;
  constexpr int fraction_bits = std::numeric_limits<T>::digits - 1;
  constexpr Bits unit = Bits{1} << fraction_bits, one = std::bit_cast<Bits>(T{1});
  constexpr Bits root_half = std::bit_cast<Bits>(std::numbers::sqrt2_v<T> / 2);
  // x = 2^e m, with m between sqrt(1/2) and sqrt(2); then log m = 2 atanh((m - 1)/(m + 1)).
  const auto moved = reinterpret<Bits>(x) + (one - root_half);
  const Number e = reinterpret<T>((moved >> fraction_bits) | std::bit_cast<Bits>(static_cast<T>(unit))) -
                   static_cast<T>(unit + (one >> fraction_bits));
  const Number m = reinterpret<T>((moved & (unit - 1)) + root_half);
  const Number s = (m - T{1}) / (m + T{1});
  const Number log_m =
      s * series < sizeof(T) == 8 ? 11 : 5 > (s * s, [](int k) { return 2.0 / (2 * k + 1); });
  return fma(e, Number(std::numbers::ln2_v<T>), log_m);
}

template <class Real>
Real log(const Real& x) {
  const auto subnormal = x < std::numeric_limits<double>::min();
  const Real finite =
      bounded_log(x * select(subnormal, 0x1p54, 1.0)) - select(subnormal, 54 * std::numbers::ln2, 0.0);
  const Real edge = select(x == 0.0, -infinity, select(x > 0.0, x, std::numeric_limits<double>::quiet_NaN()));
  return select(x > 0.0 && x < infinity, finite, edge);
}

/// x^power. Small whole powers, of any sign of x, are products, and square roots are exact.
template <class Real>
Real pow(const Real& x, double power) {
  const double size = std::abs(power);
  Real result = 1.0;
  if (size == 0.5) {
    result = sqrt(x);
  } else if (size <= 64 && size == static_cast<int>(size)) {
    Real square = x;
    for (int bits = static_cast<int>(size); bits != 0; bits /= 2, square *= square) {
      if (bits % 2 == 1) result *= square;
    }
  } else {
    return exp(power * log(x));
  }
  return power < 0 ? 1.0 / result : result;
}

}  // namespace hedgerow
