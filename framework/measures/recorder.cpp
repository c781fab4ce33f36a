#include "framework/measures/recorder.hpp"

#include <algorithm>

#include "framework/plan/memory.hpp"

namespace hedgerow {

std::vector<Path> blank_paths(const Plan& plan) {
  const Recorded& recorded = plan.recorded;
  const auto squad_of = [&](std::int64_t seat) -> const Squad& {
    return *(std::ranges::upper_bound(plan.squads, seat, {}, &Squad::first_seat) - 1);
  };
  const auto steps = static_cast<std::size_t>((plan.rounds + recorded.every - 1) / recorded.every);
  double numbers = 0;
  for (const std::int64_t seat : recorded.seats) numbers += squad_of(seat).actions + 2;
  constexpr double bytes_a_number = 100;  // Stored, and then written out as JSON and CSV.
  require_memory(
      numbers * static_cast<double>(steps) * static_cast<double>(recorded.replicates.size()) * bytes_a_number,
      "record: the paths", "record fewer replicates or agents, or raise 'every'");

  std::vector<Path> paths;
  for (const std::int64_t replicate : recorded.replicates) {
    for (const std::int64_t seat : recorded.seats) {
      const Squad& squad = squad_of(seat);
      paths.push_back({replicate, seat, squad.group, recorded.every,
                       std::vector<double>(steps * squad.actions), std::vector<int>(steps),
                       std::vector<double>(steps)});
    }
  }
  return paths;
}

Recorder::Recorder(std::span<Path> paths, const Cohort& cohort, const std::vector<Block>& blocks) {
  const std::int64_t first = cohort.first_replicate;
  for (auto path = std::ranges::lower_bound(paths, first, {}, &Path::replicate);
       path != paths.end() && path->replicate < first + cohort.replicates; ++path) {
    const Block& block = *(std::ranges::upper_bound(blocks, path->agent, {},
                                                    [](const Block& b) -> std::int64_t { return b.seat; }) -
                           1);
    const auto seat = static_cast<int>(path->agent - block.seat),
               replicate = static_cast<int>(path->replicate - first);
    places_.resize(blocks.size());
    places_[block.index].push_back(block.crowd ? Place{&*path, seat / pack_width, seat % pack_width}
                                               : Place{&*path, seat, replicate});
  }
}

void Recorder::add(const Block& block, std::int64_t round, const Play& play,
                   Rows<const double> payoff) const {
  for (const auto& [path, pack, lane] : places_[block.index]) {
    if (round % path->every != 0) return;
    const std::int64_t step = round / path->every;
    for (int a = 0; a < block.actions; ++a)
      path->strategies[step * block.actions + a] = play.strategy.row(pack, a)[lane];
    path->actions[step] = play.action.row(pack)[lane];
    path->payoffs[step] = payoff.row(pack)[lane];
  }
}

}  // namespace hedgerow
