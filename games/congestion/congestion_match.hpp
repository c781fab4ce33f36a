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
  bool keep(Archive& archive) override {
    return archive(loads_, present_, joining_, at_loads_, shocked_) && (!expected_ || archive(*expected_));
  }

 protected:
  /// The settled round's load on each resource, in a lane for each replicate.
  Rows<const std::int32_t> loads() const { return loads_.rows(); }

  const Cohort cohort_;
  const Wants wants_;

 private:
  // Actions and uses are numbered across all roles.
  struct Span {
    int first_action, last_action, first_use;
    std::int32_t players;
  };
  struct Priced {
    const Cost& cost;
    int resource;
  };
  void count_loads();
  void set_prices(Rows<const double> shocks);
  Rows<const double> pay_expected(const Block& block, const Play& play, Rows<double> out) const;
  Rows<const double> pay_sampled(const Block& block, const Play& play, Rows<double> out) const;

  const CongestionGame& game_;
  std::vector<Span> roles_;
  std::vector<Priced> uses_;
  std::vector<std::vector<int>> held_;     ///< By action: its uses.
  std::vector<std::vector<int>> holders_;  ///< By resource: the actions that hold it.
  Tally<std::int32_t> choices_;
  Buffer<std::int32_t> counts_, loads_;
  Buffer<double> present_, joining_;   ///< By use: the cost to one of its users, and to one more.
  Buffer<double> at_loads_, shocked_;  ///< By action: the payoff at the realised loads, and its shocks alone.
  Buffer<double> zeros_;
  NoiseSource shocks_;
  std::optional<ExpectedCosts> expected_;
};

}  // namespace hedgerow::inline HEDGEROW_ISA
