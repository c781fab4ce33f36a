#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "games/network/model/network.hpp"

namespace hedgerow::network {

/// The units that a link's length may be in.
std::vector<std::string> length_units();

/// A folder in the General Modeling Network Specification: node.csv, link.csv, demand.csv and optionally
/// config.csv. Times are in minutes. A `length_unit` replaces that of config.csv.
Network read_gmns(const std::filesystem::path& folder, const Weights& weights = {},
                  const std::string& length_unit = {});

}  // namespace hedgerow::network
