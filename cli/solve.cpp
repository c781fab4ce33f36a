#include "framework/analysis/solve.hpp"

#include <boost/algorithm/string/case_conv.hpp>

#include "cli/command.hpp"
#include "framework/input/number.hpp"
#include "framework/loop/tabulate.hpp"
#include "framework/plan/plan.hpp"
#include "games/matrix/matrix_types.hpp"
#include "games/matrix/nfg.hpp"
#include "games/network/solve/solution.hpp"

namespace hedgerow::cli {
namespace {

Output solve_table(const PayoffTable& table, const Arguments& arguments) {
  if (arguments.own.contains("--gap")) throw InputError("--gap is for networks; leave it out");
  if (arguments.own.contains("--nfg")) {
    const std::filesystem::path file = std::filesystem::absolute(arguments.own.at("--nfg"));
    prepare_folder(file.parent_path());
    write_files(file.parent_path(), {{file.filename(), to_nfg(table)}});
  }
  const Solution solution = solve(table);
  return {to_json(solution, table), summary(solution, table)};
}

Output solve_network(const Node& keys, const Arguments& arguments, const Options& options) {
  if (arguments.own.contains("--nfg")) throw InputError("a network has no payoff table; leave --nfg out");
  const auto given = arguments.own.find("--gap");
  const auto gap =
      given == arguments.own.end() ? network::Solution::default_gap : parse_number(given->second);
  if (!gap || *gap <= 0 || *gap >= 1) throw InputError("--gap must lie between 0 and 1, such as 1e-8");
  Team team(options.threads);
  const network::Solution solution(keys, team, *gap);
  return {solution.json(), solution.text(), arguments.out.empty() ? std::vector<File>{} : solution.files()};
}

Output perform(const Arguments& arguments, const Options& options) {
  const std::filesystem::path file = arguments.own.at("FILE");
  const std::string extension = boost::to_lower_copy(file.extension().string());
  if (extension == ".nfg" || extension == ".csv" || extension == ".tsv")
    return solve_table(read_game_file(file), arguments);
  if (extension == ".tntp") {
    throw InputError(
        R"({}: name it in a scenario: {{"game": {{"type": "network", "net": FILE, "trips": FILE}}}})",
        file.string());
  }
  const Scenario scenario = arguments.scenario("FILE");
  const Registry registry = arguments.registry(scenario);
  Json filled;
  return scenario.read(filled, [&](const Node& root) {
    if (declare_game(root, registry).name == "network")
      return solve_network(root["game"], arguments, options);
    return solve_table(tabulate(*make_game(root, registry), registry.isa()), arguments);
  });
}

}  // namespace

Command solve_command() {
  return {.name = "solve",
          .help = "Find a game's equilibria, dominated actions and value, or a network's price of anarchy",
          .example = "hedgerow solve examples/rock_paper_scissors.json",
          .options = {{"FILE", "FILE", "A scenario, a Gambit .nfg file or a CSV table", true},
                      {"--nfg", "FILE", "Also write the game in Gambit's format"},
                      {"--gap", "G", "The relative gap to solve a network to (default: 1e-6)"}},
          .perform = perform};
}

}  // namespace hedgerow::cli
