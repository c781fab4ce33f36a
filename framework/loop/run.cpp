#include "framework/loop/run.hpp"

#include "framework/loop/cohorts.hpp"

namespace hedgerow {

Result run(const Scenario& scenario, const Registry& registry, const Options& options) {
  Json filled;
  return scenario.read(filled, [&](const Node& root) {
    Plan plan = make_plan(root, registry, options.threads);
    if (!options.series) plan.samples = 0;
    const Layout layout(plan);
    std::vector<Path> paths = blank_paths(plan);
    const auto play = dispatch(plan.isa, []<Isa isa>() { return &play_rounds<isa>; });
    const Summary summary = over_cohorts(plan, layout, options, paths, play);
    return Result(std::move(filled), plan, summary, std::move(paths));
  });
}

}  // namespace hedgerow
