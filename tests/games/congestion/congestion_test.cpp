#include <numeric>

#include "tests/support/runs.hpp"

namespace hedgerow::test {
namespace {

Json fixed(double first_share, int count = 1) {
  return {{"type", "fixed"}, {"strategy", {first_share, 1 - first_share}}, {"count", count}};
}

/// What a learner expects to pay on a resource, beside others who are on it with the given chances.
double expected_cost(const Json& cost, Json others, double own_chance, int replicates, double rate = 0.1) {
  others.insert(others.begin(),
                Json{{"type", "hedge"}, {"rate", rate}, {"start", {own_chance, 1 - own_chance}}});
  const Result result =
      play(R"({"game": {"type": "congestion", "resources": [{"cost": 0}, {"cost": 0}]}, "rounds": 1,
                                 "feedback": "expected", "measure": ["final_strategy"]})",
           {{"game.resources.0.cost", cost}, {"agents", others}, {"replicates", replicates}});
  const std::vector<double>& shares = means(result, "final_strategy");
  return std::log(own_chance / (1 - own_chance) * shares[1] / shares[0]) / rate;
}

double binomial_mean(int trials, double chance, double (*of_load)(double)) {
  double sum = 0;
  for (int k = 0; k <= trials; ++k) {
    sum +=
        of_load(k + 1) * std::exp(std::lgamma(trials + 1) - std::lgamma(k + 1) - std::lgamma(trials - k + 1) +
                                  k * std::log(chance) + (trials - k) * std::log1p(-chance));
  }
  return sum;
}

const char* const two_links =
    R"({"game": {"type": "congestion", "resources": [{"cost": [0, 1]}, {"cost": [0, 1]}]},
                                  "agents": [{"type": "hedge", "rate": 1}], "rounds": 201})";

const char* const routes = R"({
  "game": {"type": "congestion", "actions": [["a"], ["a", "b"], ["b", "c"]],
           "resources": [{"name": "a", "cost": [1, 2]}, {"name": "b", "cost": "load^2"}, {"name": "c", "cost": 5}]},
  "agents": [{"type": "hedge", "rate": 0.1, "start": "a"}, {"type": "fixed", "strategy": "a+b", "count": 2}], "rounds": 1})";

}  // namespace

TEST_CASE("expected costs come from the law of the load, not from its mean") {
  const Json others{fixed(0.2), fixed(0.5), fixed(0.9)};
  for (const int replicates : {1, 32}) {
    for (const double own : {0.001, 0.5, 0.999}) {
      CHECK(expected_cost({0, 0, 1}, others, own, replicates) == doctest::Approx(7.26).epsilon(1e-11));
      CHECK(expected_cost("load^2", others, own, replicates) == doctest::Approx(7.26).epsilon(1e-11));
      CHECK(expected_cost("1/load", others, own, replicates) == doctest::Approx(0.4208333).epsilon(1e-7));
      CHECK(expected_cost({0, 0, 0, 0, 0, 0, 1e-3}, others, own, replicates) ==
            doctest::Approx((0.04 + 0.41 * 64 + 0.46 * 729 + 0.09 * 4096) * 1e-3).epsilon(1e-11));
    }
  }
}

TEST_CASE("expected costs in large games") {
  const auto crowd = [](int count) { return Json::array({fixed(0.3, count)}); };
  SUBCASE("are exact for polynomials") {
    // The load is 1 + K, where K is binomial with mean 30000 and variance 21000.
    CHECK(expected_cost({0, 0, 1e-9}, crowd(100000), 0.6, 1) ==
          doctest::Approx((30001.0 * 30001 + 21000) * 1e-9).epsilon(1e-11));
  }
  SUBCASE("are exact for other costs up to the limit") {
    const double step = binomial_mean(1023, 0.3, [](double load) { return load > 310 ? 1.0 : 0.0; });
    for (const double own : {0.2, 0.5, 0.9})
      CHECK(expected_cost("load > 310", crowd(1023), own, 1) == doctest::Approx(step).epsilon(1e-10));
  }
  SUBCASE("and beyond it are close, and said to be approximate") {
    const double root = binomial_mean(5000, 0.3, [](double load) { return std::sqrt(load); });
    CHECK(expected_cost("sqrt(load)", crowd(5000), 0.6, 1) == doctest::Approx(root).epsilon(1e-6));
    const Settings large{{"game.resources.0.cost", "sqrt(load)"}, {"agents.0.count", 1025}, {"rounds", 1}};
    CHECK_CONTAINS(play(two_links, large).notes.at(0), "approximate");
    CHECK(play(two_links, {{"agents.0.count", 1025}, {"rounds", 1}}).notes.empty());
  }
}

