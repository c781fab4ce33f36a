#pragma once

#include <map>

#include "framework/contracts/learner.hpp"

namespace hedgerow {

/// Each agent's strategies or actions, one round after another, by replicate and seat.
using Transcript = std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<double>>;

/// `type`, with every move written to `transcript`, and any invalid one thrown. For one thread.
AgentType watched(AgentType type, Transcript& transcript);

}  // namespace hedgerow
