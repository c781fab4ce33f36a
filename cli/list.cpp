#include <algorithm>

#include "cli/command.hpp"
#include "framework/output/text_table.hpp"
#include "framework/plan/seating.hpp"
#include "framework/plan/yardsticks.hpp"
#include "framework/sweep/design.hpp"
#include "framework/tournament/contest.hpp"

namespace hedgerow::cli {
namespace {

struct Topic {
  std::string section, name, help;
  Parameters parameters;
};

std::vector<Topic> topics(const Registry& registry) {
  std::vector<Topic> all;
  for (const AgentType& type : registry.agents())
    all.push_back({"agents", type.name, type.help, type.parameters});
  for (const GameType& type : registry.games())
    all.push_back({"games", type.name, type.help, type.parameters});
  all.push_back({"keys", "scenario", "the top level of a scenario", scenario_parameters()});
  all.push_back({"keys", "group", "what every entry of \"agents\" may have", group_parameters()});
  all.push_back({"keys", "feedback", "what agents see", feedback_parameters()});
  all.push_back(
      {"keys", "noise", "noise or shocks that are more than a standard deviation", noise_parameters()});
  all.push_back({"keys", "record", "whose own paths to keep", record_parameters()});
  all.push_back({"keys", "tournament", "the top level of a tournament's scenario", tournament_parameters()});
  all.push_back({"keys", "evolution", "who takes over after a tournament", evolution_parameters()});
  all.push_back({"keys", "sde", "how to integrate the continuous-time limit", sde_parameters()});
  all.push_back(
      {"keys", "thresholds", "when an action is extinct, and play has settled", threshold_parameters()});
  all.push_back(
      {"keys", "sweep", "what \"sweep\" may have beside dotted keys and their values", sweep_parameters()});
  all.push_back({"keys", "range", "evenly spaced values in a sweep", range_parameters()});
  all.push_back({"keys", "precision", "when a sweep's point has replicates enough", precision_parameters()});
  return all;
}

Json topic_json(const Topic& topic) {
  Json parameters = Json::array();
  for (const Parameter& p : topic.parameters) {
    parameters.push_back({{"name", p.name},
                          {"help", p.help},
                          {"accepts", describe(p)},
                          {"required", p.required},
                          {"default", p.fallback.empty() ? Json() : Json::parse(p.fallback)}});
  }
  return {{"name", topic.name}, {"help", topic.help}, {"parameters", parameters}};
}

std::string topic_text(const Topic& topic) {
  std::vector<std::vector<std::string>> rows;
  for (const Parameter& p : topic.parameters) {
    rows.push_back({p.name, p.help});
    rows.push_back({"", describe(p) + (p.required           ? "; required"
                                       : p.fallback.empty() ? ""
                                                            : "; default " + p.fallback)});
  }
  return fmt::format("{}: {}\n\n{}", topic.name, topic.help, text_table(rows));
}

Output overview(const std::vector<Topic>& all) {
  Output output;
  for (const char* section : {"agents", "games", "keys"}) {
    std::vector<std::vector<std::string>> rows;
    for (const Topic& topic : all) {
      if (topic.section != section) continue;
      output.json[section].push_back(topic_json(topic));
      rows.push_back({topic.name, topic.help});
    }
    output.text += fmt::format("{}\n{}\n", section, text_table(rows));
  }
  output.text += "`hedgerow list NAME` shows the keys of one.\n";
  return output;
}

Output perform(const Arguments& arguments, const Options&) {
  const Scenario scenario =
      arguments.own.contains("--scenario") ? arguments.scenario("--scenario") : Scenario{};
  const std::vector<Topic> all = topics(arguments.registry(scenario));
  if (!arguments.own.contains("NAME")) return overview(all);
  const std::string& name = arguments.own.at("NAME");
  const auto found = std::ranges::find(all, name, &Topic::name);
  if (found != all.end()) return {topic_json(*found), topic_text(*found)};
  std::vector<std::string> names(all.size());
  std::ranges::transform(all, names.begin(), &Topic::name);
  throw InputError("there is nothing called '{}'; {}", name, suggest(name, names));
}

}  // namespace

Command list_command() {
  return {.name = "list",
          .help = "Show the agents, games and keys that a scenario can use",
          .example = "hedgerow list exp3",
          .options = {{"NAME", "TEXT", "Show the keys of just this one"},
                      {"--scenario", "FILE", "Also show the types in this scenario's plug-ins"}},
          .studies = false,
          .perform = perform};
}

}  // namespace hedgerow::cli
