#include "api/sweep.hpp"

#include "cli/command.hpp"

namespace hedgerow::cli {
namespace {

Output perform(const Arguments& arguments, const Options& options) {
  Scenario scenario = arguments.scenario();
  if (arguments.own.contains("--study")) scenario.set("sweep.study", arguments.own.at("--study"));
  const Registry registry = arguments.registry(scenario);
  StudyOptions own;
  if (arguments.own.contains("--gap")) own["--gap"] = arguments.own.at("--gap");
  if (!arguments.own.contains("--dry-run"))
    return perform_stored("sweep", scenario, registry, options, own, arguments.storage());
  Sweep sweep(scenario, registry, own, arguments.storage());
  sweep.check(registry, options);
  return sweep.estimate(registry, options);
}

}  // namespace

Command sweep_command() {
  return {
      .name = "sweep",
      .help = "Perform a study at many values of the scenario's keys",
      .example = "hedgerow sweep examples/sweeps/minority.json --out results",
      .options = {{"SCENARIO", "FILE", R"(A scenario with "sweep": {KEY: VALUES, ...})", true},
                  {"--study", "NAME", "run, sde, compare, solve or tournament; replaces sweep.study"},
                  {"--dry-run", "", "Check every point and estimate the time and memory, but save nothing"},
                  {"--gap", "G", "The relative gap to which networks are solved"},
                  shard_option()},
      .stores = true,
      .perform = perform};
}

}  // namespace hedgerow::cli
