#include "games/congestion/congestion_game.hpp"

#include <algorithm>

namespace hedgerow {
namespace {

/// The lowest and highest payoff of a role, if no resource's load passes `most(resource)`.
std::pair<double, double> payoff_range(const CongestionGame::Players& players,
                                       const std::function<std::int64_t(int)>& most) {
  std::vector<double> low(players.actions.size()), high(low);
  for (const CongestionGame::Use& use : players.uses) {
    const auto [cheapest, dearest] = use.cost->range(most(use.resource));
    for (const int action : use.actions) {
      low[action] -= dearest;
      high[action] -= cheapest;
    }
  }
  return {std::ranges::min(low), std::ranges::max(high)};
}

}  // namespace

CongestionGame::CongestionGame(int resource_count, std::vector<Players> players, const Node& keys)
    : resources(resource_count), common_costs(resource_count), shocks(read_shocks(keys, resource_count, 1)) {
  if (shocks.player_correlation != 0)
    keys["shocks"]["player_correlation"].fail("a resource's users always share its shock; leave this out");
  anonymous = true;
  std::vector<double> even_loads(resources);
  bool common = true, polynomial = true;
  for (const Players& role : players) {
    users += role.count;
    for (const Use& use : role.uses) {
      even_loads[use.resource] +=
          static_cast<double>(role.count * use.actions.size()) / static_cast<double>(role.actions.size());
      if (!common_costs[use.resource]) common_costs[use.resource] = use.cost;
      common = common && common_costs[use.resource] == use.cost;
      polynomial = polynomial && use.cost->is_polynomial();
    }
  }
  for (Players& role : players) {
    const auto [low, high] = payoff_range(role, [&](int) { return users; });
    // A crowd never piles on to one resource, so defaults look at up to twice the loads of uniform play.
    const auto [likely_low, likely_high] = payoff_range(role, [&](int resource) {
      return std::min(users, static_cast<std::int64_t>(2 * even_loads[resource]) + 2);
    });
    const double scale = likely_high > likely_low ? likely_high - likely_low : high - low;
    roles.push_back({role.name, role.count, role.actions, low, high, scale});
    uses.push_back(std::move(role.uses));
  }
  shock_sd = shocks.largest_sd();
  if (common) measures.push_back({"potential"});
  if (!common) common_costs.clear();
  if (!polynomial && users > max_exact_players) {
    approximation = fmt::format(
        "expected payoffs are approximate: with more than {} players and costs that are not polynomials, "
        "each load is taken to be normal",
        max_exact_players);
  }
}

std::unique_ptr<Match> CongestionGame::open(const Cohort& cohort, const Wants& wants) const {
  return dispatch(cohort.isa, [&]<Isa isa>() { return open_congestion_match<isa>(*this, cohort, wants); });
}

}  // namespace hedgerow
