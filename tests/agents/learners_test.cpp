#include <numeric>

#include "tests/support/runs.hpp"

namespace hedgerow::test {
namespace {

using Shares = std::vector<double>;

const std::vector<Json>& learners() {
  static const std::vector<Json> all = parse_json(R"([
    {"type": "hedge"}, {"type": "exp3"}, {"type": "ewa"}, {"type": "inductive"}, {"type": "fixed"},
    {"type": "regularized", "penalty": "quadratic"}, {"type": "regularized", "penalty": "tsallis"},
    {"type": "regularized", "penalty": "log_barrier"}])");
  return all;
}

/// The strategy that follows one round of these payoffs, at rate 1.
Shares after_seeing(const Shares& payoffs, const char* agent) {
  const Result result =
      play(R"({"game": {"type": "sequence"}, "rounds": 1})",
           {{"game.payoffs", {payoffs}}, {"agents", Json::array({parse_json(agent)})}, {"agents.0.rate", 1}});
  return means(result, "final_strategy");
}

/// Two agents of one kind in a zero-sum game with large payoffs, value 502/7.
Result lopsided(const Json& agent, double factor, double shift, int rounds) {
  std::vector<Shares> payoffs{{113, 65, 112}, {141, 93, -56}, {120, 73, -76}};
  for (Shares& row : payoffs)
    std::ranges::transform(row, row.begin(), [&](double u) { return u * factor + shift; });
  return play(R"({"game": {"type": "zero_sum"}, "replicates": 4})",
              {{"game.payoffs", payoffs}, {"agents", {agent, agent}}, {"rounds", rounds}});
}

}  // namespace

TEST_CASE("each choice map gives its maximiser") {
  const auto shares = [](const std::string& penalty) {
    return after_seeing({1, 0.5, -1},
                        fmt::format(R"({{"type": "regularized", "penalty": {}}})", penalty).c_str());
  };
  const Shares logit{0.574097, 0.348207, 0.077696}, projection{0.75, 0.25, 0};
  const Shares tsallis{0.597155, 0.310687, 0.092158}, barrier{0.422343, 0.348706, 0.228951};
  CHECK(distance(shares(R"("entropy")"), logit) < 1e-6);
  CHECK(shares(R"("quadratic")") == projection);
  CHECK(distance(shares(R"("tsallis")"), tsallis) < 1e-6);
  CHECK(distance(shares(R"("log_barrier")"), barrier) < 1e-6);
  CHECK(distance(shares(R"-({"derivative": "1 + log(x)"})-"), logit) < 2e-6);
  CHECK(distance(shares(R"({"derivative": "x"})"), projection) < 2e-6);
  CHECK(distance(shares(R"-({"derivative": "-1/sqrt(x)"})-"), tsallis) < 2e-6);
  CHECK(distance(shares(R"({"derivative": "-1/x"})"), barrier) < 2e-6);
  CHECK_CONTAINS(refusal([&] { shares(R"({"derivative": "-x"})"); }), "the derivative must rise");
}

TEST_CASE("start sets the first scores under every choice map") {
  for (const char* penalty :
       {R"("entropy")", R"("quadratic")", R"("tsallis")", R"("log_barrier")", R"({"derivative": "x^2"})"}) {
    for (const Shares& start : {Shares{0.7, 0.2, 0.1}, Shares{0, 1, 0}}) {
      const auto agent = Json{{"type", "regularized"}, {"penalty", parse_json(penalty)}, {"start", start}};
      CHECK(distance(after_seeing({0, 0, 0}, agent.dump().c_str()), start) < 1e-4);
    }
  }
}

TEST_CASE("large costs do not overflow") {
  CHECK(distance(after_seeing({-1000, -1001}, R"({"type": "hedge"})"), {0.7311, 0.2689}) < 1e-4);
  for (const char* type : {"hedge", "exp3", "ewa"}) {
    const Shares shares = means(lopsided({{"type", type}, {"rate", 10}}, 1, 0, 500), "final_strategy");
    CHECK(std::accumulate(shares.begin(), shares.end(), 0.0) == doctest::Approx(1));
  }
}

TEST_CASE("a share below the smallest double comes back when the payoffs reverse") {
  const Result result = play(R"({"game": {"type": "sequence", "formulas": ["t < 1000", "t >= 1000"]},
                                 "agents": [{"type": "hedge", "rate": 1}], "rounds": 2001, "record": [0]})");
  CHECK(result.paths[0].strategies[2 * 1000 + 1] == 0);
  CHECK(distance(means(result, "final_strategy"), {0.2689, 0.7311}) < 1e-4);
}

