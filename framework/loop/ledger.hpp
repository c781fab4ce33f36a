#pragma once

#include <mutex>
#include <set>

#include "framework/measures/recorder.hpp"
#include "framework/measures/summary.hpp"
#include "framework/plan/layout.hpp"
#include "framework/store/checkpoints.hpp"

namespace hedgerow {

/// Adds up the cohorts of an ensemble, and checkpoints the sum. Consecutive cohorts form a part, of which
/// there are at most `most_parts`. Cohorts are merged in order into their part, and parts in order into the
/// total, so a shard need keep only its parts for the total to have the same bits.
class Ledger {
 public:
  static constexpr std::int64_t most_parts = 1024;

  /// Carries on from the last checkpoint, if there is one. `checkpoints` may be null.
  Ledger(const Plan& plan, const Layout& layout, std::span<Path> paths, Checkpoints* checkpoints);

  /// The cohorts before this one were added up before the checkpoint.
  std::int64_t first() const { return first_; }
  /// How many are left to play.
  std::int64_t needed() const;
  /// Whether a cohort is to be played here, and not left to another shard or taken from one.
  bool needs(std::int64_t cohort) const;
  /// Once for each cohort from `first()` on, in any order and from any thread. `summary` is empty where the
  /// cohort was not needed.
  void add(std::int64_t cohort, Summary summary);
  /// Throws ShardDone for a shard.
  Summary total() &&;

 private:
  friend class Bookmark;

  bool keep(Archive& archive);
  bool keep_part(Archive& archive, std::int64_t part);
  void close_part(std::int64_t part);
  void save();
  std::string name(std::string_view kind, std::int64_t index) const;
  /// The recorded paths of the cohorts from `begin` to `end` - 1.
  std::span<Path> paths_of(std::int64_t begin, std::int64_t end) const;

  const Plan& plan_;
  const Layout& layout_;
  const std::span<Path> paths_;
  Checkpoints* const checkpoints_;
  const Shard share_;
  const int stage_;
  const std::int64_t part_size_;
  std::int64_t first_ = 0;
  std::map<std::int64_t, std::string> given_parts_;  ///< Those that shards have played.

  std::mutex mutex_;
  std::int64_t merged_ = 0;
  Summary total_, part_;
  std::map<std::int64_t, Summary> waiting_;
  std::optional<Pace> pace_;
  bool ever_saved_ = false;
  std::map<std::string, std::string> unsaved_parts_;
  std::set<std::int64_t> midway_;  ///< The cohorts that have a checkpoint of their own.
};

/// Checkpoints one cohort between two rounds.
class Bookmark {
 public:
  /// It does nothing where `ledger` is null or has no checkpoints. `keep` names the cohort's state, beside
  /// its `summary` so far and its recorded paths.
  Bookmark(Ledger* ledger, const Cohort& cohort, Summary& summary, Keep keep);

  /// Restores the state, or returns false if it was never saved.
  bool resume();
  /// Saves it if that is due and possible.
  void offer();

 private:
  bool keep(Archive& archive);

  Ledger* ledger_;
  std::int64_t index_ = 0;
  Summary& summary_;
  Keep keep_;
  std::optional<Pace> pace_;  ///< Empty once it is known that the state cannot be saved.
};

}  // namespace hedgerow
