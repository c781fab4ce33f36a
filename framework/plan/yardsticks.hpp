#pragma once

#include "framework/plan/plan.hpp"

namespace hedgerow {

/// The keys of "thresholds".
Parameters threshold_parameters();

/// Gives a plan what its measures are held against: the thresholds, and the game's solution if one needs
/// that.
void read_yardsticks(const Node& scenario, Plan& plan);

}  // namespace hedgerow