TEST_CASE("default rates find the value, at any scale and shift of the payoffs") {
  const Result result = lopsided({{"type", "hedge"}}, 1, 0, 100000);
  // Average play is an equilibrium to within the two regrets, each at most range sqrt(log n / T) a round.
  CHECK(abs(means(result, "average_strategy")[0] - 149.0 / 196) < 0.03);
  CHECK(result.game.at("average_nash_gap").mean[0] < 2 * 217 * std::sqrt(std::log(3) / 100000));
  CHECK(errors_from(result.groups[0].measures.at("payoff"), 502.0 / 7, 0,
                    217 * std::sqrt(std::log(3) / 100000)) < 1.5);

  for (const Json& agent : learners()) {
    CAPTURE(agent.dump());
    const Shares plain = means(lopsided(agent, 1, 0, 60), "average_strategy");
    CHECK(distance(means(lopsided(agent, 1e-9, 0, 60), "average_strategy"), plain) < 1e-9);
    CHECK(distance(means(lopsided(agent, 1e9, 0, 60), "average_strategy"), plain) < 1e-9);
    CHECK(distance(means(lopsided(agent, 1, 1e6, 60), "average_strategy"), plain) < 1e-7);
  }
}

TEST_CASE("every learner runs in odd games") {
  for (const char* payoffs : {"[[1, 2, 3], [3, 0, 1]]", "[[5]]", "[[0, 0], [0, 0]]", "[[1, 2, 3]]"}) {
    for (Json agent : learners()) {
      agent["count"] = 2;
      const Result result = play(R"({"game": {"type": "zero_sum"}, "rounds": 30, "replicates": 3})",
                                 {{"game.payoffs", parse_json(payoffs)}, {"agents", Json::array({agent})}});
      const Shares& shares = means(result, "final_strategy");
      CHECK(std::accumulate(shares.begin(), shares.end(), 0.0) == doctest::Approx(1));
    }
  }
}

TEST_CASE("every learner's defaults find the better action through noise") {
  for (const Json& agent : learners()) {
    if (agent["type"] == "fixed" || agent["type"] == "inductive") continue;
    CAPTURE(agent.dump());
    const Result result =
        play(R"({"game": {"type": "sequence", "payoffs": [[-300, -200, -250]], "repeat": true},
                                   "feedback": {"noise": 100}, "rounds": 5000, "replicates": 32})",
             {{"agents", Json::array({agent})}});
    CHECK(means(result, "final_strategy")[1] > 0.9);
  }
}

TEST_CASE("a dominated share under noise is logit-normal") {
  // Gap 1, noise 1 and rate 1/2: after 10 rounds the log-odds are normal, with mean 5 and variance 5.
  constexpr int replicates = 20000;
  std::vector<int> all(replicates);
  std::iota(all.begin(), all.end(), 0);
  const std::string text = R"({"game": {"type": "sequence", "payoffs": [[1, 0]], "repeat": true},
                               "agents": [{"type": "hedge", "rate": 0.5}], "feedback": {"noise": 1}, "rounds": 10})";
  CHECK(errors_from(play(text, {{"replicates", replicates}}).groups[0].measures.at("final_strategy"),
                    0.0410425, 1) < 4);

  const Result result = play(
      text, {{"replicates", replicates}, {"rounds", 11}, {"record", {{"replicates", all}, {"every", 10}}}});
  const auto below = [&](double level) {
    return static_cast<double>(
               std::ranges::count_if(result.paths, [&](const Path& p) { return p.strategies[3] < level; })) /
           replicates;
  };
  CHECK(abs(below(std::exp(-3)) - 0.820498) < 4 * std::sqrt(0.82 * 0.18 / replicates));
  CHECK(abs(below(0.00669285) - 0.5) < 4 * std::sqrt(0.25 / replicates));
}

TEST_CASE("Hedge's regret on alternating payoffs is (T/4) tanh(rate/2), within its bounds") {
  const std::string text = R"({"game": {"type": "sequence", "payoffs": [[1, 0], [0, 1]], "repeat": true},
                               "agents": ["hedge"], "rounds": 10000})";
  CHECK(means(play(text, {{"agents.0.rate", 0.0235482}}), "regret")[0] ==
        doctest::Approx(29.43389).epsilon(1e-6));
  CHECK(means(play(text), "regret")[0] < std::sqrt(10000 * std::log(2)));
}

