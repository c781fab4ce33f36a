#include <charconv>

#include "cli/command.hpp"

namespace hedgerow::cli {
namespace {

std::int64_t place(const Arguments& arguments, const std::string& option) {
  if (!arguments.own.contains(option)) return 0;
  const std::string& text = arguments.own.at(option);
  std::int64_t value = 0;
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (problem != std::errc{} || *end != '\0')
    throw InputError("{} {:.60}: give a whole number, from 0", option, text);
  return value;
}

Output replay_match(const Arguments& arguments, const Scenario& scenario, const Registry& registry) {
  MatchChoice choice{.entrant = arguments.own.at("--replay"),
                     .replicate = place(arguments, "--replicate"),
                     .game = place(arguments, "--game"),
                     .seat = place(arguments, "--seat")};
  if (arguments.own.contains("--against")) choice.against = arguments.own.at("--against");
  const Result result = replay(scenario, registry, choice);
  return {result, moves_text(result), csv_files(result)};
}

Output perform(const Arguments& arguments, const Options& options) {
  const Scenario scenario = arguments.scenario();
  const Registry registry = arguments.registry(scenario);
  if (arguments.own.contains("--replay")) return replay_match(arguments, scenario, registry);
  for (const char* option : {"--against", "--replicate", "--game", "--seat"}) {
    if (arguments.own.contains(option))
      throw InputError("{} chooses a match to replay; add --replay NAME", option);
  }
  const TournamentResult result = tournament(scenario, registry, options);
  return {result, summary(result), arguments.out.empty() ? std::vector<File>{} : csv_files(result)};
}

}  // namespace

Command tournament_command() {
  return {.name = "tournament",
          .help = "Play entrants against each other, and rank them",
          .example =
              "hedgerow tournament examples/tournaments/prisoners_dilemma.json --replay tit_for_tat "
              "--against random",
          .options = {{"SCENARIO", "FILE", "A JSON file that names a game and its entrants", true},
                      {"--replay", "NAME", "Show one of this entrant's matches move by move"},
                      {"--against", "NAME", "Its opponent there (default: the field, or a line-up)"},
                      {"--replicate", "N", "Which replicate of that match, from 0"},
                      {"--game", "N", "Which game of a list, from 0"},
                      {"--seat", "N", "The entrant's seat, from 0"}},
          .perform = perform};
}

}  // namespace hedgerow::cli
