#pragma once

#include <cstddef>
#include <cstdint>

namespace hedgerow {

/// Starts loading `bytes` from `ahead` bytes past `from`, which may lie beyond its array.
[[gnu::always_inline]] inline void prefetch(const void* from, std::size_t ahead, std::size_t bytes) {
  for (std::size_t line = 0; line < bytes; line += 64) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(from) + ahead + line));
  }
}

}  // namespace hedgerow
