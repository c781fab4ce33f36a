#include "framework/loop/cohorts.hpp"

#include "framework/loop/ledger.hpp"
#include "framework/plan/memory.hpp"

namespace hedgerow {

Summary over_cohorts(const Plan& plan, const Layout& layout, const Options& options, std::span<Path> paths,
                     const std::function<Summary(const Run&, const Cohort&)>& play) {
  Team team(options.threads);
  Ledger ledger(plan, layout, paths, options.checkpoints);
  const std::int64_t cohorts = ledger.needed();
  Progress progress(static_cast<double>(cohorts) * static_cast<double>(plan.rounds), options.progress);
  Run run{.plan = plan, .layout = layout, .progress = progress, .paths = paths, .ledger = &ledger};
  const auto add = [&](std::int64_t index) {
    Cohort cohort = layout.cohort(index);
    cohort.team = run.team;
    Summary summary = ledger.needs(index) ? play(run, cohort) : Summary{};
    if (!progress.abandoned()) ledger.add(index, std::move(summary));
  };

  // A thread for each cohort never waits for another, so threads share a cohort only if they must.
  const bool too_large =
      layout.cohort_bytes() * team.size() > std::min(memory_limit() / 2, 0x1p26 * team.size());
  const bool too_few = cohorts < team.size() && (plan.game->crowds_only || layout.cohort(0).slices > cohorts);
  if (team.size() > 1 && (too_few || (too_large && layout.cohort(0).slices > 1))) {
    run.team = &team;
    for (std::int64_t index = ledger.first(); index < layout.cohorts(); ++index) add(index);
    return std::move(ledger).total();
  }

  team.for_each(layout.cohorts() - ledger.first(), [&](std::size_t job, unsigned) {
    try {
      add(ledger.first() + static_cast<std::int64_t>(job));
    } catch (...) {
      progress.abandon();
      throw;
    }
  });
  return std::move(ledger).total();
}

}  // namespace hedgerow
