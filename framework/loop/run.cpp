#include "framework/loop/run.hpp"

#include "framework/analysis/portrait.hpp"
#include "framework/loop/cohorts.hpp"
#include "framework/measures/theory.hpp"

namespace hedgerow {

Summary play_plan(const Plan& plan, const Options& options, std::span<Path> paths) {
  const auto play = dispatch(plan.isa, []<Isa isa>() { return &play_rounds<isa>; });
  return over_cohorts(plan, Layout(plan), options, paths, play);
}

Result run_result(Json filled, const Plan& plan, const Summary& summary, std::vector<Path> paths) {
  Result result(std::move(filled), plan, summary, std::move(paths));
  add_equilibria(result, plan, summary);
  add_bounds(result, plan, Clock::rounds);
  if (plan.samples > 0) result.portrait = portrait_files(plan);
  return result;
}

Result run(const Scenario& scenario, const Registry& registry, const Options& options) {
  Json filled;
  return scenario.read(filled, [&](const Node& root) {
    Plan plan = make_plan(root, registry, options.threads);
    if (!options.series) plan.samples = 0;
    std::vector<Path> paths = blank_paths(plan);
    const Summary summary = play_plan(plan, options, paths);
    return run_result(std::move(filled), plan, summary, std::move(paths));
  });
}

}  // namespace hedgerow
