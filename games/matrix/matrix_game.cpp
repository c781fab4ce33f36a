#include "games/matrix/matrix_game.hpp"

#include <algorithm>

#include "framework/analysis/potential.hpp"

namespace hedgerow {

MatrixGame::MatrixGame(PayoffTable table, const Node& keys, bool single_population)
    : payoffs(std::move(table)), potential(exact_potential(payoffs).value_or(std::vector<double>{})) {
  const std::size_t seats = single_population ? 1 : payoffs.players.size();
  for (std::size_t seat = 0; seat < seats; ++seat) {
    const auto [low, high] = std::ranges::minmax(payoffs.payoffs[seat]);
    roles.push_back({payoffs.players[seat], 1, payoffs.actions[seat], low, high, high - low});
    shocks.push_back(
        read_shocks(keys, static_cast<int>(payoffs.actions[seat].size()), static_cast<std::int64_t>(seats)));
  }
  shock_sd = shocks[0].largest_sd();
  reads_strategies = single_population;
  if (!potential.empty()) measures.push_back({"potential"});
}

std::unique_ptr<Match> MatrixGame::open(const Cohort& cohort, const Wants& wants) const {
  return dispatch(cohort.isa, [&]<Isa isa>() { return open_matrix_match<isa>(*this, cohort, wants); });
}

}  // namespace hedgerow
