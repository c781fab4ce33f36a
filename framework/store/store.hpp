#pragma once

#include <optional>
#include <set>

#include "framework/input/inputs.hpp"
#include "framework/input/scenario.hpp"
#include "framework/output/files.hpp"
#include "framework/store/database.hpp"
#include "framework/store/folder_lock.hpp"
#include "framework/store/shard.hpp"
#include "framework/store/stopwatch.hpp"

namespace hedgerow {

/// Where a study keeps its work.
struct Storage {
  std::filesystem::path folder{};  ///< Empty to keep it in memory.
  bool replace = false;            ///< Any other study in the folder is deleted, not refused.
  Shard shard{};
  std::optional<double> checkpoint_seconds{};  ///< See Pace for the default.
};

/// One folder's study: which it is, its finished points, and saved work that is not yet a result. Nothing in
/// the folder changes until there is something to keep, so bad input leaves no trace. Any thread may use it.
class Store {
 public:
  static constexpr int format = 1;
  static constexpr const char* file_name = "hedgerow.sqlite";

  struct Point {
    std::string key, values, outcome;  ///< The last two are JSON.
  };
  /// Bytes by name. Empty bytes stand for a deletion.
  using Work = std::map<std::string, std::string>;

  /// Takes the folder for a study. `identity` is all that must be the same to carry one on. An InputError if
  /// the folder has a writer, holds another study, or was made from files that have changed since.
  Store(Storage storage, const Json& identity, const Scenario& scenario);

  const Storage& storage() const { return storage_; }
  bool on_disk() const { return !storage_.folder.empty(); }
  Inputs& inputs() { return inputs_; }

  void each_point(const std::function<void(std::string_view key, std::string_view outcome)>& visit);
  /// `seconds` is how long it took. Quick points wait for each other, until they are worth a commit.
  void add_point(Point point, double seconds);

  /// Empty if there is none.
  std::string work(const std::string& name);
  Work all_work();
  void save_work(const Work& work);
  /// Deletes, with the next commit, all work whose name starts so.
  void forget_work(const std::string& prefix);

  /// Copies the points and work of another folder's store.
  void absorb(const std::filesystem::path& folder);
  void commit();
  /// Marks the study, or its shard, as done, and these files as its own.
  void finish(const std::vector<File>& files);

 private:
  /// Why what the folder holds cannot be carried on. Empty if it can.
  std::string objection(const Json& earlier);
  void adopt(const Json& earlier);
  void clear_folder();
  void write(const Work& work);

  Storage storage_;
  std::optional<FolderLock> lock_;
  Inputs inputs_;
  Json manifest_;
  std::vector<std::string> doomed_;  ///< The files of a study that is being replaced.

  std::mutex mutex_;
  std::optional<Database> database_;
  std::set<std::string> work_names_;
  Work forgotten_;
  std::vector<Point> unsaved_;
  double unsaved_seconds_ = 0, commit_seconds_ = 0;
};

/// What a folder's store says of its study: "identity", "scenario", "file", "shard", "inputs", "files",
/// "version" and "finished". Null where there is none, and an InputError where it cannot be read.
Json read_manifest(const std::filesystem::path& folder);

/// An InputError if a folder has a store, whose results must not be mixed with others.
void require_no_store(const std::filesystem::path& folder);

/// The first dotted key at which two values differ.
std::string first_difference(const Json& a, const Json& b);

}  // namespace hedgerow
