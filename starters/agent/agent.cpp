#include <hedgerow_plugin.hpp>

#include <algorithm>
#include <vector>

namespace {

/// Plays the action that has paid best of late, and now and then another.
class MyAgent : public hedgerow::Agent {
 public:
  MyAgent(const hedgerow::Seat& seat, const hedgerow::Node& keys)
      : explore_(keys["explore"].number()), values_(seat.actions, seat.high) {}

  void strategy(const hedgerow::Turn& /*turn*/, std::span<double> shares) override {
    for (double& share : shares) share = explore_ / static_cast<double>(shares.size());
    shares[std::ranges::max_element(values_) - values_.begin()] += 1 - explore_;
  }

  void learn(const hedgerow::Observation& seen) override {
    values_[seen.action] += 0.2 * (seen.payoff - values_[seen.action]);
  }

 private:
  double explore_;
  std::vector<double> values_;
};

}  // namespace

HEDGEROW_PLUGIN(types) {
  types.add(hedgerow::agent_type<MyAgent>(
      "my_agent", "plays what has paid best of late",
      {{"explore", hedgerow::Kind::number, "the share of random play", "0.05", 0, 1}}));
}
