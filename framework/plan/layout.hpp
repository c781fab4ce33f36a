#pragma once

#include <span>
#include <vector>

#include "framework/plan/plan.hpp"

namespace hedgerow {

/// How a plan's agents are cut into cohorts, slices and blocks. It depends on the scenario alone, never on
/// the machine, because it fixes the order of every sum.
class Layout {
 public:
  /// An InputError if one cohort would not fit in memory.
  explicit Layout(const Plan& plan);

  std::int64_t cohorts() const { return (plan_.replicates + cohort_size() - 1) / cohort_size(); }
  Cohort cohort(std::int64_t index) const;
  /// In seat order, and so by slice.
  std::vector<Block> blocks(const Cohort& cohort) const;

  std::int64_t packs(const Squad& squad) const {
    return crowd_ ? (squad.count + pack_width - 1) / pack_width : squad.count;
  }
  int block_packs(const Squad& squad) const;
  /// The most rows, over all its packs, that a block has with a row an action.
  int block_rows() const;

  /// Whether a squad's strategies, and the chances of its actions, are kept until the next round.
  bool keeps_strategy(const Squad& squad) const;
  static bool keeps_chance(const Squad& squad) {
    return squad.learner->needs.own_action && !squad.learner->picks_action;
  }

  /// About how much memory one cohort takes.
  double cohort_bytes() const;

 private:
  int cohort_size() const { return crowd_ ? 1 : pack_width; }

  const Plan& plan_;
  Wants wants_;
  bool crowd_;
  std::vector<Block> blocks_;
};

}  // namespace hedgerow
