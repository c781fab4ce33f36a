#include "framework/store/store.hpp"

#include <algorithm>

namespace hedgerow {
namespace {

/// SQLite's limit for one value is 1 GB.
constexpr std::size_t piece_bytes = std::size_t{64} << 20;

void create_tables(Database& database) {
  database.run("CREATE TABLE IF NOT EXISTS manifest (id INTEGER PRIMARY KEY, json TEXT NOT NULL)");
  database.run(
      "CREATE TABLE IF NOT EXISTS points (key TEXT PRIMARY KEY, point TEXT NOT NULL, outcome TEXT NOT NULL)");
  database.run(
      "CREATE TABLE IF NOT EXISTS work (name TEXT, piece INTEGER, bytes BLOB NOT NULL, PRIMARY KEY (name, "
      "piece))");
  database.run(fmt::format("PRAGMA user_version = {}", Store::format));
}

void put_point(Database& database, std::string_view key, std::string_view values, std::string_view outcome) {
  database.run("INSERT OR REPLACE INTO points VALUES (?, ?, ?)", {{key}, {values}, {outcome}});
}

void put_work(Database& database, std::string_view name, std::string_view bytes) {
  database.run("DELETE FROM work WHERE name = ?", {{name}});
  for (std::size_t piece = 0; piece * piece_bytes < bytes.size(); ++piece) {
    database.run("INSERT INTO work VALUES (?, ?, ?)",
                 {{name}, {std::to_string(piece)}, {bytes.substr(piece * piece_bytes, piece_bytes), true}});
  }
}

Store::Work read_work(Database& database) {
  Store::Work work;
  database.run("SELECT name, bytes FROM work ORDER BY name, piece", {},
               [&](Database::Row row) { work[std::string(row[0])] += row[1]; });
  return work;
}

}  // namespace

std::string first_difference(const Json& a, const Json& b) {
  std::string key = Json::diff(a, b).at(0).at("path");
  std::ranges::replace(key, '/', '.');
  key.erase(0, 1);
  return key.ends_with(".-") ? key.substr(0, key.size() - 2) : key;
}

Json read_manifest(const std::filesystem::path& folder) {
  const std::filesystem::path file = folder / Store::file_name;
  if (!exists(file)) return nullptr;
  const char* const remedy = "choose another folder";
  try {
    Database database(file);
    if (database.text("SELECT count(*) FROM sqlite_master") == "0") return nullptr;
    if (const std::string found = database.text("PRAGMA user_version");
        found != std::to_string(Store::format)) {
      throw InputError(
          "{}: it has format {}, and this hedgerow reads format {}; use the hedgerow that wrote it, or {}",
          file.string(), found, Store::format, remedy);
    }
    return Json::parse(database.text("SELECT json FROM manifest"));
  } catch (const StoreError& error) {
    throw InputError("{}; restore it from a copy, or {}", error.what(), remedy);
  } catch (const Json::exception&) {
    throw InputError("{}: it is damaged; restore it from a copy, or {}", file.string(), remedy);
  }
}

void require_no_store(const std::filesystem::path& folder) {
  if (exists(folder / Store::file_name))
    throw InputError("the folder '{}' holds another study; choose another", folder.string());
}

Store::Store(Storage storage, const Json& identity, const Scenario& scenario)
    : storage_(std::move(storage)), inputs_(scenario.file.parent_path()) {
  if (!on_disk()) return;
  prepare_folder(storage_.folder);
  lock_.emplace(storage_.folder);
  // Through text, as the stored one has been.
  manifest_ = Json::parse(json_text({{"identity", identity},
                                     {"scenario", scenario.json},
                                     {"file", absolute(scenario.file.empty() ? "scenario" : scenario.file)},
                                     {"shard", storage_.shard.name()},
                                     {"version", HEDGEROW_VERSION},
                                     {"files", Json::array()},
                                     {"finished", false}}));
  const Json earlier = read_manifest(storage_.folder);
  if (earlier.is_null() && !exists(storage_.folder / "result.json")) return;
  const std::string why = objection(earlier);
  if (why.empty()) {
    adopt(earlier);
  } else if (storage_.replace) {
    if (!earlier.is_null()) doomed_ = earlier.at("files");
    doomed_.insert(doomed_.end(), {"result.json", "report.html", file_name});
  } else {
    throw InputError(
        "the folder '{}' holds {}; choose another --out, or add --replace to delete what it holds",
        storage_.folder.string(), why);
  }
}

std::string Store::objection(const Json& earlier) {
  if (earlier.is_null()) return "the results of an unknown study";
  const Json &theirs = earlier.at("identity"), &ours = manifest_["identity"];
  if (theirs.at("study") != ours["study"])
    return fmt::format("another study, made by `hedgerow {}`", theirs["study"].get<std::string>());
  if (theirs != ours)
    return fmt::format("another study, which differs in {}", first_difference(theirs, ours));
  if (earlier.at("shard") != manifest_["shard"]) {
    return earlier["shard"] == Shard{}.name()
               ? "the whole of this study, not a shard"
               : "shard " + earlier["shard"].get<std::string>() + " of this study";
  }
  const std::string changed = Inputs(inputs_.folder()).add_all(earlier.at("inputs"));
  return changed.empty() ? "" : fmt::format("a study whose input '{}' has changed or is missing", changed);
}

void Store::adopt(const Json& earlier) {
  manifest_["files"] = earlier.at("files");
  inputs_.add_all(earlier.at("inputs"));
  database_.emplace(storage_.folder / file_name);
  database_->run("SELECT name FROM work", {}, [&](Database::Row row) { work_names_.emplace(row[0]); });
  // Work is saved as it lay in memory, which another version may lay out differently.
  if (earlier.at("version") != manifest_["version"]) forget_work("");
}

void Store::clear_folder() {
  for (const std::string& name : doomed_) {
    const std::filesystem::path file = storage_.folder / std::filesystem::path(name).filename();
    if (is_regular_file(file)) remove(file);
  }
  doomed_.clear();
}

void Store::write(const Work& work) {
  const Stopwatch watch;
  const bool fresh = !database_;
  if (fresh) clear_folder();
  if (fresh) database_.emplace(on_disk() ? storage_.folder / file_name : "");
  manifest_["inputs"] = inputs_.digests();
  try {
    database_->transaction([&] {
      if (fresh) create_tables(*database_);
      database_->run("INSERT OR REPLACE INTO manifest VALUES (1, ?)", {{json_text(manifest_)}});
      for (const auto& [key, values, outcome] : unsaved_) put_point(*database_, key, values, outcome);
      for (const Work* changes : {&std::as_const(forgotten_), &work}) {
        for (const auto& [name, bytes] : *changes) put_work(*database_, name, bytes);
      }
    });
  } catch (...) {
    if (fresh) database_.reset();
    throw;
  }
  for (const auto& [name, bytes] : work)
    bytes.empty() ? void(work_names_.erase(name)) : void(work_names_.insert(name));
  unsaved_.clear();
  forgotten_.clear();
  unsaved_seconds_ = 0;
  commit_seconds_ = work.empty() ? watch.seconds() : commit_seconds_;
}

void Store::each_point(const std::function<void(std::string_view, std::string_view)>& visit) {
  const std::scoped_lock lock(mutex_);
  if (database_)
    database_->run("SELECT key, outcome FROM points", {}, [&](Database::Row row) { visit(row[0], row[1]); });
}

void Store::add_point(Point point, double seconds) {
  const std::scoped_lock lock(mutex_);
  unsaved_.push_back(std::move(point));
  unsaved_seconds_ += seconds;
  // A kill loses at most this much finished work.
  if (unsaved_seconds_ >= std::clamp(50 * commit_seconds_, 0.02, 1.0)) write({});
}

std::string Store::work(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  if (!database_ || !work_names_.contains(name)) return "";
  return database_->text("SELECT bytes FROM work WHERE name = ? ORDER BY piece", {{name}});
}

Store::Work Store::all_work() {
  const std::scoped_lock lock(mutex_);
  return database_ ? read_work(*database_) : Work{};
}

void Store::save_work(const Work& work) {
  const std::scoped_lock lock(mutex_);
  write(work);
}

void Store::forget_work(const std::string& prefix) {
  const std::scoped_lock lock(mutex_);
  for (auto name = work_names_.lower_bound(prefix); name != work_names_.end() && name->starts_with(prefix);)
    forgotten_[work_names_.extract(name++).value()];
}

void Store::absorb(const std::filesystem::path& folder) {
  Database other(folder / file_name);
  const std::scoped_lock lock(mutex_);
  other.run("SELECT key, point, outcome FROM points", {}, [&](Database::Row row) {
    unsaved_.push_back({std::string(row[0]), std::string(row[1]), std::string(row[2])});
  });
  write(read_work(other));
}

void Store::commit() {
  const std::scoped_lock lock(mutex_);
  if (!unsaved_.empty() || !forgotten_.empty()) write({});
}

void Store::finish(const std::vector<File>& files) {
  if (!on_disk()) return;
  const std::scoped_lock lock(mutex_);
  std::set<std::string> names = manifest_["files"];
  for (const File& file : files) names.insert(file.name);
  manifest_.update({{"files", names}, {"finished", true}});
  write({});
}

}  // namespace hedgerow
