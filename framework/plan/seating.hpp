#pragma once

#include "framework/plan/plan.hpp"

namespace hedgerow {

/// The keys that every group of agents has, and those of a feedback.
Parameters group_parameters();
Parameters feedback_parameters();

/// Checks the keys of each group in a list, which may be left out.
void declare_groups(const Node& groups, const Registry& registry, const GameType& game);
/// The sum of their counts.
std::int64_t count_agents(const Node& groups);

/// Puts a scenario's agents in the seats of `plan.game`: sets the plan's agents, groups and squads.
void seat_agents(const Node& scenario, const Registry& registry, Plan& plan);

}  // namespace hedgerow
