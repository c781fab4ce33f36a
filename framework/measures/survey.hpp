#pragma once

#include <vector>

#include "framework/measures/summary.hpp"
#include "framework/plan/plan.hpp"

namespace hedgerow::inline HEDGEROW_ISA {

/// Turns a number, or one an action, for each agent of a cohort into a Reading for each group.
class Survey {
 public:
  Survey(const Plan& plan, const Cohort& cohort, const std::vector<Block>& blocks, bool by_action)
      : plan_(plan), blocks_(blocks), replicates_(cohort.replicates), by_action_(by_action) {}

  /// Makes room. Until then the survey takes no memory, and must not be used.
  void open();
  /// The same, and its readings will also hold the values of the AgentSample.
  void open_with_sample(const Cohort& cohort);
  /// Takes `factor` times a block's values. Blocks may come in any order, and at the same time.
  void take(const Block& block, Rows<const double> values, double factor = 1);

  void read(std::int64_t round, const std::string& name, std::vector<Reading>& readings) const;
  /// The sum over all agents in each replicate.
  std::vector<double> totals() const;

 private:
  int rows(const Block& block) const { return by_action_ ? block.actions : 1; }
  void take_sample(const Block& block, Rows<const double> values, double factor);

  const Plan& plan_;
  const std::vector<Block>& blocks_;
  int replicates_;
  bool by_action_;
  std::vector<std::size_t> first_row_;  ///< By block.
  std::vector<Moments> moments_;        ///< By row.
  struct Kept {
    std::int64_t first_seat, stride, seats;
    std::vector<std::vector<double>> values;  ///< By row, and then as in Reading::Value::sample.
  };
  std::vector<Kept> kept_;    ///< By group. Empty where the cohort has no part in the sample.
  std::vector<double> sums_;  ///< By row and replicate.
};

}  // namespace hedgerow::inline HEDGEROW_ISA
