#include "cli/command.hpp"

namespace hedgerow::cli {

Command run_command() {
  return {.name = "run",
          .help = "Play a scenario's rounds, and report what the agents learned",
          .example = "hedgerow run examples/rock_paper_scissors.json --set agents.0.rate=0.1 --out results",
          .options = {{"SCENARIO", "FILE", "A JSON file that names a game and its agents", true}},
          .perform = [](const Arguments& arguments, const Options& options) {
            const Scenario scenario = arguments.scenario();
            const Result result = run(scenario, arguments.registry(scenario), options);
            return Output{result, summary(result),
                          arguments.out.empty() ? std::vector<File>{} : csv_files(result)};
          }};
}

}  // namespace hedgerow::cli
