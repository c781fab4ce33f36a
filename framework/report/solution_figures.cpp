#include <algorithm>

#include "framework/report/studies.hpp"
#include "framework/report/words.hpp"

namespace hedgerow::report {
namespace {

constexpr std::size_t most_players = 4, most_equilibria = 40, most_actions = 40;

Names finding(const Json& result) {
  const auto count = [&](const char* key) { return static_cast<double>(result.at(key).size()); };
  const auto equilibria = [](double found, std::string_view kind) {
    return fmt::format("{} {} equilibri{}", found == 0 ? "no" : in_words(found), kind,
                       found > 1 ? "a" : "um");
  };
  std::string lead =
      fmt::format("{} {}", result.at("skipped").empty() ? "The game has" : "A partial search found",
                  equilibria(count("pure_equilibria"), "pure"));
  if (result.at("actions").size() == 2 && count("equilibria") > 0)
    lead += ", and " + equilibria(count("equilibria"), "extreme") + " in all";
  if (!result.at("value").is_null())
    lead += fmt::format("; its value to the row player is {}", in_words(result.at("value")));
  return {lead + '.', count("eliminated") == 0 ? "Iterated strict dominance removes no action."
                                               : fmt::format("Iterated strict dominance removes {}.",
                                                             counted(count("eliminated"), "action"))};
}

/// The actions that the equilibria use most, in each equilibrium.
Figure strategies(const Json& result, std::size_t player) {
  const Names actions = result.at("actions").at(player);
  Names rows, columns;
  std::vector<Numbers> all;
  Numbers use(actions.size());
  for (const Json& equilibrium : result.at("equilibria")) {
    if (all.size() == most_equilibria) break;
    all.push_back(equilibrium.at("strategies").at(player));
    rows.push_back(std::to_string(all.size()));
    for (std::size_t a = 0; a < use.size(); ++a) use[a] += all.back().at(a);
  }
  std::vector<Numbers> shown(all.size());
  for (const std::size_t a : largest(use, most_actions)) {
    columns.push_back(actions[a]);
    for (std::size_t row = 0; row < all.size(); ++row) shown[row].push_back(all[row][a]);
  }
  const bool single = all.size() == 1,
             cut = columns.size() < actions.size() || all.size() < result.at("equilibria").size();
  Figure figure(
      {fmt::format("equilibria_{}", player), fmt::format("Equilibrium strategies: player {}", player),
       cut ? "The chances of the most used actions, in the first equilibria." : "The chance of each action.",
       single ? "Probability" : "Action", single ? "Action" : "Equilibrium"});
  if (single) {
    figure.bars(columns, shown[0], {.listed = false});
  } else {
    figure.heat_map(rows, columns, shown, "Probability");
  }
  return figure;
}

}  // namespace

void add_solution(Report& report, const Stored& stored) {
  const Json& result = stored.result;
  report.finding = finding(result);
  for (const Json& note : result.at("skipped")) report.notes.push_back("skipped " + note.get<std::string>());
  add_portraits(report, stored, {});
  for (std::size_t player = 0; player < std::min(result.at("actions").size(), most_players); ++player)
    report.add(strategies(result, player));
}

}  // namespace hedgerow::report
