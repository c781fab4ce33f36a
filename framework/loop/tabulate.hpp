#pragma once

#include "framework/contracts/game.hpp"

namespace hedgerow {

/// A game written out in full, without its shocks. An InputError if it has no such form, or is too large.
PayoffTable tabulate(const Game& game, Isa isa);

}  // namespace hedgerow
