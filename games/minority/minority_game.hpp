#pragma once

#include "games/congestion/congestion_game.hpp"

namespace hedgerow {

/// Players take the side +1 or -1, and the side that has more than its capacity loses (Arthur 1994; Challet
/// and Zhang 1997). It is a congestion game on two resources, with the last few winners as a public signal.
class MinorityGame : public CongestionGame {
 public:
  /// `plus_capacity` is how many the side +1 has room for; the other has room for the rest.
  MinorityGame(std::int64_t players, double plus_capacity, const Node& keys);

  std::unique_ptr<Match> open(const Cohort& cohort, const Wants& wants) const override;

  double capacity;
};

template <Isa>
std::unique_ptr<Match> open_minority_match(const MinorityGame& game, const Cohort& cohort,
                                           const Wants& wants);

GameType minority_type();

}  // namespace hedgerow
