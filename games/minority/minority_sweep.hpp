#pragma once

#include "framework/report/figure.hpp"

namespace hedgerow::report {

/// Where a sweep's points are minority games with memory M and N agents, and 2^M/N varies: the volatility
/// against that. Otherwise it adds nothing.
void add_minority_sweep(Report& report, const Json& sweep);

}  // namespace hedgerow::report
