#pragma once

#include "framework/contracts/game.hpp"
#include "framework/feedback/noise.hpp"
#include "games/congestion/cost.hpp"

namespace hedgerow {

/// Each action is a set of resources, and pays minus the sum of their costs at their loads (Rosenthal 1973).
class CongestionGame : public Game {
 public:
  /// Expected costs that are not polynomials are exact up to this many players.
  static constexpr std::int64_t max_exact_players = 1024;

  /// One role's dealings with one resource.
  struct Use {
    int resource;
    std::vector<int> actions;  ///< Those that hold it.
    std::shared_ptr<const Cost> cost;
  };
  struct Players {
    std::string name;
    std::int64_t count;
    std::vector<std::string> actions;
    std::vector<Use> uses;
  };

  /// `keys` may give `shocks`, one for each resource.
  CongestionGame(int resource_count, std::vector<Players> players, const Node& keys);

  std::unique_ptr<Match> open(const Cohort& cohort, const Wants& wants) const override;

  int resources;
  std::int64_t users = 0;
  std::vector<std::vector<Use>> uses;  ///< By role.
  /// By resource, null where nobody uses it. Empty where roles differ on a cost, and so have no potential.
  std::vector<std::shared_ptr<const Cost>> common_costs;
  Noise shocks;
};

template <Isa>
std::unique_ptr<Match> open_congestion_match(const CongestionGame& game, const Cohort& cohort,
                                             const Wants& wants);

GameType congestion_type();

}  // namespace hedgerow
