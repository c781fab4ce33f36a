#include "cli/command.hpp"

namespace hedgerow::cli {

Command sde_command() {
  return {.name = "sde",
          .help = "Integrate a scenario's continuous-time limit; one round is one unit of time",
          .example = "hedgerow sde examples/papers/stationary_law.json --set sde.model=aggregate_shocks",
          .options = {{"SCENARIO", "FILE", "A JSON file that names a game and its score-based agents", true},
                      shard_option()},
          .stores = true,
          .perform = perform_study("sde")};
}

}  // namespace hedgerow::cli
