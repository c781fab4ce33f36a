#pragma once

#include "framework/output/result.hpp"

namespace hedgerow {

/// Where replicates were to be matched with equilibria, lists those and where each replicate settled.
void add_equilibria(Result& result, const Plan& plan, const Summary& summary);

enum class Clock { rounds, continuous };

/// Where the plan asks for bounds, adds MEASURE_bound beside each measure for which a theorem's conditions
/// hold.
void add_bounds(Result& result, const Plan& plan, Clock clock);

}  // namespace hedgerow
