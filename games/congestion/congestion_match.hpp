#pragma once

#include "framework/feedback/noise_source.hpp"
#include "games/congestion/expected_costs.hpp"

namespace hedgerow::inline HEDGEROW_ISA {

/// Counts the load on each resource, works out once a round what that makes each cost, and pays from that.
class CongestionMatch : public Match {
 public:
  CongestionMatch(const CongestionGame& game, const Cohort& cohort, const Wants& wants);

  void collect(const Block& block, const Play& play) override;
  void settle(std::int64_t round) override;
  Rows<const double> pay(const Block& block, const Play& play, Feedback kind, Rows<double> out) override;
  /// Rosenthal's potential.
  void measure(int index, Rows<double> out) const override;

 protected:
  /// The settled round's load on each resource, in a lane for each replicate.
  Rows<const std::int32_t> loads() const { return loads_.rows(); }

  const Cohort cohort_;
  const Wants wants_;

 private:
  /// What the settled round holds for one role.
  struct Prices {
    int first_action;                 ///< Its first row in the tally.
    Buffer<double> present, joining;  ///< By use: the cost to one of its users, and to one more.
    Buffer<double> at_loads, shocks;  ///< By action: the payoff at the realised loads, and its shocks alone.
  };
  void count_loads();
  void set_prices(Rows<const double> shocks);

  const CongestionGame& game_;
  std::vector<Prices> prices_;
  Tally<std::int32_t> choices_;
  Buffer<std::int32_t> counts_, loads_;
  Buffer<double> zeros_;
  NoiseSource shocks_;
  std::optional<ExpectedCosts> expected_;
};

}  // namespace hedgerow::inline HEDGEROW_ISA
