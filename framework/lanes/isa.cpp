#include "framework/lanes/isa.hpp"

#include <algorithm>
#include <cstdlib>

#include "framework/input/error.hpp"
#include "framework/lanes/processor.hpp"

namespace hedgerow {
namespace {

const std::vector<std::string>& names() {
  static const std::vector<std::string> all{"scalar", "avx2", "avx512"};
  return all;
}

}  // namespace

Isa widest_present() {
#ifdef __x86_64__
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") || !__builtin_cpu_supports("bmi2")) {
    return Isa::scalar;
  }
  const bool avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512vl");
  return avx512 ? Isa::avx512 : Isa::avx2;
#else
  return Isa::scalar;
#endif
}

std::string_view name(Isa isa) { return names()[static_cast<int>(isa)]; }

Isa best_isa() {
  const char* cap = std::getenv("HEDGEROW_ISA");
  if (cap == nullptr || *cap == '\0') return widest_present();
  const auto found = std::ranges::find(names(), cap);
  if (found == names().end()) throw InputError("HEDGEROW_ISA is '{}'; {}", cap, suggest(cap, names()));
  return std::min(widest_present(), static_cast<Isa>(found - names().begin()));
}

}  // namespace hedgerow
