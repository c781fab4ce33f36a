#include "api/farm.hpp"

#include <boost/algorithm/string/erase.hpp>

#include "framework/loop/ledger.hpp"
#include "framework/sweep/table.hpp"

namespace hedgerow {
namespace {

constexpr double task_seconds = 0.2;
/// Tasks for each worker, so that all finish at about the same time.
constexpr std::int64_t tasks_each = 4;

std::string packed(const Json& json) {
  std::string bytes;
  Json::to_cbor(json, bytes);
  return bytes;
}

/// Rewrites every text in `json`.
void rewrite(Json& json, const std::function<void(std::string&)>& change) {
  if (json.is_string()) change(json.get_ref<std::string&>());
  if (!json.is_structured()) return;
  for (Json& item : json) rewrite(item, change);
}

/// Puts each input at its absolute path, but below `root`.
void unpack(const Json& parcel, const std::filesystem::path& root) {
  const std::filesystem::path folder =
      std::filesystem::path(parcel.at("file").get<std::string>()).parent_path();
  create_directories(root / folder.relative_path());
  for (const Json& input : parcel.at("inputs")) {
    const std::filesystem::path file =
        root / (folder / input.at("name").get<std::string>()).lexically_normal().relative_path();
    create_directories(input.contains("bytes") ? file.parent_path() : file);
    if (!input.contains("bytes")) continue;
    write_files(file.parent_path(), {{file.filename(), input["bytes"]}});
    if (input.at("runs"))
      permissions(file, std::filesystem::perms::owner_exec, std::filesystem::perm_options::add);
  }
}

}  // namespace

Farm::Farm(Sweep& sweep, std::int64_t workers) : sweep_(sweep), workers_(std::max<std::int64_t>(workers, 1)) {
  const std::vector<Sweep::Unit> left = sweep.units();
  const std::int64_t wanted = sweep.shares(left.size(), tasks_each * workers_);
  for (const Sweep::Unit& unit : left) {
    const std::int64_t count = std::min({wanted, sweep.costs_[unit.point].cohorts, Ledger::most_parts});
    const std::string key = sweep.design_.points[unit.point].key();
    for (Shard share{0, count}; share.index < count; ++share.index) {
      if (share.whole() || sweep.store().work(key + " answered " + share.name()).empty())
        waiting_.push_back({unit.point, share});
    }
  }
}

std::string Farm::parcel() const {
  const Scenario& base = sweep_.base_.scenario;
  Json parcel{{"version", HEDGEROW_VERSION},
              {"scenario", base.json},
              {"file", absolute(base.file.empty() ? "scenario" : base.file).lexically_normal()},
              {"options", sweep_.own_},
              {"inputs", Json::array()}};
  parcel["scenario"]["sweep"] = sweep_.base_.settings;
  const Inputs& inputs = sweep_.store().inputs();
  for (const auto& entry : inputs.digests()) {
    const std::filesystem::path file = inputs.folder() / entry.first;
    Json& input = parcel["inputs"].emplace_back(Json{{"name", entry.first}});
    if (is_directory(file)) continue;
    input["bytes"] = file_bytes(file);
    input["runs"] =
        (status(file).permissions() & std::filesystem::perms::owner_exec) != std::filesystem::perms::none;
  }
  return packed(parcel);
}

std::optional<std::string> Farm::next_task() {
  if (waiting_.empty()) return std::nullopt;
  // Batches at most double, so that a few quick points do not make a huge one of slow ones.
  const double quick = seconds_ > 0 ? std::min(task_seconds * answered_ / seconds_, answered_) : 1;
  const double fair = static_cast<double>(waiting_.size()) / static_cast<double>(2 * workers_);
  Json task = Json::array();
  do {
    const auto [index, share] = waiting_.front();
    const SweepPoint& point = sweep_.design_.points[index];
    task.push_back(
        {{"point", index}, {"values", point.values}, {"repeat", point.repeat}, {"share", share.name()}});
    waiting_.pop_front();
  } while (static_cast<double>(task.size()) + 1 <= std::min(quick, fair));
  return packed(task);
}

void Farm::accept(std::string_view answer) {
  Json units = Json::from_cbor(answer);
  answered_ /= 2;
  seconds_ /= 2;
  for (Json& unit : units) {
    ++answered_;
    seconds_ += unit.at("seconds").get<double>();
    const std::size_t point = unit.at("point");
    if (!unit.at("entry").is_null()) {
      sweep_.record(point, std::move(unit["entry"]), unit["seconds"]);
      continue;
    }
    Store::Work work = unit.at("work");
    work[sweep_.design_.points.at(point).key() + " answered " + unit.at("share").get<std::string>()] = "yes";
    sweep_.store().save_work(work);
  }
}

void Farm::give_up(std::string_view task, const std::string& reason) {
  for (const Json& unit : Json::from_cbor(task)) {
    const std::size_t point = unit.at("point");
    sweep_.record(point, failed_point(sweep_.base_, sweep_.design_.points.at(point), reason), 1);
  }
}

std::string perform_task(std::string_view parcel, std::string_view task, const std::filesystem::path& folder,
                         const Registries& registries, const Options& options) {
  Json contents = Json::from_cbor(parcel), units = Json::from_cbor(task);
  if (contents.at("version") != HEDGEROW_VERSION) {
    throw InputError("a worker has hedgerow {}, and the sweep began with {}; install the same on all",
                     HEDGEROW_VERSION, contents["version"].get<std::string>());
  }
  const std::string root = absolute(folder);
  unpack(contents, root);
  const auto relocate = [&](std::string& text) {
    std::error_code ignored;
    if (text.size() > 1 && text.starts_with('/') && std::filesystem::exists(root + text, ignored))
      text = root + text;
  };
  rewrite(contents.at("scenario"), relocate);
  const Scenario scenario{contents["scenario"], root + contents.at("file").get<std::string>()};
  const Registry registry = registries(scenario);
  SweepBase base(scenario);
  if (!contents["inputs"].empty()) base.relocate = [&](Json& json) { rewrite(json, relocate); };
  for (Json& unit : units) {
    const Stopwatch watch;
    Store store({}, {}, scenario);
    const SweepPoint point{unit.at("values"), unit.at("repeat")};
    unit["entry"] = perform_point(base, point, registry, options, contents.at("options"), store,
                                  Shard::parse(unit.at("share")));
    if (!contents["inputs"].empty())
      rewrite(unit["entry"], [&](std::string& text) { boost::erase_all(text, root); });
    unit["work"] = store.all_work();
    unit["seconds"] = watch.seconds();
  }
  return packed(units);
}

}  // namespace hedgerow
