#include "framework/plan/layout.hpp"

#include <algorithm>

#include "framework/plan/memory.hpp"

namespace hedgerow {
namespace {

constexpr int rows_in_cache = 64;  // 16 KiB of doubles for each array that a block touches
constexpr int least_slice_packs = 128, most_slices = 256;

double whole_packs(std::int64_t lanes) {
  return std::ceil(static_cast<double>(lanes) / pack_width) * pack_width;
}

/// Lanes run across agents where that fills them better, or well enough in a game so large that a pack of
/// replicates would spill from the cache.
bool suits_crowd(const Plan& plan) {
  if (plan.game->crowds_only) return true;
  if (!plan.game->anonymous || plan.watched()) return false;
  double lanes = 0;
  for (const Squad& squad : plan.squads) lanes += whole_packs(squad.count);
  const double crowd_fill = static_cast<double>(plan.agents) / lanes;
  const double ensemble_fill = static_cast<double>(plan.replicates) / whole_packs(plan.replicates);
  return crowd_fill >= ensemble_fill || (plan.agents >= 4 * pack_width && crowd_fill >= 0.5);
}

}  // namespace

Layout::Layout(const Plan& plan) : plan_(plan), wants_(plan.wants()), crowd_(suits_crowd(plan)) {
  require_memory(cohort_bytes(), fmt::format("a run of {} agents", plan.agents),
                 R"(use fewer agents, or "measure": ["final_strategy"])");
  std::int64_t all_packs = 0;
  for (const Squad& squad : plan.squads) all_packs += packs(squad);
  const std::int64_t slice_packs = std::max<std::int64_t>(least_slice_packs, all_packs / most_slices + 1);

  std::int64_t packs_before = 0;
  for (const Squad& squad : plan.squads) {
    const int seats_a_pack = crowd_ ? pack_width : 1;
    for (std::int64_t first = 0; first < packs(squad); first += block_packs(squad)) {
      const int size = static_cast<int>(std::min<std::int64_t>(block_packs(squad), packs(squad) - first));
      const std::int64_t seats_left = squad.count - (first + size - 1) * seats_a_pack;
      blocks_.push_back({.seed = plan.seed,
                         .seat = static_cast<std::uint32_t>(squad.first_seat + first * seats_a_pack),
                         .crowd = crowd_,
                         .packs = size,
                         .last_lanes = static_cast<int>(std::min<std::int64_t>(seats_left, pack_width)),
                         .actions = squad.actions,
                         .index = static_cast<int>(blocks_.size()),
                         .role = squad.role,
                         .squad = static_cast<int>(&squad - plan.squads.data()),
                         .slice = static_cast<int>(packs_before / slice_packs),
                         .first_pack = first});
      packs_before += size;
    }
  }
}

Cohort Layout::cohort(std::int64_t index) const {
  const std::int64_t first = index * cohort_size();
  return {.isa = plan_.isa,
          .seed = plan_.seed,
          .first_replicate = static_cast<std::uint32_t>(first),
          .replicates = static_cast<int>(std::min<std::int64_t>(cohort_size(), plan_.replicates - first)),
          .crowd = crowd_,
          .slices = blocks_.back().slice + 1};
}

std::vector<Block> Layout::blocks(const Cohort& cohort) const {
  std::vector<Block> blocks = blocks_;
  for (Block& block : blocks) {
    block.replicate = cohort.first_replicate;
    if (!crowd_) block.lanes = block.last_lanes = cohort.replicates;
  }
  return blocks;
}

int Layout::block_packs(const Squad& squad) const {
  return static_cast<int>(std::clamp<std::int64_t>(rows_in_cache / squad.actions, 1, packs(squad)));
}

int Layout::block_rows() const {
  int rows = 0;
  for (const Squad& squad : plan_.squads) rows = std::max(rows, block_packs(squad) * squad.actions);
  return rows;
}

bool Layout::keeps_strategy(const Squad& squad) const {
  return wants_.strategies || plan_.measured.regret || squad.noise.reads_strategy() ||
         !plan_.recorded.replicates.empty();
}

double Layout::cohort_bytes() const {
  const Measured& measured = plan_.measured;
  const auto count = [](std::initializer_list<bool> flags) {
    return static_cast<double>(std::ranges::count(flags, true));
  };
  double bytes = 0;
  for (const Squad& squad : plan_.squads) {
    const double by_action =
        count({keeps_strategy(squad), measured.average_strategy || measured.average_nash_gap, measured.regret,
               measured.nash_gap});
    const double in_transit =
        static_cast<double>(squad.delay) *
        (squad.actions + 3 + (squad.learner->needs.others ? static_cast<double>(plan_.agents) : 0));
    const double doubles =
        by_action * squad.actions + count({keeps_chance(squad), plan_.needs_payoff()}) + 0.5 + in_transit;
    bytes += static_cast<double>(packs(squad)) *
             (squad.learner->bytes_per_pack + doubles * pack_width * sizeof(double));
  }
  return bytes;
}

}  // namespace hedgerow
