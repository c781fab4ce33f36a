#include "tests/support/runs.hpp"

namespace hedgerow::test {

TEST_CASE("the Challet-Zhang game's volatility passes through its minimum") {
  // From an independent simulation: 301 agents, 24 draws of the tables, whose spread is the last number.
  struct Point {
    int memory;
    double volatility, spread;
  };
  for (const auto [memory, volatility, spread] : {Point{4, 5.7, 0.8},
                                                  {5, 3.01, 0.4},
                                                  {6, 1.03, 0.14},
                                                  {7, 0.173, 0.016},
                                                  {8, 0.300, 0.019},
                                                  {9, 0.478, 0.02}}) {
    CAPTURE(memory);
    const Result result =
        play(R"({"game": {"type": "minority", "payoff": "sign"}, "replicates": 16, "measure": ["volatility"],
                                   "agents": [{"type": "inductive", "count": 301}]})",
             {{"game.memory", memory}, {"burn_in", 100 << memory}, {"rounds", 200 << memory}});
    CHECK(errors_from(result.game.at("volatility"), volatility, 0, spread / std::sqrt(24)) < 4);
  }
}

TEST_CASE("coin tossers have volatility 1, and are paid minus that") {
  for (const int players : {11, 200}) {
    const Result result =
        play(R"({"game": "minority", "agents": ["fixed"], "rounds": 200, "replicates": 64})",
             {{"agents.0.count", players}});
    CHECK(errors_from(result.game.at("volatility"), 1) < 4);
    CHECK(means(result, "payoff")[0] == doctest::Approx(-result.game.at("volatility").mean[0]));
  }
}

TEST_CASE("the payoff is minus the action times the excess, or its sign") {
  const std::string text = R"({"game": {"type": "minority"}, "rounds": 2,
      "agents": [{"type": "fixed", "strategy": "+1", "count": 7}, {"type": "fixed", "strategy": "-1", "count": 3}]})";
  const auto payoffs = [&](Settings settings) {
    const Result result = play(text, settings);
    return std::vector{means(result, "payoff", 0)[0], means(result, "payoff", 1)[0]};
  };
  CHECK(payoffs({}) == std::vector{-4.0, 4.0});
  CHECK(payoffs({{"game.payoff", "sign"}}) == std::vector{-1.0, 1.0});
  CHECK(payoffs({{"game.capacity", 8}}) == std::vector{2.0, -2.0});
  CHECK(payoffs({{"game.capacity", 0.8}}) == std::vector{2.0, -2.0});
}

TEST_CASE("El Farol's attendance settles at its capacity") {
  const Result result =
      play(R"({"game": {"type": "minority", "capacity": 60}, "agents": [{"type": "hedge", "count": 100}],
                                 "feedback": "sampled", "rounds": 3000, "burn_in": 1000, "replicates": 8})");
  CHECK(abs(result.game.at("attendance").mean[0] - 60) < 1);
}

TEST_CASE("the signal is the true history of winners") {
  static std::vector<int> signals;
  struct Listener : Agent {
    explicit Listener(const Seat&) {}
    void strategy(const Turn& turn, std::span<double> shares) override {
      signals.push_back(turn.signal);
      shares[0] = shares[1] = 0.5;
    }
    void learn(const Observation& seen) override { CHECK(seen.signal == signals.back()); }
  };
  const Result result =
      run(scenario(R"({"game": {"type": "minority", "memory": 3}, "rounds": 40, "record": [0],
                                         "agents": ["listener", {"type": "fixed", "count": 4}]})"),
          builtins().add(agent_type<Listener>("listener")));
  for (int round = 0; round < 40; ++round) {
    const bool plus_won = (result.paths[0].actions[round] == 0) == (result.paths[0].payoffs[round] > 0);
    CHECK(signals[round + 1] == (2 * signals[round] + (plus_won ? 1 : 0)) % 8);
  }
}

}  // namespace hedgerow::test
