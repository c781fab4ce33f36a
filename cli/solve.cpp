#include "framework/analysis/solve.hpp"

#include <boost/algorithm/string/case_conv.hpp>

#include "cli/command.hpp"
#include "framework/loop/tabulate.hpp"
#include "framework/plan/plan.hpp"
#include "games/matrix/matrix_types.hpp"
#include "games/matrix/nfg.hpp"

namespace hedgerow::cli {
namespace {

PayoffTable read_table(const Arguments& arguments) {
  const std::filesystem::path file = arguments.own.at("FILE");
  const std::string extension = boost::to_lower_copy(file.extension().string());
  if (extension == ".nfg" || extension == ".csv" || extension == ".tsv") return read_game_file(file);
  const Scenario scenario = arguments.scenario("FILE");
  const Registry registry = arguments.registry(scenario);
  Json filled;
  return scenario.read(
      filled, [&](const Node& root) { return tabulate(*make_game(root, registry), registry.isa()); });
}

Output perform(const Arguments& arguments, const Options&) {
  const PayoffTable table = read_table(arguments);
  if (arguments.own.contains("--nfg")) {
    const std::filesystem::path file = std::filesystem::absolute(arguments.own.at("--nfg"));
    prepare_folder(file.parent_path());
    write_files(file.parent_path(), {{file.filename(), to_nfg(table)}});
  }
  const Solution solution = solve(table);
  return {to_json(solution, table), summary(solution, table)};
}

}  // namespace

Command solve_command() {
  return {.name = "solve",
          .help = "Find a game's equilibria, dominated actions and value",
          .example = "hedgerow solve examples/rock_paper_scissors.json",
          .options = {{"FILE", "FILE", "A scenario, a Gambit .nfg file or a CSV table", true},
                      {"--nfg", "FILE", "Also write the game in Gambit's format"}},
          .perform = perform};
}

}  // namespace hedgerow::cli
