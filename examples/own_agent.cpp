// A program with an agent of its own: it checks the agent, and enters it in a tournament.

#include <hedgerow.hpp>

#include <iostream>

/// Cooperates unless the other has defected more often than not.
class Majority : public hedgerow::Agent {
 public:
  explicit Majority(const hedgerow::Seat& /*seat*/) {}

  void strategy(const hedgerow::Turn& turn, std::span<double> shares) override {
    if (!turn.others.empty()) goodwill_ += turn.others[0] == 0 ? 1 : -1;
    shares[goodwill_ >= 0 ? 0 : 1] = 1;
  }
  void learn(const hedgerow::Observation& /*seen*/) override {}

 private:
  int goodwill_ = 0;
};

int main() try {
  const hedgerow::Registry types = hedgerow::builtins().add(hedgerow::agent_type<Majority>("majority"));
  const hedgerow::Checkup checkup = hedgerow::check_agent("majority", types);
  const hedgerow::Scenario scenario{hedgerow::parse_json(R"({
    "game": "prisoners_dilemma",
    "entrants": ["majority", "tit_for_tat", "defector"],
    "rounds": 200
  })")};
  std::cout << summary(checkup) << summary(hedgerow::tournament(scenario, types));
  return checkup.sound() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
