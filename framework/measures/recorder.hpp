#pragma once

#include <span>
#include <vector>

#include "framework/plan/plan.hpp"

namespace hedgerow {

/// One agent's own history in one replicate, at rounds 0, every, 2 every, ...
struct Path {
  std::int64_t replicate = 0, agent = 0;
  int group = 0;
  std::int64_t every = 1;
  std::vector<double> strategies;  ///< [step][action], as offered: exploration included.
  std::vector<int> actions;
  std::vector<double> payoffs;
};

/// The paths that a plan records, still blank, by replicate and then agent. An InputError if they would not
/// fit in memory.
std::vector<Path> blank_paths(const Plan& plan);

/// Fills in the paths of one cohort.
class Recorder {
 public:
  Recorder(std::span<Path> paths, const Cohort& cohort, const std::vector<Block>& blocks);

  explicit operator bool() const { return !places_.empty(); }
  void add(const Block& block, std::int64_t round, const Play& play, Rows<const double> payoff) const;

 private:
  struct Place {
    Path* path;
    int pack, lane;
  };
  std::vector<std::vector<Place>> places_;  ///< By block.
};

}  // namespace hedgerow
