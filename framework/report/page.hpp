#pragma once

#include "framework/report/figure.hpp"

namespace hedgerow::report {

/// A report as one HTML file, with plotly.js inside. `scenario` is null for a study that had none.
std::string page(const Report& report, const Json& scenario, std::string_view version);

}  // namespace hedgerow::report
