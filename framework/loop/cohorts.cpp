#include "framework/loop/cohorts.hpp"

#include <map>

#include "framework/plan/memory.hpp"

namespace hedgerow {

Summary over_cohorts(const Plan& plan, const Layout& layout, const Options& options, std::span<Path> paths,
                     const std::function<Summary(const Run&, const Cohort&)>& play) {
  Team team(options.threads);
  Progress progress(static_cast<double>(layout.cohorts()) * static_cast<double>(plan.rounds),
                    options.progress);
  Run run{plan, layout, progress, paths};
  Summary total;

  // A thread for each cohort never waits for another, so threads share a cohort only if they must.
  const bool too_large =
      layout.cohort_bytes() * team.size() > std::min(memory_limit() / 2, 0x1p26 * team.size());
  const bool too_few = layout.cohorts() < team.size() &&
                       (plan.game->crowds_only || layout.cohort(0).slices > layout.cohorts());
  if (team.size() > 1 && (too_few || (too_large && layout.cohort(0).slices > 1))) {
    run.team = &team;
    for (std::int64_t index = 0; index < layout.cohorts(); ++index) {
      Cohort cohort = layout.cohort(index);
      cohort.team = &team;
      total.merge(play(run, cohort));
    }
    return total;
  }

  std::mutex mutex;
  std::map<std::size_t, Summary> waiting;
  std::size_t merged = 0;
  team.for_each(layout.cohorts(), [&](std::size_t index, unsigned) {
    try {
      Summary summary = play(run, layout.cohort(static_cast<std::int64_t>(index)));
      const std::scoped_lock lock(mutex);
      waiting[index] = std::move(summary);
      for (; waiting.contains(merged); ++merged) total.merge(std::move(waiting.extract(merged).mapped()));
    } catch (...) {
      progress.abandon();
      throw;
    }
  });
  return total;
}

}  // namespace hedgerow
