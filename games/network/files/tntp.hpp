#pragma once

#include <filesystem>

#include "games/network/model/network.hpp"

namespace hedgerow::network {

/// A network and its demand in the format of "Transportation Networks for Research". A weight that is not
/// given comes from the net file's <TOLL FACTOR> or <DISTANCE FACTOR>, and is otherwise 0.
Network read_tntp(const std::filesystem::path& net, const std::filesystem::path& trips,
                  const Weights& weights = {});

/// Places the nodes, from a TNTP node file or from GeoJSON points that have an "id".
void read_coordinates(const std::filesystem::path& file, Network& network);

}  // namespace hedgerow::network
