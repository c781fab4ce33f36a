#pragma once

#include <vector>

#include "framework/contracts/learner.hpp"

namespace hedgerow {

/// The built-in agents, compiled for one instruction set.
template <Isa>
std::vector<AgentType> core_agents();
template <Isa>
std::vector<AgentType> informed_agents();
template <Isa>
std::vector<AgentType> bandit_agents();
template <Isa>
std::vector<AgentType> repeated_agents();

}  // namespace hedgerow
