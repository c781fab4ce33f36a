#pragma once

#include "framework/plan/plan.hpp"

namespace hedgerow {

/// The keys that every group of agents has, and those of a feedback.
Parameters group_parameters();
Parameters feedback_parameters();

/// Checks the keys of each group in a list, which may be left out. Returns how many agents there are.
std::int64_t declare_groups(const Node& groups, const Registry& registry);

/// Puts a scenario's agents in the seats of `plan.game`: sets the plan's agents, groups and squads.
void seat_agents(const Node& scenario, const Registry& registry, Plan& plan);

}  // namespace hedgerow
