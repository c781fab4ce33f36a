#pragma once

// One point of a sweep, wherever it is worked out.

#include "api/stored.hpp"
#include "framework/sweep/design.hpp"

namespace hedgerow {

/// What a point will take.
struct PointCost {
  double work = 1;   ///< In agent-rounds, to compare points by.
  double bytes = 0;  ///< Of memory, for each thread.
  std::int64_t cohorts = 1;
};

/// Checks a point without doing its work. An InputError does not name the scenario's file.
PointCost check_point(const SweepBase& base, const SweepPoint& point, const Registry& registry,
                      unsigned threads);

/// A point's entry in result.json: "values", "result", and "error" if it failed or "precise" where a
/// precision was asked for. Null for a `share` of its replicates, which is left in the store as work.
/// Whatever `options.progress` throws, and a StoreError, stop it; any other failure is its outcome.
Json perform_point(const SweepBase& base, const SweepPoint& point, const Registry& registry, Options options,
                   const StudyOptions& own, Store& store, Shard share = {});

/// The entry of a point that failed.
Json failed_point(const SweepBase& base, const SweepPoint& point, std::string reason);

/// The names of the links of a scenario's network.
std::vector<std::string> link_names(const Scenario& scenario, const Registry& registry);

}  // namespace hedgerow
