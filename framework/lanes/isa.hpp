#pragma once

#include <string_view>

// The instruction set of this translation unit. Whatever depends on it is declared in the inline namespace
// HEDGEROW_ISA, so that copies compiled for different sets stay apart.
#if defined(__AVX512F__) && defined(__AVX512BW__) && defined(__AVX512DQ__) && defined(__AVX512VL__)
#define HEDGEROW_ISA avx512
#define HEDGEROW_SIMD
#elif defined(__AVX2__) && defined(__FMA__) && defined(__BMI2__) && defined(__F16C__)
#define HEDGEROW_ISA avx2
#define HEDGEROW_SIMD
#elif defined(__aarch64__)
#define HEDGEROW_ISA scalar  // Every such processor has NEON, so the baseline build uses it.
#define HEDGEROW_SIMD
#else
#define HEDGEROW_ISA scalar
#endif

namespace hedgerow {

enum class Isa { scalar, avx2, avx512 };

std::string_view name(Isa isa);

/// The widest instruction set that this processor has, capped by the environment variable HEDGEROW_ISA.
Isa best_isa();

/// Calls `function.operator()<isa>()`. This is how ordinary code enters a *.lanes.cpp file: that file defines
/// the specialisation, for `compiled_isa`, of a template declared in its header.
decltype(auto) dispatch([[maybe_unused]] Isa isa, auto function) {
#ifdef __x86_64__
  if (isa == Isa::avx512) return function.template operator()<Isa::avx512>();
  if (isa == Isa::avx2) return function.template operator()<Isa::avx2>();
#endif
  return function.template operator()<Isa::scalar>();
}

inline namespace HEDGEROW_ISA {
inline constexpr Isa compiled_isa = Isa::HEDGEROW_ISA;
}

}  // namespace hedgerow
