#pragma once

#include "framework/contracts/game.hpp"

namespace hedgerow::network {

/// Route choice on a road or packet network.
GameType network_type();

}  // namespace hedgerow::network
