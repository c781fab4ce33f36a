#include "cli/command.hpp"

namespace hedgerow::cli {
namespace {

Output perform(const Arguments& arguments, const Options& options) {
  if (!arguments.settings.empty() || !arguments.seed.empty())
    throw InputError("the shards fix the scenario; leave --set and --seed out");
  const auto registries = [&](const Scenario& scenario) { return arguments.registry(scenario); };
  const std::string inputs = arguments.own.contains("--inputs") ? arguments.own.at("--inputs") : "";
  return merge({arguments.many.begin(), arguments.many.end()}, registries, options, arguments.storage(),
               inputs);
}

}  // namespace

Command merge_command() {
  return {.name = "merge",
          .help = "Put the shards of a sweep, a run or an SDE together",
          .example = "hedgerow merge shards/* --out results",
          .options = {{"SHARDS", "DIR...", "The folders that --shard I/N --out wrote", true},
                      {"--inputs", "DIR", "The scenario's folder, if its input files have moved since"}},
          .stores = true,
          .perform = perform};
}

}  // namespace hedgerow::cli
