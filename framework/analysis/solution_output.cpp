#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "framework/analysis/solve.hpp"

namespace hedgerow {
namespace {

constexpr std::size_t most_shown = 10;

ActionSets as_actions(const std::vector<std::size_t>& profiles, const PayoffTable& table) {
  ActionSets actions;
  for (const std::size_t profile : profiles) actions.push_back(actions_at(table, profile));
  return actions;
}

/// The first few items as `show` words them, and how many more there are.
std::string listed(const auto& items, std::string_view separator, auto show) {
  std::vector<std::string> words;
  for (std::size_t i = 0; i < std::min(items.size(), most_shown); ++i) words.push_back(show(items[i]));
  if (items.size() > most_shown) words.push_back(fmt::format("... {} in all", items.size()));
  return items.empty() ? "none" : fmt::format("{}", fmt::join(words, separator));
}

std::string player_name(const PayoffTable& table, std::size_t player) {
  const bool named = player < table.players.size() && table.players[player] != std::to_string(player);
  return named ? table.players[player] : fmt::format("player {}", player);
}

std::string shown_profiles(const std::vector<std::size_t>& profiles, const PayoffTable& table) {
  return listed(profiles, " ", [&](std::size_t profile) {
    std::vector<std::string> names;
    for (const std::size_t action : actions_at(table, profile))
      names.push_back(table.actions[names.size()][action]);
    return fmt::format("({})", fmt::join(names, ", "));
  });
}

std::string shown_strategy(const std::vector<double>& strategy, const std::vector<std::string>& names) {
  std::vector<std::size_t> support;
  for (std::size_t action = 0; action < strategy.size(); ++action) {
    if (strategy[action] > 0) support.push_back(action);
  }
  return listed(support, ", ",
                [&](std::size_t a) { return fmt::format("{}: {:.4g}", names[a], strategy[a]); });
}

std::string line(std::string_view label, std::string_view text) {
  return fmt::format("{:<18} {}\n", label, text);
}

std::string shown_equilibrium(const Equilibrium& equilibrium, std::size_t number, const PayoffTable& table) {
  std::string text = fmt::format("\nequilibrium {}\n", number);
  for (std::size_t player = 0; player < table.actions.size(); ++player) {
    text += line("  " + player_name(table, player),
                 fmt::format("payoff {:<12.8g} plays {}", equilibrium.payoffs[player],
                             shown_strategy(equilibrium.strategies[player], table.actions[player])));
  }
  return text;
}

}  // namespace

Json to_json(const Solution& solution, const PayoffTable& table) {
  Json equilibria = Json::array(), eliminated = Json::array();
  for (const auto& [strategies, payoffs] : solution.equilibria) {
    equilibria.push_back({{"strategies", strategies}, {"payoffs", payoffs}});
  }
  for (const auto& [player, action, step, mixture, gap] : solution.dominance.eliminated) {
    eliminated.push_back(
        {{"player", player}, {"action", action}, {"step", step}, {"by", mixture}, {"gap", gap}});
  }
  return {{"format", 1},
          {"actions", table.actions},
          {"pure_equilibria", as_actions(solution.pure.all, table)},
          {"strict_equilibria", as_actions(solution.pure.strict, table)},
          {"undominated", solution.dominance.undominated},
          {"eliminated", std::move(eliminated)},
          {"equilibria", std::move(equilibria)},
          {"constant_sum", solution.constant_sum},
          {"value", solution.value ? Json(*solution.value) : Json()},
          {"potential", solution.potential},
          {"skipped", solution.skipped}};
}

std::string summary(const Solution& solution, const PayoffTable& table) {
  std::vector<std::size_t> counts;
  counts.reserve(table.actions.size());
  for (const auto& actions : table.actions) counts.push_back(actions.size());
  std::string text = table.title.empty() ? "" : table.title + "\n\n";
  text += line("actions", fmt::format("{}", fmt::join(counts, " x ")));
  if (solution.value)
    text += line("value", fmt::format("{:.10g} to {}", *solution.value, player_name(table, 0)));
  text += line("exact potential", solution.potential ? "yes" : "no");
  text += line("pure equilibria", shown_profiles(solution.pure.all, table));
  text += line("strict equilibria", shown_profiles(solution.pure.strict, table));
  for (std::size_t player = 0; player < counts.size(); ++player) {
    const auto& left = solution.dominance.undominated[player];
    const auto name = [&](std::size_t action) { return table.actions[player][action]; };
    text += line(player == 0 ? "undominated" : "",
                 player_name(table, player) + ": " +
                     (left.size() == counts[player] ? "all" : listed(left, ", ", name)));
  }
  const std::size_t found = solution.equilibria.size();
  for (std::size_t i = 0; i < std::min(found, most_shown); ++i)
    text += shown_equilibrium(solution.equilibria[i], i + 1, table);
  if (found > most_shown) text += fmt::format("\n... {} equilibria in all; --json lists them\n", found);
  if (!solution.skipped.empty()) text += '\n';
  for (const std::string& note : solution.skipped) text += line("skipped", note);
  return text;
}

}  // namespace hedgerow
