#include <algorithm>

#include "tests/support/runs.hpp"

namespace hedgerow::test {
namespace {

/// Two roads, costing the load and twice the load.
struct Roads : CustomGame {
  Roads(const Node& keys, const Setting& setting) {
    roles = {{"driver", setting.agents, {"a", "b"}, keys["low"].number(), keys["high"].number()}};
  }
  double payoff(int seat, std::span<const int> actions) const override {
    return -(1.0 + actions[seat]) * static_cast<double>(std::ranges::count(actions, actions[seat]));
  }
};

struct Undefined : CustomGame {
  Undefined() { roles = {{"player", 2, {"a", "b"}}}; }
  double payoff(int, std::span<const int> actions) const override {
    return std::sqrt(actions[0] - actions[1]);
  }
};

Result play_custom(Scenario study, const Json& game) {
  return run(study.set("game", game),
             builtins()
                 .add(game_type<Roads>("roads", "",
                                       {{"low", Kind::number, "", "0"}, {"high", Kind::number, "", "0"}}))
                 .add(game_type<Undefined>("undefined")));
}

Scenario drivers(int count, const char* feedback) {
  return scenario(
      R"({"game": {"type": "congestion", "resources": [{"name": "a", "cost": [0, 1]}, {"name": "b", "cost": [0, 2]}]},
                      "agents": [{"type": "hedge", "rate": 0.01, "start": [0.3, 0.7]}], "rounds": 30, "replicates": 3})",
      {{"agents.0.count", count}, {"feedback", feedback}});
}

TEST_CASE("realised payoffs are enough to play as the built-in game does") {
  for (const auto& [count, feedback] : {std::pair{4, "expected"}, {4, "sampled"}, {40, "sampled"}}) {
    const Result expected = run(drivers(count, feedback));
    const Result found =
        play_custom(drivers(count, feedback), {{"type", "roads"}, {"low", count > 4 ? -80 : 0}});
    for (const char* measure : {"final_strategy", "payoff", "regret"})
      CHECK(distance(means(found, measure), means(expected, measure)) < 1e-9);
  }
}

TEST_CASE("a large custom game plays with no feedback named") {
  Scenario study = drivers(40, "sampled");
  const Json game{{"type", "roads"}, {"low", -80}};
  const Result sampled = play_custom(study, game);
  study.json.erase("feedback");
  CHECK(means(play_custom(study, game), "payoff") == means(sampled, "payoff"));
}

TEST_CASE("what cannot be derived, or is no payoff, is refused") {
  const auto refused = [](int count, const char* feedback, const Json& game) {
    return refusal([&] { play_custom(drivers(count, feedback), game); });
  };
  CHECK_CONTAINS(refused(40, "expected", {{"type", "roads"}, {"low", -80}}),
                 "too large for expected payoffs");
  CHECK_CONTAINS(refused(40, "sampled", "roads"), "set `low` and `high` of the role 'driver'");
  CHECK_CONTAINS(refused(40, "sampled", {{"type", "roads"}, {"low", -10}}), "payoffs must lie from -10 to 0");
  CHECK_CONTAINS(refused(2, "sampled", "undefined"), "nan for the actions [0, 1]");
}

}  // namespace
}  // namespace hedgerow::test
