#pragma once

// The number types of rules and games. Code is a template over `Real`, which is `double` or a group of SIMD
// lanes, and every operation gives the same bits for both. This file has the operations on one lane, and
// simd.hpp has them on many.

#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <type_traits>

#include "framework/lanes/isa.hpp"

namespace hedgerow {

template <class T>
concept Scalar = std::is_arithmetic_v<T>;

template <class Number>
struct Traits {
  using Element = Number;
  template <class T>
  using With = T;
  static constexpr int width = 1;
};

/// As many lanes of T as `Number` has.
template <class Number, class T>
using Like = typename Traits<Number>::template With<T>;
template <class Number>
using Element = typename Traits<Number>::Element;
template <class Real>
using Int = Like<Real, std::int32_t>;

template <Scalar A, Scalar B>
constexpr auto select(bool condition, A yes, B no) {
  return condition ? yes : no;
}
template <std::same_as<bool> T>
constexpr bool any(T condition) {
  return condition;
}
template <Scalar T>
constexpr T max(T a, std::type_identity_t<T> b) {
  return a > b ? a : b;
}
template <Scalar T>
constexpr T min(T a, std::type_identity_t<T> b) {
  return a < b ? a : b;
}
template <Scalar T>
T abs(T x) {
  return std::abs(x);
}
template <Scalar T>
T sqrt(T x) {
  return std::sqrt(x);
}
/// a b + c, rounded once.
template <Scalar T>
T fma(T a, std::type_identity_t<T> b, std::type_identity_t<T> c) {
  return std::fma(a, b, c);
}
/// The same value in another type.
template <class To, Scalar From>
constexpr To convert(From x) {
  return static_cast<To>(x);
}
/// The same bits in another type.
template <class To, Scalar From>
constexpr To reinterpret(From x) {
  return std::bit_cast<To>(x);
}
template <Scalar T>
T gather(const T* table, std::int32_t index) {
  return table[index];
}
/// The full product of the low 32 bits of each.
constexpr std::uint64_t multiply_low(std::uint64_t a, std::uint64_t b) {
  return (a & 0xFFFFFFFF) * (b & 0xFFFFFFFF);
}

}  // namespace hedgerow

#ifdef HEDGEROW_SIMD
#include "framework/lanes/simd.hpp"
#else
namespace hedgerow::inline HEDGEROW_ISA {
using Wide = double;
}
#endif
