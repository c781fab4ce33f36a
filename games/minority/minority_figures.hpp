#pragma once

#include "framework/report/series.hpp"

namespace hedgerow::report {

/// A minority game's finding, attendance and volatility.
void add_minority(Report& report, const Json& result, const Series& series);

}  // namespace hedgerow::report
