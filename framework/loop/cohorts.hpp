#pragma once

#include <functional>

#include "framework/loop/rounds.hpp"
#include "framework/loop/run.hpp"

namespace hedgerow {

/// Calls `play` for each cohort of a plan, on all the threads, and merges what it returns in replicate order.
Summary over_cohorts(const Plan& plan, const Layout& layout, const Options& options, std::span<Path> paths,
                     const std::function<Summary(const Run&, const Cohort&)>& play);

}  // namespace hedgerow
