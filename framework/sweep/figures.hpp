#pragma once

#include <array>

#include "framework/report/figure.hpp"

namespace hedgerow::report {

/// Adds a sweep's finding if it has none yet, and curves with intervals, heat maps or scatter plots, as suit
/// its axes.
void add_sweep(Report& report, const Stored& stored);

/// A curve through these (x, mean, standard error), in order of x, with a band of two standard errors.
/// Those whose mean is NaN are left out.
Curve curve_through(std::vector<std::array<double, 3>> estimates);

}  // namespace hedgerow::report
