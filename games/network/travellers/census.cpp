#include "games/network/travellers/census.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "framework/plan/memory.hpp"

namespace hedgerow::network {

Census::Census(const Study& study, const Node& trips_per_agent) : peak_(study.timeline.first().pairs.size()) {
  for (const Phase& phase : study.timeline.phases) {
    for (std::size_t pair = 0; pair < peak_.size(); ++pair)
      peak_[pair] = std::max(peak_[pair], phase.network.pairs[pair].trips);
  }
  const double total = std::accumulate(peak_.begin(), peak_.end(), 0.0);
  const double agents = std::max(1.0, std::round(total / trips_per_agent.number()));
  if (agents > max_agents)
    trips_per_agent.fail("{:.0f} agents are more than the limit of {}; raise this", agents, max_agents);
  constexpr double least_bytes_an_agent = 100;
  require_memory(agents * least_bytes_an_agent, fmt::format("{:.0f} travellers", agents),
                 "raise 'trips_per_agent'");

  std::vector<std::int64_t> left{0};  // Running totals of the agents that have no group yet.
  double running = 0;
  for (const double trips : peak_) {
    left.push_back(std::llround((running += trips) / total * agents));
    travellers_.push_back(left.back() - left[left.size() - 2]);
  }
  double share_left = 1;
  for (const Fleet& fleet : study.fleets) {
    const double fraction = &fleet == &study.fleets.back() ? 1 : std::min(1.0, fleet.share / share_left);
    std::vector<std::int64_t>& own = first_.emplace_back();
    for (std::int64_t& count : left)
      count -= own.emplace_back(std::llround(fraction * static_cast<double>(count)));
    share_left -= fleet.share;
    if (own.back() == 0)
      trips_per_agent.fail(
          "the share of '{}' is less than one of the {:.0f} agents; lower this, or raise that share",
          fleet.name, agents);
  }
  for (const Phase& phase : study.timeline.phases) {
    if (phase.network.trips() > 0 && std::ranges::max(weights(phase.network)) == 0) {
      trips_per_agent.fail("no agent is left for the {:g} trips from round {}; lower this",
                           phase.network.trips(), phase.first_round);
    }
  }
}

std::vector<double> Census::weights(const Network& phase) const {
  std::vector<double> result(peak_.size());
  double total = 0;
  for (std::size_t pair = 0; pair < peak_.size(); ++pair) {
    if (travellers_[pair] > 0) result[pair] = phase.pairs[pair].trips / peak_[pair];
    total += result[pair] * static_cast<double>(travellers_[pair]);
  }
  const double factor = total > 0 ? phase.trips() / total : 0;
  for (double& weight : result) weight *= factor;
  return result;
}

}  // namespace hedgerow::network
