#include "games/network/flows/exponentials.hpp"

#include <cstring>

#include "framework/lanes/math.hpp"

namespace hedgerow::network {

template <>
void exponentiate<compiled_isa>(std::span<double> values) {
  constexpr std::size_t width = Traits<Wide>::width;
  for (std::size_t at = 0; at < values.size(); at += width) {
    const std::size_t bytes = min(width, values.size() - at) * sizeof(double);
    Wide some = 0.0;
    std::memcpy(static_cast<void*>(&some), &values[at], bytes);
    some = bounded_exp(some);
    std::memcpy(&values[at], static_cast<const void*>(&some), bytes);
  }
}

}  // namespace hedgerow::network