TEST_CASE("an action pays for all its resources, under each feedback") {
  // Loads are 3 on a and 2 on b. Moving to a+b or b+c would make that 3 on b.
  const auto gaps = [](const char* feedback) {
    const Result result = play(routes, {{"feedback", feedback}, {"agents.0.start", {1 - 2e-9, 1e-9, 1e-9}}});
    const std::vector<double>& shares = means(result, "final_strategy");
    return std::vector{10 * std::log(shares[1] * 1e9), 10 * std::log(shares[2] * 1e9)};
  };
  CHECK(distance(gaps("sampled"), {-9, -7}) < 1e-6);
  CHECK(distance(gaps("expected"), {-9, -7}) < 1e-6);
  CHECK(distance(gaps("virtual"), {-4, -2}) < 1e-6);

  const Result result = play(routes);
  CHECK(means(result, "payoff", 0)[0] == -7);
  CHECK(means(result, "payoff", 1)[0] == -11);
  CHECK(means(result, "regret", 1)[0] == 4);
  CHECK(result.game.at("social_cost").mean[0] == 29);
  CHECK(result.game.at("potential").mean[0] == (3 + 5 + 7) + (1 + 4));
  CHECK(result.game.at("nash_gap").mean[0] == doctest::Approx(4));
}

TEST_CASE("players may have their own costs and actions") {
  const Result result = play(routes, {{"game.players", parse_json(R"([{"name": "car", "count": 2},
                                         {"name": "lorry", "actions": ["c", ["a", "b"]], "costs": {"b": [0, 10]}}])")}});
  REQUIRE(result.groups.size() == 3);
  CHECK(result.groups[2].name == "fixed (lorry)");
  CHECK(means(result, "payoff", 1)[0] == -11);
  CHECK(means(result, "payoff", 2)[0] == -27);
  CHECK(!result.game.contains("potential"));
}

TEST_CASE("a resource's users share its shock") {
  const Result result = play(routes, {{"game.shocks", {3, 4, 0}}, {"replicates", 4000}, {"record", {0, 1}}});
  CHECK(result.paths[1].payoffs == result.paths[2].payoffs);
  CHECK(result.paths[1].payoffs != result.paths[4].payoffs);
  const double four_errors = 4 / std::sqrt(2.0 * 4000);
  CHECK(result.groups[0].measures.at("payoff").sd[0] == doctest::Approx(3).epsilon(four_errors));
  CHECK(result.groups[1].measures.at("payoff").sd[0] == doctest::Approx(5).epsilon(four_errors));
  CHECK(errors_from(result.game.at("social_cost"), 29) < 4);
}

TEST_CASE("noisy learners split as evenly as they can over two equal links") {
  std::vector<int> all(200);
  std::iota(all.begin(), all.end(), 0);
  for (const int players : {4, 5, 6}) {
    const Result result = play(two_links, {{"agents.0.count", players},
                                           {"feedback.noise", 1},
                                           {"replicates", all.size()},
                                           {"record", {{"replicates", all}, {"every", 200}}}});
    std::vector<double> slopes;
    for (auto first = result.paths.begin(); first != result.paths.end(); first += players) {
      const auto on_first =
          std::count_if(first, first + players, [](const Path& path) { return path.strategies[2] > 0.5; });
      CHECK(std::abs(2 * on_first - players) == players % 2);
      slopes.push_back(abs(std::log(first->strategies[2] / first->strategies[3])) / 200);
    }
    // An even split is strict, with gap 1, so the log-odds grow at that slope.
    const Moments slope = Moments::of(slopes);
    if (players % 2 == 0) CHECK(abs(slope.mean - 0.995) < 4 * std::sqrt(slope.variance() / slope.count));
  }
}

TEST_CASE("noiseless Hedge from a common start falls into a 2-cycle beyond the rate 4/(N - 1)") {
  const auto log_odds = [](double rate) {
    const Result result = play(
        two_links,
        {{"agents.0.count", 11}, {"agents.0.rate", rate}, {"agents.0.start", {0.6, 0.4}}, {"rounds", 600}});
    CHECK(result.groups[0].measures.at("final_strategy").sd[0] == 0);
    return abs(std::log(means(result, "final_strategy")[0] / means(result, "final_strategy")[1]));
  };
  CHECK(log_odds(0.39) < 1e-9);
  CHECK(log_odds(0.41) == doctest::Approx(0.549094).epsilon(1e-6));
}

}  // namespace hedgerow::test
