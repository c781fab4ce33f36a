// What a plain, user-written agent costs a round, on one thread: its own work and the loop's together.

#include <algorithm>
#include <chrono>
#include <cmath>

#include "hedgerow.hpp"

namespace {

/// Exponential weights, as a user would write them.
class Weights : public hedgerow::Agent {
 public:
  static constexpr auto feedback = hedgerow::Feedback::sampled;

  explicit Weights(const hedgerow::Seat& seat) : scores_(seat.actions) {}

  void strategy(const hedgerow::Turn&, std::span<double> shares) override {
    const double top = std::ranges::max(scores_);
    double total = 0;
    for (std::size_t a = 0; a < shares.size(); ++a) total += shares[a] = std::exp(0.02 * (scores_[a] - top));
    for (double& share : shares) share /= total;
  }

  void learn(const hedgerow::Observation& seen) override {
    for (std::size_t a = 0; a < scores_.size(); ++a) scores_[a] += seen.payoffs[a];
  }

 private:
  std::vector<double> scores_;
};

}  // namespace

int main() {
  const auto types = hedgerow::builtins().add(hedgerow::agent_type<Weights>("weights"));
  hedgerow::Scenario scenario{
      hedgerow::parse_json(R"({"game": "rock_paper_scissors", "feedback": {"noise": 1},
      "agents": [{"type": "weights", "count": 2}], "measure": ["final_strategy"]})")};
  constexpr int agent_rounds = 1 << 23;
  fmt::print("| A plain agent | ns an agent-round, one thread |\n| --- | --- |\n");
  for (const int replicates : {1024, 8, 1}) {
    scenario.set("replicates", replicates).set("rounds", agent_rounds / 2 / replicates);
    const auto began = std::chrono::steady_clock::now();
    hedgerow::run(scenario, types, {.threads = 1});
    const std::chrono::duration<double, std::nano> took = std::chrono::steady_clock::now() - began;
    fmt::print("| replicates: {} | {:.1f} |\n", replicates, took.count() / agent_rounds);
  }
}
