#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>

#include "framework/contracts/archive.hpp"
#include "framework/store/shard.hpp"
#include "framework/store/stopwatch.hpp"

namespace hedgerow {

class Store;

/// Names some state for an Archive. False if it cannot be saved.
using Keep = std::function<bool(Archive&)>;

/// The bytes of some state; empty if it cannot be saved.
std::string saved(const Keep& keep);
/// False if `bytes` is empty. Throws if they are not what `saved` gave for such state.
bool restored(std::string_view bytes, const Keep& keep);

/// Says when the next checkpoint is due: after the interval that the user gave, or else after 10 seconds and
/// 100 times what the last one cost, whichever is longer.
class Pace {
 public:
  /// `bytes` gives a guess at the cost of the first.
  Pace(std::optional<double> interval, double bytes) : interval_(interval), cost_(bytes / 3e8) {}

  bool due() const { return watch_.seconds() >= interval_.value_or(std::max(10.0, 100 * cost_)); }
  void checkpoint(const std::function<void()>& save);

 private:
  std::optional<double> interval_;
  double cost_;
  Stopwatch watch_;
};

/// Thrown when a shard has saved all its replicates. It has no result of its own.
struct ShardDone : std::exception {};

/// The part of a store in which one study, or one point of a sweep, saves its work.
class Checkpoints {
 public:
  /// `share` says which replicates to play.
  Checkpoints(Store& store, std::string prefix, Shard share = {})
      : store_(store), prefix_(std::move(prefix)), share_(share) {}

  Shard share() const { return share_; }
  /// Where the store is in memory, nothing is ever due.
  Pace pace(double bytes = 0) const;
  /// A study that plays several ensembles, always in the same order, gets a number for each.
  int next_stage() { return stages_++; }

  std::string load(const std::string& name) const;
  /// All or none. Empty bytes stand for a deletion.
  void save(std::map<std::string, std::string> work) const;

 private:
  Store& store_;
  std::string prefix_;
  Shard share_;
  int stages_ = 0;
};

/// Checkpoints some state that several threads change. With null `checkpoints` it only lets them take turns.
class Saver {
 public:
  /// Restores the state, if it was ever saved under this name.
  Saver(Checkpoints* checkpoints, std::string name, Keep keep);

  /// Makes a change, and then saves if that is due.
  void change(const std::function<void()>& make);
  void save();
  /// Saves the last state, unless the work was too short for any checkpoint.
  void finish();

 private:
  Checkpoints* checkpoints_;
  std::string name_;
  Keep keep_;
  std::mutex mutex_;
  std::optional<Pace> pace_;
  bool ever_saved_ = false;
};

}  // namespace hedgerow
