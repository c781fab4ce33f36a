#include "cli/command.hpp"

namespace hedgerow::cli {
namespace {

Output perform(const Arguments& arguments, const Options& options) {
  Arguments all = arguments;
  if (all.own.contains("--refine")) all.settings.push_back("sde.refine=" + all.own.at("--refine"));
  const Comparison comparison = compare(all.scenario(), builtins(), options);
  return {comparison, summary(comparison), all.out.empty() ? std::vector<File>{} : csv_files(comparison)};
}

}  // namespace

Command compare_command() {
  return {.name = "compare",
          .help = "Play the rounds, integrate their limit, and say how far apart the two are",
          .example = "hedgerow compare examples/papers/stationary_law.json --refine 2",
          .options = {{"SCENARIO", "FILE", "A JSON file that names a game and its score-based agents", true},
                      {"--refine", "N", "Also halve the rounds' step N times, to show the distance falling"}},
          .perform = perform};
}

}  // namespace hedgerow::cli
