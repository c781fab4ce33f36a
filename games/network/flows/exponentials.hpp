#pragma once

#include <span>

#include "framework/lanes/isa.hpp"

namespace hedgerow::network {

/// Replaces each value, none of which is positive, by its exponential.
template <Isa isa>
void exponentiate(std::span<double> values);

}  // namespace hedgerow::network
