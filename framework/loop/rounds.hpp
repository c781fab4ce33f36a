#pragma once

#include "framework/loop/luck.hpp"
#include "framework/loop/progress.hpp"
#include "framework/loop/team.hpp"
#include "framework/measures/recorder.hpp"
#include "framework/measures/summary.hpp"
#include "framework/plan/layout.hpp"

namespace hedgerow {

class Ledger;

/// What all the cohorts of a run share.
struct Run {
  const Plan& plan;
  const Layout& layout;
  Progress& progress;  ///< Counts rounds of cohorts.
  std::span<Path> paths;
  Team* team =
      nullptr;  ///< Plays a cohort's slices side by side; null where cohorts are side by side instead.
  const Luck* luck = nullptr;  ///< Saves drawing, for a run of one cohort. It changes no bits.
  Ledger* ledger = nullptr;    ///< Where a cohort is checkpointed between rounds.
};

/// Plays every round of one cohort. If the run is abandoned, it returns early with nothing.
template <Isa>
Summary play_rounds(const Run& run, const Cohort& cohort);

}  // namespace hedgerow
