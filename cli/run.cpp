#include "cli/command.hpp"

namespace hedgerow::cli {

Command run_command() {
  return {
      .name = "run",
      .help = "Play a scenario's rounds, and report what the agents learned",
      .example = "hedgerow run examples/rock_paper_scissors.json --set agents.0.rate=0.1 --out results",
      .options = {{"SCENARIO", "FILE", "A JSON file that names a game and its agents", true}, shard_option()},
      .stores = true,
      .perform = perform_study("run")};
}

}  // namespace hedgerow::cli
