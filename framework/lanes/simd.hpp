#pragma once

// The operations of lanes.hpp on SIMD registers, through Highway. Include lanes.hpp, not this file.

#define HWY_COMPILE_ONLY_STATIC
#define HWY_DISABLE_PCLMUL_AES
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#include <hwy/highway.h>

#include <array>
#include <utility>

#include "framework/lanes/lanes.hpp"

namespace hedgerow {
inline namespace HEDGEROW_ISA {

namespace hn = hwy::HWY_NAMESPACE;

/// A number spans several registers, so that their independent instructions hide each other's latency.
inline constexpr int simd_width = compiled_isa == Isa::avx512 ? 32 : compiled_isa == Isa::avx2 ? 16 : 8;

template <class T>
using Tag = hn::ScalableTag<T>;
template <class T>
inline constexpr int per_register = hn::MaxLanes(Tag<T>{});
template <class T>
inline constexpr int registers = simd_width / per_register<T>;

/// Sets each register of a Result to `part(its index)`, fully unrolled so that they stay registers.
template <class Result, class Part>
HWY_INLINE Result by_register(Part part) {
  Result result;
  [&]<int... i>(std::integer_sequence<int, i...>) {
    ((result.part[i] = part(std::integral_constant<int, i>{})), ...);
  }(std::make_integer_sequence<int, std::extent_v<decltype(result.part)>>{});
  return result;
}

template <class T>
struct Mask {
  hn::Mask<Tag<T>> part[registers<T>];

  friend Mask operator!(const Mask& a) {
    return by_register<Mask>([&](int i) { return hn::Not(a.part[i]); });
  }
  template <class U>
  friend Mask operator&&(const Mask& a, const Mask<U>& b) {
    return by_register<Mask>([&](int i) { return hn::And(a.part[i], hn::RebindMask(Tag<T>{}, b.part[i])); });
  }
  template <class U>
  friend Mask operator||(const Mask& a, const Mask<U>& b) {
    return by_register<Mask>([&](int i) { return hn::Or(a.part[i], hn::RebindMask(Tag<T>{}, b.part[i])); });
  }
};

#define HEDGEROW_LANEWISE(Result, name, expression)           \
  friend Result name(const Lanes& left, const Lanes& right) { \
    return by_register<Result>([&](int i) {                   \
      const auto a = left.part[i], b = right.part[i];         \
      return expression;                                      \
    });                                                       \
  }

/// `simd_width` values of T. Rows of T in memory are read and written as this type, hence may_alias.
template <class T>
struct [[gnu::may_alias]] Lanes {
  hn::Vec<Tag<T>> part[registers<T>];

  Lanes() = default;
  Lanes(T value) : Lanes(by_register<Lanes>([&](int) { return hn::Set(Tag<T>{}, value); })) {}
  // Register by register: GCC would copy the whole struct through memory.
  Lanes(const Lanes& other) { *this = other; }
  Lanes& operator=(const Lanes& other) {  // NOLINT(bugprone-unhandled-self-assignment)
    [&]<int... i>(std::integer_sequence<int, i...>) {
      ((part[i] = other.part[i]), ...);
    }(std::make_integer_sequence<int, registers<T>>{});
    return *this;
  }

  HEDGEROW_LANEWISE(Lanes, operator+, hn::Add(a, b))
  HEDGEROW_LANEWISE(Lanes, operator-, hn::Sub(a, b))
  HEDGEROW_LANEWISE(Lanes, operator*, hn::Mul(a, b))
  HEDGEROW_LANEWISE(Lanes, operator/, hn::Div(a, b))
  HEDGEROW_LANEWISE(Lanes, operator&, hn::And(a, b))
  HEDGEROW_LANEWISE(Lanes, operator|, hn::Or(a, b))
  HEDGEROW_LANEWISE(Lanes, operator^, hn::Xor(a, b))
  HEDGEROW_LANEWISE(Lanes, max, hn::Max(a, b))
  HEDGEROW_LANEWISE(Lanes, min, hn::Min(a, b))
  HEDGEROW_LANEWISE(Mask<T>, operator==, hn::Eq(a, b))
  HEDGEROW_LANEWISE(Mask<T>, operator!=, hn::Not(hn::Eq(a, b)))
  HEDGEROW_LANEWISE(Mask<T>, operator<, hn::Lt(a, b))
  HEDGEROW_LANEWISE(Mask<T>, operator>, hn::Gt(a, b))
  HEDGEROW_LANEWISE(Mask<T>, operator<=, hn::Not(hn::Gt(a, b)))
  HEDGEROW_LANEWISE(Mask<T>, operator>=, hn::Not(hn::Lt(a, b)))
  HEDGEROW_LANEWISE(Lanes, multiply_low,
                    hn::MulEven(hn::BitCast(Tag<std::uint32_t>{}, a), hn::BitCast(Tag<std::uint32_t>{}, b)))

  Lanes& operator+=(const Lanes& other) { return *this = *this + other; }
  Lanes& operator-=(const Lanes& other) { return *this = *this - other; }
  Lanes& operator*=(const Lanes& other) { return *this = *this * other; }
  Lanes& operator/=(const Lanes& other) { return *this = *this / other; }

  friend Lanes operator-(const Lanes& x) {
    return by_register<Lanes>([&](int i) { return hn::Neg(x.part[i]); });
  }
  friend Lanes operator<<(const Lanes& x, int bits) {
    return by_register<Lanes>([&](int i) { return hn::ShiftLeftSame(x.part[i], bits); });
  }
  friend Lanes operator>>(const Lanes& x, int bits) {
    return by_register<Lanes>([&](int i) { return hn::ShiftRightSame(x.part[i], bits); });
  }
  friend Lanes abs(const Lanes& x) {
    return by_register<Lanes>([&](int i) { return hn::Abs(x.part[i]); });
  }
  friend Lanes sqrt(const Lanes& x) {
    return by_register<Lanes>([&](int i) { return hn::Sqrt(x.part[i]); });
  }
  friend Lanes fma(const Lanes& a, const Lanes& b, const Lanes& c) {
    return by_register<Lanes>([&](int i) { return hn::MulAdd(a.part[i], b.part[i], c.part[i]); });
  }
};

#undef HEDGEROW_LANEWISE

/// Narrow integers are for storage: convert them to std::int32_t to compute.
template <class T>
  requires(sizeof(T) < 4)
struct [[gnu::may_alias]] Lanes<T> {
  T lane[simd_width];
};

using Wide = Lanes<double>;

}  // namespace HEDGEROW_ISA

template <class U>
struct Traits<Lanes<U>> {
  using Element = U;
  template <class T>
  using With = Lanes<T>;
  static constexpr int width = simd_width;
};

// These overload the functions of lanes.hpp, which they would hide from inside the inline namespace.

/// The values must be as wide as those that were compared.
template <class M, class A, class B>
auto select(const Mask<M>& condition, const A& yes, const B& no) {
  using T = std::common_type_t<Element<A>, Element<B>>;
  static_assert(sizeof(T) == sizeof(M), "convert() before comparing, to the width of what is selected");
  const Lanes<T> a = yes, b = no;
  return by_register<Lanes<T>>([&](int i) {
    return hn::IfThenElse(hn::RebindMask(Tag<T>{}, condition.part[i]), a.part[i], b.part[i]);
  });
}

template <class T>
bool any(const Mask<T>& condition) {
  auto either = condition.part[0];
  for (int i = 1; i < registers<T>; ++i) either = hn::Or(either, condition.part[i]);
  return !hn::AllFalse(Tag<T>{}, either);
}

template <class To, class From>
Lanes<To> reinterpret(const Lanes<From>& x) {
  return by_register<Lanes<To>>([&](int i) { return hn::BitCast(Tag<To>{}, x.part[i]); });
}

template <class To, class From>
Lanes<To> convert(const Lanes<From>& x) {
  using Result = Lanes<To>;
  constexpr Tag<To> to;
  if constexpr (std::is_same_v<To, From>) {
    return x;
  } else if constexpr (sizeof(From) < 4) {
    constexpr hn::Rebind<From, Tag<To>> narrow;
    return by_register<Result>(
        [&](int i) { return hn::PromoteTo(to, hn::LoadU(narrow, x.lane + i * per_register<To>)); });
  } else if constexpr (sizeof(To) < 4) {
    constexpr hn::Rebind<To, Tag<From>> narrow;
    Result result;
    for (int i = 0; i < registers<From>; ++i) {
      hn::StoreU(hn::DemoteTo(narrow, x.part[i]), narrow, result.lane + i * per_register<From>);
    }
    return result;
  } else if constexpr (sizeof(To) == sizeof(From)) {
    return by_register<Result>([&](int i) { return hn::ConvertTo(to, x.part[i]); });
  } else if constexpr (sizeof(To) > sizeof(From)) {
    constexpr hn::Half<Tag<From>> half;
    return by_register<Result>([&](int i) {
      const auto whole = x.part[i / 2];
      return hn::PromoteTo(to, i % 2 == 0 ? hn::LowerHalf(half, whole) : hn::UpperHalf(half, whole));
    });
  } else if constexpr (std::is_integral_v<From>) {
    return by_register<Result>([&](int i) {
      return hn::ConcatEven(to, hn::BitCast(to, x.part[2 * i + 1]), hn::BitCast(to, x.part[2 * i]));
    });
  } else {
    constexpr hn::Half<Tag<To>> half;
    return by_register<Result>([&](int i) {
      return hn::Combine(to, hn::DemoteTo(half, x.part[2 * i + 1]), hn::DemoteTo(half, x.part[2 * i]));
    });
  }
}

template <class T>
Lanes<T> gather(const T* table, const Lanes<std::int32_t>& index) {
  if constexpr (compiled_isa == Isa::avx512) {
    const auto wide = convert<hwy::MakeSigned<T>>(index);
    return by_register<Lanes<T>>([&](int i) { return hn::GatherIndex(Tag<T>{}, table, wide.part[i]); });
  } else {
    // AVX2's own gather is microcoded on many processors, and QEMU 7.2 emulates it wrongly.
    const auto* places = reinterpret_cast<const std::int32_t*>(&index);
    T found[simd_width];
    for (int lane = 0; lane < simd_width; ++lane) found[lane] = table[places[lane]];
    return by_register<Lanes<T>>([&](int i) { return hn::LoadU(Tag<T>{}, found + i * per_register<T>); });
  }
}

}  // namespace hedgerow
