#include <set>

#include "agents/ewa.hpp"
#include "agents/exp3.hpp"
#include "agents/hedge.hpp"
#include "agents/inductive.hpp"
#include "framework/contracts/rule_agent.hpp"
#include "tests/support/runs.hpp"

namespace hedgerow::test {
namespace {

/// Both layouts, ragged packs, several slices and cohorts, and every game, learner and kind of noise.
const std::vector<std::string>& varied() {
  static const std::vector<std::string> all{
      R"({"game": {"type": "shapley", "shocks": 0.2}, "replicates": 98, "rounds": 150, "burn_in": 9, "record": [1, 97],
          "agents": [{"type": "regularized", "penalty": "tsallis", "q": 0.3}, {"type": "ewa", "delta": 0.5}],
          "feedback": {"noise": {"distribution": "student_t", "action_correlation": 0.3, "player_correlation": -0.5}}})",
      R"({"game": {"type": "stag_hunt", "population": "single"}, "replicates": 37, "rounds": 150,
          "agents": [{"type": "regularized", "penalty": {"derivative": "x^2"}}], "feedback": {"type": "sampled", "noise": 2}})",
      R"({"game": {"type": "congestion", "shocks": 0.1, "actions": [["0"], ["1", "2"], ["2"]],
                   "resources": [{"cost": [1, 0, 1e-7]}, {"cost": [0, 1e-4]}, {"cost": "log(load)/5"}]},
          "agents": [{"type": "exp3", "count": 9001}, {"type": "hedge", "count": 4130, "rate": {"decay": 0.3}},
                     {"type": "regularized", "penalty": "quadratic", "count": 7, "feedback": "sampled"}],
          "feedback": {"noise": [0.1, 0.2, 0.3]}, "replicates": 3, "rounds": 12, "samples": 2, "record": {"agents": [9000, 13137]}})",
      R"({"game": {"type": "minority", "memory": 3, "payoff": "sign"}, "replicates": 63, "rounds": 40,
          "agents": [{"type": "inductive", "count": 4}, {"type": "inductive", "tables": 3}, "hedge"]})",
      R"({"game": {"type": "minority", "memory": 5}, "agents": [{"type": "inductive", "count": 4194}], "rounds": 60,
          "samples": 3, "measure": ["volatility"]})",
      R"({"game": {"type": "sequence", "bernoulli": [0.2, 0.5, 0.4, 0.1, 0.6]}, "agents": ["exp3"], "replicates": 40,
          "feedback": {"noise": {"distribution": "uniform"}}, "rounds": 150})"};
  return all;
}

std::string bytes(const std::string& text, Isa isa, unsigned threads) {
  const Result result = run(scenario(text), builtins(isa), {.threads = threads, .series = true});
  return Json(result).dump() + csv_files(result)[1].text;
}

template <class R, Feedback kind>
struct Plain : RuleAgent<R> {
  static constexpr Feedback feedback = kind;
  Plain(const Seat& seat, const Node& keys) : RuleAgent<R>(R(seat, keys)) {}
};

const char* const pennies = R"({"game": "matching_pennies", "agents": [{"type": "hedge", "count": 2}],
                                "feedback": {"noise": 1}, "rounds": 20, "replicates": 70})";

}  // namespace

TEST_CASE("the same seed gives the same bytes on any threads and instruction set") {
  for (const std::string& text : varied()) {
    CAPTURE(text);
    const std::string reference = bytes(text, best_isa(), 1);
    for (const unsigned threads : {2U, 7U}) CHECK((bytes(text, best_isa(), threads) == reference));
    for (const Isa isa : {Isa::scalar, Isa::avx2})
      CHECK((bytes(text, std::min(isa, best_isa()), 2) == reference));
  }
}

TEST_CASE("the filled-in scenario gives the same result, with or without a time series") {
  for (const std::string& text : varied()) {
    const Result first = play(text);
    CHECK((Json(run({first.scenario}, {.series = true})) == Json(first)));
  }
}

TEST_CASE("asking for fewer measures changes none of the rest") {
  for (const std::string& text : varied()) {
    const Result alone = play(text, {{"measure", {"final_strategy"}}, {"record", nullptr}});
    CHECK(alone.groups[0].measures.size() == 1);
    CHECK(means(alone, "final_strategy") == means(play(text, {{"measure", nullptr}}), "final_strategy"));
  }
}

