#pragma once

#include <vector>

#include "framework/contracts/learner.hpp"

namespace hedgerow {

/// The built-in agents, compiled for one instruction set.
template <Isa>
std::vector<AgentType> core_agents();

}  // namespace hedgerow
