#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace hedgerow {

/// Positive whole numbers that are one shift and scaling of the payoffs, to within their resolution. Decimals
/// and simple fractions are recovered exactly, so that exact arithmetic sees the ties that the user meant.
std::vector<std::int64_t> whole_payoffs(std::span<const double> payoffs);

}  // namespace hedgerow
