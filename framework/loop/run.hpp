#pragma once

#include <functional>

#include "framework/input/scenario.hpp"
#include "framework/output/result.hpp"
#include "framework/plan/registry.hpp"

namespace hedgerow {

class Checkpoints;

/// How to carry out a study. None of this changes a number in its result.
struct Options {
  unsigned threads = 0;  ///< 0 for every core.
  bool series = false;   ///< Also keep thinned time series.
  /// Called often, from any thread but one at a time, with the share that is done. Throw to stop the run.
  std::function<void(double)> progress{};
  Checkpoints* checkpoints = nullptr;  ///< Where long work is saved as it goes, and taken up again.
};

/// Plays a scenario's rounds. Bad input is an InputError, thrown before any work starts.
Result run(const Scenario& scenario, const Registry& registry, const Options& options = {});

// The two halves of that, for other studies.

Summary play_plan(const Plan& plan, const Options& options, std::span<Path> paths = {});
Result run_result(Json filled, const Plan& plan, const Summary& summary, std::vector<Path> paths);

}  // namespace hedgerow
