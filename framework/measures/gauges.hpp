#pragma once

#include "framework/measures/passages.hpp"
#include "framework/measures/survey.hpp"

namespace hedgerow::inline HEDGEROW_ISA {

/// The measures that look at tiny shares or at the game's solution. It holds nothing, and looks at nothing,
/// unless one of them was asked for. Different blocks may be passed at the same time.
class Gauges {
 public:
  using Between = Glance::Between;

  Gauges(const Plan& plan, const Layout& layout, const Cohort& cohort, const std::vector<Block>& blocks);

  /// Whether it must see a point of the path, given whether measures are read there.
  bool looks(bool reading) const { return watches_ || (reading && reads_); }
  void look(const Block& block, const Glance& glance);
  /// Adds to what the Tracker has read after `played` rounds.
  void read(std::int64_t played, Summary& summary);

  bool keep(Archive& archive) { return !passages_ || archive(*passages_); }

 private:
  /// Surveys `value(block, pack, lane, action)`.
  void survey(std::int64_t played, const std::string& name, bool by_action, auto value,
              std::vector<Reading>& readings);
  void read_dominated(std::int64_t played, std::vector<Reading>& readings);
  void read_equilibria(std::int64_t played, std::vector<Reading>& readings) const;

  const Plan& plan_;
  const Cohort& cohort_;
  const std::vector<Block>& blocks_;
  const bool watches_, reads_;
  const CohortRows logs_, values_;
  std::optional<Passages> passages_;
};

}  // namespace hedgerow::inline HEDGEROW_ISA
