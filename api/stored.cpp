#include "api/stored.hpp"

#include <fmt/ranges.h>

#include "api/sweep.hpp"
#include "framework/store/checkpoints.hpp"

namespace hedgerow {
namespace {

using Folders = std::vector<std::filesystem::path>;

/// A file of payoffs stands as an empty scenario.
bool is_payoff_file(const Scenario& scenario) { return scenario.json == Json::object(); }

Json identity_of(std::string_view name, const Scenario& scenario, StudyOptions own) {
  own.erase("--nfg");
  Json identity{{"study", name}, {"scenario", scenario.json}, {"options", own}};
  if (is_payoff_file(scenario)) identity["file"] = scenario.file.filename();
  return identity;
}

Output perform_in(const std::shared_ptr<Store>& store, std::string_view name, const Scenario& scenario,
                  const Registry& registry, Options options, const StudyOptions& own) {
  const Inputs::Watch watch(store->inputs());
  Checkpoints checkpoints(*store, "", store->storage().shard);
  options.checkpoints = &checkpoints;
  note_named_inputs(scenario);
  try {
    Output output = study(name).perform(scenario, registry, options, own);
    output.store = store;
    return output;
  } catch (const ShardDone&) {
    return finish_shard(*store);
  }
}

/// How `other` is foreign to the study of `first`. Empty if it is not.
std::string foreignness(const Json& first, const Json& other) {
  for (const char* part : {"identity", "scenario"}) {
    if (other.at(part) != first[part]) return "it differs in " + first_difference(first[part], other[part]);
  }
  if (Shard::parse(other.at("shard")).count != Shard::parse(first["shard"]).count)
    return fmt::format("it is shard {}", other["shard"].get<std::string>());
  return "";
}

/// The manifest that most shards agree with, so that a foreign one is not taken for the study by coming
/// first.
const Json& majority(const std::vector<Json>& manifests) {
  std::map<std::tuple<Json, Json, std::int64_t>, int> votes;
  const Json* best = &manifests.front();
  for (int most = 0; const Json& manifest : manifests) {
    const int own =
        ++votes[{manifest.at("identity"), manifest.at("scenario"), Shard::parse(manifest.at("shard")).count}];
    if (own > most) best = &manifest;
    most = std::max(most, own);
  }
  return *best;
}

std::string missing_text(const std::map<std::int64_t, std::string>& found, std::int64_t count) {
  constexpr std::size_t most_named = 50;
  std::vector<std::string> names;
  for (std::int64_t index = 0; index < count && names.size() < most_named; ++index) {
    if (!found.contains(index))
      names.push_back(index == 0 ? fmt::format("0/{0} (the same as {0}/{0})", count)
                                 : Shard{index, count}.name());
  }
  const std::size_t more = count - found.size() - names.size();
  return fmt::format("missing shard{} {}{}", names.size() > 1 ? "s" : "", fmt::join(names, ", "),
                     more > 0 ? fmt::format(" and {} more", more) : "");
}

/// The manifest of the whole study, with the inputs of all its shards.
Json check_shards(const Folders& folders) {
  std::vector<Json> manifests;
  for (const auto& folder : folders) {
    if (manifests.emplace_back(read_manifest(folder)).is_null())
      throw InputError(
          "'{}' holds no shard; name the folders that --shard I/N --out wrote, and run again any that "
          "stopped early",
          folder.string());
  }
  Json whole = majority(manifests);
  std::vector<std::string> faults;
  std::map<std::int64_t, std::string> found;
  for (std::size_t i = 0; i < folders.size(); ++i) {
    const Json& own = manifests[i];
    const std::string folder = folders[i];
    const Shard shard = Shard::parse(own["shard"]);
    std::string foreign = foreignness(whole, own);
    if (own.at("version") != HEDGEROW_VERSION) foreign = "another version of hedgerow made it";
    for (const auto& [name, digest] : own.at("inputs").items()) {
      if (foreign.empty() && whole["inputs"].emplace(name, digest).first.value() != digest)
        foreign = fmt::format("its input '{}' differs", name);
    }
    if (!foreign.empty()) {
      faults.push_back(fmt::format("'{}' is foreign: {}", folder, foreign));
    } else if (!found.emplace(shard.index, folder).second) {
      faults.push_back(
          fmt::format("'{}' repeats shard {} of '{}'", folder, shard.name(), found[shard.index]));
    } else if (own.at("finished") != true) {
      faults.push_back(fmt::format("shard {} in '{}' is not finished", shard.name(), folder));
    }
  }
  const std::int64_t count = Shard::parse(whole["shard"]).count;
  if (std::ssize(found) < count) faults.push_back(missing_text(found, count));
  if (!faults.empty())
    throw InputError("cannot merge: {}; give each shard of one study once, after it has finished",
                     fmt::join(faults, "; "));
  return whole;
}

}  // namespace

Output finish_shard(Store& store) {
  store.finish({});
  const Shard shard = store.storage().shard;
  return {.json = {{"format", 1}, {"shard", shard.index}, {"shards", shard.count}},
          .text = fmt::format("shard {} is done; `hedgerow merge` puts the shards' folders together\n",
                              shard.name()),
          .is_result = false};
}

Output perform_stored(std::string_view name, const Scenario& scenario, const Registry& registry,
                      Options options, const StudyOptions& own, const Storage& storage) {
  if (!storage.shard.whole() && storage.folder.empty())
    throw InputError("a shard needs a folder of its own; add --out DIR");
  if (name == "sweep") {
    Sweep sweep(scenario, registry, own, storage);
    sweep.check(registry, options);
    return sweep.finish(registry, options);
  }
  if (storage.folder.empty()) return study(name).perform(scenario, registry, options, own);
  if (!storage.shard.whole() && !splits_by_replicates(name))
    throw InputError("only run, sde and sweep can be split into shards");
  const auto store = std::make_shared<Store>(storage, identity_of(name, scenario, own), scenario);
  return perform_in(store, name, scenario, registry, std::move(options), own);
}

Output merge(const Folders& shards, const Registries& registries, const Options& options,
             const Storage& storage, const std::filesystem::path& inputs) {
  if (shards.empty()) throw InputError("name the shards' folders");
  const Json whole = check_shards(shards);
  for (const auto& shard : shards) {
    if (std::error_code absent; equivalent(shard, storage.folder, absent))
      throw InputError("'{}' is one of the shards; give --out a folder of its own", shard.string());
  }
  Scenario scenario{whole["scenario"], whole.at("file").get<std::string>()};
  if (!inputs.empty()) scenario.file = inputs / scenario.file.filename();
  if (const std::string changed = Inputs(scenario.file.parent_path()).add_all(whole["inputs"]);
      !changed.empty()) {
    throw InputError(
        "the shards' input '{}' has changed, or is not in '{}'; restore it, or say where the scenario's "
        "folder is now with --inputs DIR",
        changed, scenario.file.parent_path().string());
  }
  const std::string name = whole["identity"].at("study");
  const StudyOptions own = whole["identity"].at("options");
  const Registry registry = registries(scenario);
  const auto fill = [&](Store& store) {
    store.inputs().add_all(whole["inputs"]);
    for (const auto& shard : shards) store.absorb(shard);
  };
  if (name == "sweep") {
    Sweep sweep(scenario, registry, own, storage);
    fill(sweep.store());
    sweep.recall(true);
    return sweep.finish(registry, options);
  }
  const auto store = std::make_shared<Store>(storage, identity_of(name, scenario, own), scenario);
  fill(*store);
  return perform_in(store, name, scenario, registry, options, own);
}

void note_named_inputs(const Scenario& scenario) {
  if (is_payoff_file(scenario)) note_input(scenario.file);
  if (!scenario.json.contains("plugins")) return;
  for (const Json& file : scenario.json["plugins"]) {
    if (file.is_string()) note_input(scenario.file.parent_path() / file.get<std::string>());
  }
}

}  // namespace hedgerow
