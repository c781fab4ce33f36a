#pragma once

#include <cstdint>

#include "framework/lanes/isa.hpp"
#include "framework/lanes/random.hpp"
#include "framework/lanes/rows.hpp"

namespace hedgerow {

class Team;

/// A few packs of like agents, small enough to stay in cache. The loop makes one call a block and stage.
///
/// In an ensemble a pack is one seat in consecutive replicates. In a crowd it is consecutive seats in one
/// replicate. Lanes past the live ones may hold anything, and must never reach a result.
struct Block {
  std::uint64_t seed = 0;
  std::uint32_t replicate = 0, seat = 0;  ///< Of the first lane of the first pack.
  bool crowd = false;
  int packs = 1;
  int lanes = pack_width, last_lanes = pack_width;  ///< The live lanes of each pack, and of the last.
  int actions = 0;
  int index = 0, role = 0, squad = 0;
  int slice = 0;                ///< Blocks of one slice are played in order, by one thread.
  std::int64_t first_pack = 0;  ///< Its place among its squad's packs.

  int live(int pack) const { return pack + 1 < packs ? lanes : last_lanes; }
  int size() const { return (packs - 1) * lanes + last_lanes; }
  std::uint32_t replicate_of(int lane) const { return replicate + (crowd ? 0 : lane); }
  std::uint32_t seat_of(int pack, int lane) const { return seat + (crowd ? pack * pack_width + lane : pack); }
};

/// The replicates that are played together: one for a crowd, and up to a pack of them for an ensemble.
struct Cohort {
  Isa isa = Isa::scalar;
  std::uint64_t seed = 0;
  std::uint32_t first_replicate = 0;
  int replicates = 1;
  bool crowd = false;
  int slices = 1;
  Team* team = nullptr;  ///< Idle while a match settles or measures. Null where it has just one thread.

  /// One pack with a lane for each replicate, for work on what all its agents share.
  Block whole(int rows = 0) const {
    return {.seed = seed,
            .replicate = first_replicate,
            .seat = everyone,
            .lanes = replicates,
            .last_lanes = replicates,
            .actions = rows};
  }
};

/// What the agents of a block did in one round. A part that nothing needs is null.
struct Play {
  Rows<const double> strategy;
  Rows<const std::int32_t> action;
};

/// What a game tells the agents of a block before they choose. A part that it does not use is null.
struct Context {
  Rows<const std::int32_t> signal;  ///< Public, below Seat::signals, and alike in all lanes of a replicate.
  Rows<const std::int32_t> open;    ///< Bit a is set where action a is available; at least one is.
  /// For games in which the stakes differ by agent: the seat's payoff scale over this agent's own, and this
  /// agent's own top payoff.
  Rows<const double> sensitivity, top;
  Rows<const std::int32_t> habit;  ///< The action that each agent is used to when play starts.
  /// Set by the loop for agents with Needs::others: a row for each seat of the game, with the action that it
  /// played last. In a Request that was the round before, so it is null in round 0; in a Lesson, that round.
  Rows<const std::int32_t> played;
};

}  // namespace hedgerow
