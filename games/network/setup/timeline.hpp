#pragma once

#include <cstdint>
#include <limits>

#include "framework/input/node.hpp"
#include "games/network/model/network.hpp"

namespace hedgerow::network {

inline constexpr std::size_t max_phases = 1000;

/// The rounds from one event to the next.
struct Phase {
  std::int64_t first_round = 0;
  std::string change;  ///< What began it, such as "open shortcut".
  Network network;     ///< Every phase has the same nodes, links and pairs.
};

/// Mishaps that cut the capacity of a link for a while.
struct Incidents {
  double chance = 0;  ///< For each link in each round.
  double capacity_factor = 1;
  std::int64_t rounds = 1;
  std::vector<int> links{};
};

/// A network and all that happens to it.
struct Timeline {
  std::vector<Phase> phases;  ///< The first starts at round 0.
  Incidents incidents;
  std::vector<int> selected_links;  ///< Results say which trips use these.
  std::vector<std::string> notes;

  int phase_of(std::int64_t round) const;
  const Network& first() const { return phases.front().network; }
};

/// Every key of a network game that `read_timeline` reads.
Parameters timeline_parameters();

/// Events from round `rounds` on are checked, and left out. An InputError if any phase has demand with no
/// route.
Timeline read_timeline(const Node& keys, std::int64_t rounds = std::numeric_limits<std::int64_t>::max());

}  // namespace hedgerow::network
