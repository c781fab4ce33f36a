#include "framework/tournament/entrants.hpp"

#include <fmt/ranges.h>
#include <boost/algorithm/string/predicate.hpp>

#include <algorithm>
#include <set>

#include "framework/external/submission.hpp"
#include "framework/input/inputs.hpp"
#include "framework/input/scenario.hpp"
#include "framework/plan/seating.hpp"

namespace hedgerow {
namespace {

/// The keys of the entrant that a file in a folder of submissions stands for. Null if it is not one.
Json read_submission(const std::filesystem::path& file) {
  if (!boost::iequals(file.extension().string(), ".json")) {
    // Code that a JSON file of the same name describes, or that others import, is no entrant itself.
    const bool serves_another = file.filename().string().starts_with('_') ||
                                exists(std::filesystem::path(file).replace_extension(".json"));
    return serves_another ? Json() : program_keys(file.filename(), file.parent_path());
  }
  Json keys = Scenario::load(file).json;
  expand_type(keys);
  if (!keys.is_object())
    throw InputError(R"({}: a submission is one agent, such as {{"type": "hedge"}})", file.string());
  return keys;
}

void add_folder(const Node& folder, std::vector<Entrant>& entrants) {
  std::error_code problem;
  const std::filesystem::directory_iterator listing(folder.file(), problem);
  if (problem) folder.fail("cannot read the folder {}: {}", folder.file().string(), problem.message());
  note_input(folder.file());
  const std::size_t before = entrants.size();
  for (const std::filesystem::path& file : std::set<std::filesystem::path>(begin(listing), end(listing))) {
    if (file.filename().string().starts_with('.') || !is_regular_file(file)) continue;
    note_input(file);
    const auto json = std::make_shared<Json>(read_submission(file));
    if (json->is_null()) continue;
    const Node keys(*json, file.parent_path(), file.string());
    if (!keys["name"].given()) (*json)["name"] = file.stem().string();
    if (keys["count"].given() && keys["count"].whole() != 1)
      keys["count"].fail("a submission is one entrant; remove this");
    entrants.push_back({"", keys, json});
  }
  if (entrants.size() == before)
    folder.fail("there are no submissions in {}; put a JSON file, a script or a plug-in there for each",
                folder.file().string());
}

std::string given_name(const Entrant& entrant) {
  return entrant.keys[entrant.keys["name"].given() ? "name" : "type"].text();
}

/// Its name and, where others have that too, the short keys in which it differs from them.
std::string telling_name(const Entrant& entrant, const std::vector<Entrant>& all) {
  const std::string name = given_name(entrant);
  std::vector<std::string> differences;
  for (const auto& item : entrant.keys.json().items()) {
    const bool differs = std::ranges::any_of(all, [&](const Entrant& other) {
      return given_name(other) == name && other.keys[item.key()].json() != item.value();
    });
    if (!differs || item.key() == "name" || item.key() == "count") continue;
    const std::string value =
        item.value().is_string() ? item.value().get<std::string>() : item.value().dump();
    if (value.size() <= 24) differences.push_back(item.key() + '=' + value);
  }
  return differences.empty() ? name : fmt::format("{} ({})", name, fmt::join(differences, ", "));
}

void number_namesakes(std::vector<Entrant>& entrants) {
  std::multiset<std::string> taken;
  for (const Entrant& entrant : entrants) taken.insert(entrant.name);
  const std::multiset<std::string> given = taken;
  for (Entrant& entrant : entrants) {
    if (given.count(entrant.name) == 1) continue;
    const std::string name = entrant.name;
    for (int copy = 1; taken.contains(entrant.name); ++copy) entrant.name = fmt::format("{} #{}", name, copy);
    taken.insert(entrant.name);
  }
}

}  // namespace

std::vector<Entrant> read_entrants(const Node& list, const Registry& registry) {
  if (list.is(Kind::text)) list.json() = Json::array({{{"folder", list.text()}}});
  const auto check_size = [&](std::size_t size) {
    if (size > max_entrants) list.fail("there are more than the limit of {} entrants", max_entrants);
  };
  std::vector<Entrant> written;
  for (const Node& item : list.items()) {
    expand_type(item.json());
    if (item["folder"].given() && !item["type"].given()) {
      item.declare({{"folder", Kind::text}});
      add_folder(item["folder"], written);
    } else {
      written.push_back({"", item});
    }
  }
  if (written.empty()) list.fail("the list is empty; see `hedgerow list` for the types of agent");
  check_size(written.size());
  for (const Entrant& entrant : written) registry.agent(entrant.keys["type"]);
  for (Entrant& entrant : written) entrant.name = telling_name(entrant, written);

  std::vector<Entrant> entrants;
  for (const Entrant& entrant : written) {
    const Node& keys = entrant.keys;
    keys.declare(group_parameters() + registry.agent(keys["type"]).parameters);
    keys.json()["name"] = entrant.name;
    check_size(entrants.size() + keys["count"].whole());
    entrants.insert(entrants.end(), keys["count"].whole(), entrant);
  }
  number_namesakes(entrants);
  return entrants;
}

}  // namespace hedgerow
