#pragma once

#include "framework/input/node.hpp"
#include "games/network/model/network.hpp"

namespace hedgerow::network {

/// The keys of a network game that say what its roads and demand are.
Parameters source_parameters();

/// Reads them: from TNTP files, a GMNS folder, a built-in network, or the scenario itself.
Network read_network(const Node& keys);

/// Reads a list of {"from", "to", "trips"}.
std::vector<Pair> read_demand(const Node& list, const Network& network);

}  // namespace hedgerow::network
