#pragma once

#include "framework/check/check.hpp"
#include "framework/input/scenario.hpp"

namespace hedgerow {

/// Checks one agent, given as a type's name or as a group's keys. `registry` must hold the built-ins.
Checkup check_agent(Json agent, const Registry& registry);

/// Checks each agent or entrant of a scenario, also in games with the actions of the scenario's own.
std::vector<Checkup> check(const Scenario& scenario, const Registry& registry);

}  // namespace hedgerow
