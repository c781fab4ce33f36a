#pragma once

#include "games/network/model/network.hpp"

namespace hedgerow::network {

/// 1000 trips, and two links that cost load/1000 and 1 (Pigou, 1920).
Network pigou();

/// 4000 trips, two routes that each cost load/100 + 45, and a free "shortcut" between them (after Braess,
/// 1968).
Network braess();

/// `size` x `size` junctions, where every fourth street is a faster and wider avenue, and trips run between
/// the crossings of avenues.
Network grid_city(int size);

}  // namespace hedgerow::network