TEST_CASE("a built-in rule plays the same as a plain agent and on lanes") {
  const Registry types =
      builtins()
          .add(agent_type<Plain<Hedge, Feedback::expected>>("plain_hedge", "", Hedge::parameters()))
          .add(agent_type<Plain<Exp3, Feedback::bandit>>("plain_exp3", "", Exp3::parameters()))
          .add(agent_type<Plain<Ewa, Feedback::sampled>>("plain_ewa", "", Ewa::parameters()))
          .add(agent_type<Plain<Inductive<>, Feedback::virtual_>>("plain_inductive", "",
                                                                  Inductive<>::parameters()));
  for (
      const char* text :
      {R"({"game": {"type": "minority", "memory": 4}, "agents": [{"count": 70}, {"type": "exp3", "count": 61}]})",
       R"({"game": "shapley", "agents": [{}, "hedge"], "replicates": 35})"}) {
    for (const std::string type : {"hedge", "exp3", "ewa", "inductive"}) {
      const auto outcome = [&](const std::string& name) {
        Json json = run(scenario(text, {{"agents.0.type", name},
                                        {"agents.0.name", "first"},
                                        {"rounds", 50},
                                        {"record", {0}},
                                        {"feedback.noise", type == "exp3" ? 0 : 0.5}}),
                        types);
        json.erase("scenario");
        return json;
      };
      CHECK_MESSAGE((outcome(type) == outcome("plain_" + type)), type);
    }
  }
}

TEST_CASE("a replicate plays the same whatever others are run, and in either layout") {
  const std::string text =
      R"({"game": {"type": "minority", "memory": 2}, "feedback": {"noise": 1}, "rounds": 140, "record": [0],
                               "agents": [{"type": "exp3", "count": 5}, {"type": "inductive", "count": 34}]})";
  const Json alone = Json(play(text))["paths"];
  for (const int replicates : {2, 32})
    CHECK((Json(play(text, {{"replicates", replicates}}))["paths"] == alone));
}

TEST_CASE("no two seeds, replicates or seats share a stream") {
  std::set<double> shares;
  for (const std::uint64_t seed : {0ULL, 1ULL, 2ULL, 1ULL << 32, ~0ULL}) {
    for (const Path& path : play(pennies, {{"seed", seed}, {"record", {0, 1, 32, 69}}}).paths)
      shares.insert(path.strategies.back());
  }
  CHECK(shares.size() == 5 * 4 * 2);
}

TEST_CASE("statistics agree with the recorded paths") {
  for (const auto& [agents, replicates] : {std::pair{3, 40}, {70, 3}}) {
    Json all = Json::array();
    for (int replicate = 0; replicate < replicates; ++replicate) all.push_back(replicate);
    const Result result = play(R"({"game": "minority", "agents": ["exp3"], "rounds": 12, "burn_in": 2})",
                               {{"agents.0.count", agents}, {"replicates", replicates}, {"record", all}});
    std::vector<double> by_replicate(replicates);
    double mean = 0, square = 0, share = 0, se = 0;
    const double count = agents * replicates;
    for (const Path& path : result.paths) {
      double payoff = 0;
      for (int round = 2; round < 12; ++round) {
        payoff += path.payoffs[round] / 10;
        share += path.strategies[2 * round] / 10 / count;
      }
      mean += payoff / count;
      square += payoff * payoff / count;
      by_replicate[path.replicate] += payoff / agents;
    }
    for (const double one : by_replicate) se += (one - mean) * (one - mean) / (replicates - 1) / replicates;
    const Statistic& payoff = result.groups[0].measures.at("payoff");
    CHECK(distance({payoff.mean[0], payoff.sd[0], payoff.se[0], means(result, "average_strategy")[0]},
                   {mean, std::sqrt((square - mean * mean) * count / (count - 1)), std::sqrt(se), share}) <
          1e-12);
  }
  CHECK(Json(play(pennies, {{"replicates", 1}}))["groups"][0]["payoff"]["se"].is_null());
}

TEST_CASE("a time series is thinned, and passes through what a shorter run reports") {
  const Result result =
      run(scenario(pennies, {{"rounds", 1000}, {"samples", 10}, {"agents.0.rate", 0.1}}), {.series = true});
  const Result shorter = play(pennies, {{"rounds", 300}, {"agents.0.rate", 0.1}});
  CHECK(std::ranges::count(result.series, "strategy", &Sample::measure) == 11);
  int compared = 0;
  for (const Sample& sample : result.series) {
    if (sample.round != 300 || (sample.measure != "strategy" && sample.measure != "regret")) continue;
    CHECK(sample.value.mean == means(shorter, sample.measure == "regret" ? "regret" : "final_strategy"));
    ++compared;
  }
  CHECK(compared == 2);
}

TEST_CASE("progress reaches 1, and throwing from it stops a run") {
  double last = 0;
  run(scenario(pennies), {.progress = [&](double done) { last = done; }});
  CHECK(last == 1);
  const Options stop{.progress = [](double) { throw std::domain_error("stop"); }};
  CHECK_THROWS_AS(run(scenario(pennies, {{"rounds", 4e9}}), stop), std::domain_error);
}

TEST_CASE("a plain agent's bad strategy is an error that names it") {
  struct Greedy : Agent {
    explicit Greedy(const Seat&) {}
    void strategy(const Turn&, std::span<double> shares) override { shares[0] = shares[1] = 1; }
    void learn(const Observation&) override {}
  };
  CHECK_THROWS_WITH(
      run(scenario(pennies, {{"agents.0.type", "greedy"}}), builtins().add(agent_type<Greedy>("greedy"))),
      doctest::Contains("the strategy [1, 1] in round 0"));
}

}  // namespace hedgerow::test
