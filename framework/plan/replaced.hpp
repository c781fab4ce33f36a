#pragma once

#include "framework/plan/registry.hpp"

namespace hedgerow {

/// `types`, with `type` in place of any agent of its name.
inline Registry replaced(const Registry& types, AgentType type) {
  Registry result(types.isa());
  for (const GameType& game : types.games()) result.add(game);
  for (const AgentType& agent : types.agents()) {
    if (agent.name != type.name) result.add(agent);
  }
  result.add(std::move(type));
  return result;
}

}  // namespace hedgerow