TEST_CASE("EXP3's regret on ten Bernoulli arms") {
  const std::string text =
      R"({"game": {"type": "sequence", "bernoulli": [0.6, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]},
                               "agents": ["exp3"], "rounds": 10000, "replicates": 256, "measure": ["regret"]})";
  const double n_log_n = 10 * std::log(10), gamma = std::sqrt(n_log_n / ((std::numbers::e - 1) * 1e4));
  const Result tuned = play(text, {{"agents.0.rate", std::sqrt(2 * std::log(10) / 1e5)}});
  CHECK(errors_from(tuned.groups[0].measures.at("regret"), 440, 0, 4) < 4);
  CHECK(means(play(text), "regret")[0] < 2 * std::sqrt(n_log_n * 1e4));
  const Result on_gains =
      play(text, {{"agents.0.rate", gamma / 10}, {"agents.0.explore", gamma}, {"agents.0.baseline", 0}});
  CHECK(means(on_gains, "regret")[0] < 2.63 * std::sqrt(n_log_n * 1e4));
}

TEST_CASE("EXP3 divides by the probability that it really sampled with") {
  const Result result =
      play(R"({"game": {"type": "sequence", "payoffs": [[2, 3], [0, 0]]}, "rounds": 2, "replicates": 8,
                                 "agents": [{"type": "exp3", "rate": 0.1, "explore": 0.4, "baseline": 0, "start": [0.9, 0.1]}],
                                 "record": [0, 1, 2, 3, 4, 5, 6, 7]})");
  for (const Path& path : result.paths) {
    CHECK(path.strategies[0] == doctest::Approx(0.74));
    const double odds = 9 * std::exp(path.actions[0] == 0 ? 0.1 * 2 / 0.74 : -0.1 * 3 / 0.26);
    CHECK(path.strategies[2] == doctest::Approx(0.6 * odds / (1 + odds) + 0.2));
  }
}

TEST_CASE("EWA follows Camerer and Ho's recursion") {
  // The stream is what the prisoner's dilemma pays against a cooperator and then a defector.
  const Result result = play(
      R"({"game": {"type": "sequence", "payoffs": [[3, 5], [0, 1], [0, 0]]}, "rounds": 3, "replicates": 16,
                                 "agents": [{"type": "ewa", "phi": 0.9, "rho": 0.72, "delta": 0.5, "rate": 1}],
                                 "record": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]})");
  const auto path = std::ranges::find_if(
      result.paths, [](const Path& p) { return p.actions[0] == 0 && p.actions[1] == 1; });
  REQUIRE(path != result.paths.end());
  CHECK(std::log(path->strategies[2] / path->strategies[3]) ==
        doctest::Approx(1.744186 - 1.453488).epsilon(1e-6));
  CHECK(path->strategies[4] == doctest::Approx(0.438879).epsilon(1e-6));
}

TEST_CASE("EWA that forgets nothing is Hedge") {
  const std::string text =
      R"({"game": "shapley", "feedback": {"type": "sampled", "noise": 1}, "rounds": 50})";
  const auto with = [&](const char* agents) {
    return means(play(text, {{"agents", parse_json(agents)}}), "final_strategy");
  };
  CHECK(with(R"([{"type": "ewa", "phi": 1, "rho": 0, "delta": 1, "rate": 0.3, "count": 2}])") ==
        with(R"([{"type": "hedge", "rate": 0.3, "count": 2}])"));
}

TEST_CASE("a decaying rate multiplies the whole score, and a discount forgets") {
  const std::string text =
      R"({"game": {"type": "sequence", "payoffs": [[1, 0]], "repeat": true}, "agents": ["hedge"], "rounds": 99})";
  const auto log_odds = [](const Result& result) {
    return std::log(means(result, "final_strategy")[0] / means(result, "final_strategy")[1]);
  };
  CHECK(log_odds(play(text, {{"agents.0.rate", {{"scale", 1}, {"decay", 0.5}}}})) == doctest::Approx(9.9));
  CHECK(log_odds(play(text, {{"agents.0.rate", {{"scale", 2}, {"decay", 0.3}}}})) ==
        doctest::Approx(198 * std::pow(100, -0.3)));
  CHECK(log_odds(play(text, {{"agents.0.rate", 1}, {"agents.0.discount", 0.5}})) == doctest::Approx(2));
}

TEST_CASE("an inductive agent follows its best table, of any number and over any actions") {
  // With one signal a table is one action, so the best of s tables out of n actions misses the top one with
  // probability ((n - 1)/n)^s.
  for (const auto& [payoffs, tables] :
       {std::pair{Shares{0, 1}, 2}, {Shares{0, 1}, 3}, {Shares{0.2, 0.1, 0.7}, 4}}) {
    const Result result = play(
        R"({"game": {"type": "sequence", "repeat": true}, "agents": ["inductive"], "rounds": 3, "replicates": 4000})",
        {{"game.payoffs", {payoffs}}, {"agents.0.tables", tables}});
    const int n = static_cast<int>(payoffs.size());
    CHECK(errors_from(result.groups[0].measures.at("final_strategy"), 1 - std::pow((n - 1.0) / n, tables),
                      n - 1) < 4);
  }
}

}  // namespace hedgerow::test
