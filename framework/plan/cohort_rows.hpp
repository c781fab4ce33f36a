#pragma once

#include "framework/plan/layout.hpp"

namespace hedgerow {

/// A number for each action of each agent in a cohort. It starts as zeros.
class CohortRows {
 public:
  /// Unless `wanted`, it takes no memory and its rows are null.
  CohortRows(const Plan& plan, const Layout& layout, bool wanted = true) {
    for (const Squad& squad : plan.squads)
      by_squad_.emplace_back(layout.packs(squad), wanted ? squad.actions : 0);
  }

  Rows<double> operator()(const Block& block) const {
    return by_squad_[block.squad].rows().from_pack(block.first_pack);
  }

  bool keep(Archive& archive) const {
    for (const Buffer<double>& rows : by_squad_) archive(rows);
    return true;
  }

 private:
  std::vector<Buffer<double>> by_squad_;
};

/// Calls `visit(pack, lane)` for each agent of a block.
void each_agent_of(const Block& block, auto visit) {
  for (int pack = 0; pack < block.packs; ++pack) {
    for (int lane = 0; lane < block.live(pack); ++lane) visit(pack, lane);
  }
}

}  // namespace hedgerow
