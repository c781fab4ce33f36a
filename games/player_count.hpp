#pragma once

#include "framework/contracts/game.hpp"

namespace hedgerow {

/// The size of a game that takes any number of players: its `players` key, or else the scenario's agents.
inline std::int64_t player_count(const Node& keys, const Setting& setting) {
  if (keys["players"].given()) return keys["players"].whole();
  if (setting.agents == 0)
    keys.fail(R"(say how many play, with "players": N here or with a list of "agents")");
  return setting.agents;
}

}  // namespace hedgerow
