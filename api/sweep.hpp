#pragma once

#include "api/sweep_point.hpp"

namespace hedgerow {

/// A study at every point of the scenario's "sweep". Call `check` and then `finish`; in between, `Farm` can
/// have the points worked out elsewhere.
class Sweep {
 public:
  /// Lists the points, and takes the storage's folder with whatever points it holds.
  Sweep(const Scenario& scenario, const Registry& registry, StudyOptions own = {},
        const Storage& storage = {});

  /// Checks every point that is still to do. An InputError names the first that is wrong.
  void check(const Registry& registry, const Options& options);
  /// The time and memory that those would take, from timing a few of them for a moment. It saves nothing.
  Output estimate(const Registry& registry, const Options& options);
  /// Works out the points that are still to do. Call it once.
  Output finish(const Registry& registry, const Options& options);

  Store& store() { return *store_; }
  /// Reads the points in the store. Those that failed are tried again, unless `failures_stand`.
  void recall(bool failures_stand);

 private:
  friend class Farm;

  /// A point, or a share of its replicates.
  struct Unit {
    std::size_t point;
    Shard share;
  };

  /// How many shares each of `points` points must be cut into for `takers` to have one each.
  std::int64_t shares(std::size_t points, std::int64_t takers) const;
  /// What this sweep, or its shard, has left to do.
  std::vector<Unit> units() const;
  /// How many points to work on at once.
  unsigned side_by_side(std::size_t units, unsigned threads) const;
  void record(std::size_t point, Json entry, double seconds);
  Output take_output(bool with_files);

  Scenario scenario_;
  StudyOptions own_;
  SweepBase base_;
  Inputs design_inputs_;
  Design design_;
  std::shared_ptr<Store> store_;
  std::vector<Json> entries_;  ///< By point. Null until it is done.
  std::vector<PointCost> costs_;
};

/// The output of a whole sweep, with nothing stored.
Output sweep(const Scenario& scenario, const Registry& registry, const Options& options = {});

}  // namespace hedgerow
