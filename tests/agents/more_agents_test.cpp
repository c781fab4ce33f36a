#include "tests/support/runs.hpp"

namespace hedgerow::test {
namespace {

const std::vector<std::string> learners{"optimistic_hedge",
                                        "regret_matching",
                                        "regret_matching_plus",
                                        "swap_regret",
                                        "fictitious_play",
                                        "smooth_fictitious_play",
                                        "best_response",
                                        "q_learning",
                                        "exp3_ix",
                                        "exp3_p",
                                        "exp3_s",
                                        "tsallis_inf",
                                        "roth_erev",
                                        "ucb1",
                                        "thompson",
                                        "epsilon_greedy"};

/// One agent against a table with a row for each round.
Result against(const Matrix& rows, const std::string& agent, int replicates = 1) {
  return play(R"({"game": "sequence", "record": [0]})", {{"game.payoffs", rows},
                                                         {"rounds", rows.size()},
                                                         {"replicates", replicates},
                                                         {"agents", Json::array({parse_json(agent)})}});
}

std::vector<double> after(const Matrix& rows, const std::string& agent) {
  return means(against(rows, agent), "final_strategy");
}

Result on_arms(const Json& agent, const std::vector<double>& arms = {0.8, 0.3, 0.3}) {
  return play(R"({"game": "sequence", "rounds": 10000, "replicates": 32})",
              {{"game.bernoulli", arms}, {"agents", Json::array({agent})}});
}

double logistic(double x) { return 1 / (1 + std::exp(-x)); }

TEST_CASE("optimistic Hedge converges in matching pennies at the known pace") {
  for (const auto& [rounds, divergence] : {std::pair{100, 0.0993113}, {1000, 1.21693e-5}}) {
    const Result result = play(
        R"({"game": "matching_pennies", "agents": [{"type": "optimistic_hedge", "rate": 0.1, "start": [0.8, 0.2]},
                                   {"type": "optimistic_hedge", "rate": 0.1}]})",
        {{"rounds", rounds}});
    double total = 0;
    for (const int group : {0, 1}) {
      for (const double share : means(result, "final_strategy", group)) total += 0.5 * std::log(0.5 / share);
    }
    CHECK(total / divergence == doctest::Approx(1).epsilon(1e-5));
  }
}

TEST_CASE("Q-learning of every action reaches the logit equilibrium") {
  const Result result = play(
      R"({"game": {"type": "normal_form", "payoffs": [[[9, 0], [0, 1]], [[0, 1], [1, 0]]]}, "rounds": 3000, "record": [0],
                                 "agents": [{"type": "q_learning", "update": "all", "step": 0.1, "temperature": 1, "count": 2}]})");
  CHECK(result.paths[0].strategies.back() == doctest::Approx(1 - 0.89357633).epsilon(1e-7));
  CHECK(result.paths[1].strategies.back() == doctest::Approx(1 - 0.31278038).epsilon(1e-7));
}

TEST_CASE("learners who see every payoff match hand calculations") {
  // Regrets are (2, -1, -1), and then (2, 2, 0), or (2, 3, 1) if kept from falling below 0.
  const Matrix rows{{3, 0, 0}, {0, 3, 1}};
  CHECK(distance(after(rows, R"("regret_matching")"), {0.5, 0.5, 0}) < 1e-12);
  CHECK(distance(after(rows, R"("regret_matching_plus")"), {2.0 / 6, 3.0 / 6, 1.0 / 6}) < 1e-12);
  CHECK(after(rows, R"("fictitious_play")") == std::vector{0.5, 0.5, 0.0});
  CHECK(after(rows, R"("best_response")") == std::vector{0.0, 1.0, 0.0});
  CHECK(after({{3, 0}, {3, 0}}, R"({"type": "smooth_fictitious_play", "rate": 0.5})")[0] ==
        doctest::Approx(logistic(1)).epsilon(1e-12));
  // Both copies learn half of round 0, and then their own shares of round 1.
  const double x = logistic(0.5), leave = 1 - logistic(0.5 - x), come = logistic(0.5 - (1 - x));
  CHECK(after({{1, 0}, {0, 1}}, R"({"type": "swap_regret", "rate": 1})")[0] ==
        doctest::Approx(come / (come + leave)).epsilon(1e-12));
}

TEST_CASE("bandit learners match hand calculations") {
  // The share of the action that was played after one round, in which it paid 1 of a range from 0 to 4.
  const auto share = [](const std::string& agent) {
    const Result result =
        play(R"({"game": {"type": "sequence", "payoffs": [[1, 1], [0, 4]]}, "rounds": 2, "record": [0]})",
             {{"agents", Json::array({parse_json(agent)})}});
    return doctest::Approx(result.paths[0].strategies[2 + result.paths[0].actions[0]]).epsilon(1e-10);
  };
  CHECK(share(R"({"type": "exp3_ix", "rate": 1, "gamma": 0.25})") == logistic(-3 / 0.75));
  CHECK(share(R"({"type": "exp3_p", "rate": 1, "explore": 0.2})") == 0.1 + 0.8 * logistic(2));
  const double grown = 0.5 * std::exp(0.05), spread = std::numbers::e * 0.05;
  CHECK(share(R"({"type": "exp3_s", "explore": 0.2, "share": 0.1})") ==
        0.1 + 0.8 * (grown + spread) / (grown + 0.5 + 2 * spread));
  // Shares of 0.36 and 0.64 need scores 1 / 0.6 - 1 / 0.8 apart.
  CHECK(share(Json{{"type", "tsallis_inf"}, {"rate", (1 / 0.6 - 1 / 0.8) / 6}}.dump()) == 0.36);
  CHECK(share(R"({"type": "q_learning", "step": 0.5, "temperature": 3})") == logistic(-0.5));
  CHECK(share(R"({"type": "roth_erev", "propensity": 1})") == (0.9 + 0.8) / 2.8);
  CHECK(share(R"({"type": "epsilon_greedy", "epsilon": 0.3})") == 0.15);
  // With means of 1 and 0, the worse is next tried when sqrt(2 log t) > 1 + sqrt(2 log t / (t - 1)): at t
  // = 6.
  const std::vector<int> played = against(Matrix(7, {1, 0}), R"("ucb1")").paths[0].actions;
  CHECK(std::vector(played.begin() + 2, played.end()) == std::vector{0, 0, 0, 0, 1});
  // Whichever it tried, the better action's belief leads by N(1/4, 3/8).
  CHECK(errors_from(against({{1, 0}}, R"("thompson")", 20000).groups[0].measures.at("final_strategy"),
                    0.5 * std::erfc(-0.25 / std::sqrt(0.75))) < 4);
}

TEST_CASE("bandit learners keep their published bounds on regret") {
  const double n = 3, rounds = 10000, gap = 0.5, root = std::sqrt(n * rounds * std::log(n)),
               e = std::numbers::e;
  const std::map<std::string, double> bounds{
      {"exp3_ix", 4 * root},
      {"exp3_p", 5.15 * root + std::sqrt(n * rounds / std::log(n))},
      {"tsallis_inf",
       2 * (4 * std::log(rounds) + 12) / gap + 4 * std::log(rounds) + 1 / gap + 1.5 * std::sqrt(n) + 8},
      {"ucb1", 2 * (8 * std::log(rounds) / gap + 4.3 * gap)}};
  for (const auto& [type, bound] : bounds) CHECK_MESSAGE(means(on_arms(type), "regret")[0] < bound, type);

  // The best action changes once, so 1 a round can be earned, where a fixed action gets 1/2.
  const Result tracked = play(
      R"({"game": {"type": "sequence", "formulas": ["t < 5000", "t >= 5000"]}, "agents": ["exp3_s"], "rounds": 10000, "replicates": 32})");
  CHECK(rounds * (1 - means(tracked, "payoff")[0]) <
        2 * std::sqrt((e - 1) * 2 * rounds * (2 * std::log(2 * rounds) + e)));
}

TEST_CASE("averages reach the equilibrium of a zero-sum game") {
  // Each one's regret is below range sqrt(n T), or range n sqrt(T log n) for swap_regret, and the gap is at
  // most the sum.
  for (const std::string type :
       {"regret_matching", "regret_matching_plus", "swap_regret", "fictitious_play"}) {
    const Result result = play(
        R"({"game": {"type": "zero_sum", "payoffs": [[0, -1, 2], [1, 0, -1], [-2, 1, 0]]}, "agents": [{"count": 2}], "rounds": 40000})",
        {{"agents.0.type", type}});
    CHECK_MESSAGE(
        result.game.at("average_nash_gap").mean[0] < 2 * 4 * (type == "swap_regret" ? 3.15 : 1.74) / 200,
        type);
  }
}

TEST_CASE("every learner runs in any game, alike at any scale and on any instruction set") {
  for (const std::string& type : learners) {
    CAPTURE(type);
    const auto study = [&](Matrix payoffs, double factor = 1, double shift = 0) {
      for (auto& row : payoffs)
        std::ranges::transform(row, row.begin(), [&](double x) { return factor * x + shift; });
      return scenario(R"({"game": "zero_sum", "rounds": 30, "replicates": 35})",
                      {{"game.payoffs", payoffs}, {"agents", {type, type}}});
    };
    const Matrix game{{113, 65, 112}, {141, 93, -56}, {120, 73, -76}};
    const Result plain = run(study(game));
    CHECK(Json(plain) == Json(run(study(game), builtins(Isa::scalar))));
    for (const Scenario& moved : {study(game, 1e-9), study(game, 1e9), study(game, 1, 1e6)})
      CHECK(distance(means(run(moved), "final_strategy"), means(plain, "final_strategy")) < 1e-6);
    for (const Matrix& odd :
         {Matrix{{0}}, Matrix{{0, 0}, {0, 0}}, Matrix{{1, 2, 3}}, Matrix{{1e90, 0, 3}, {0, -1e90, 1}}}) {
      const auto shares = means(run(study(odd).set("feedback", {{"noise", 1}, {"delay", 2}, {"drop", 0.2}})),
                                "final_strategy");
      CHECK(std::accumulate(shares.begin(), shares.end(), 0.0) == doctest::Approx(1));
    }
  }
}

TEST_CASE("strategies for repeated games answer a script as they are defined to") {
  const auto moves = [](const Json& agent) {
    const Result result = play(
        R"({"game": "prisoners_dilemma", "rounds": 7, "record": [0], "agents": [{"type": "machine", "start": "c", "states": {
        "c": {"play": "cooperate", "next": "d"}, "d": {"play": [0, 1], "next": "e"}, "e": {"play": "cooperate", "next": ["b", "b"]},
        "b": {"play": "defect", "next": "a"}, "a": {"play": "defect", "next": "z"}, "z": {"play": "cooperate", "next": "z"}}}, null]})",
        {{"agents.1", agent}});
    std::string letters;
    for (const int action : result.paths[1].actions) letters += "CD"[action];
    return letters;
  };
  // The script is CDCDDCC.
  const std::map<std::string, std::string> answers{{"cooperator", "CCCCCCC"},
                                                   {"defector", "DDDDDDD"},
                                                   {"tit_for_tat", "CCDCDDC"},
                                                   {"grudger", "CCDDDDD"},
                                                   {"win_stay_lose_shift", "CCDDCDD"},
                                                   {"tit_for_two_tats", "CCCCCDC"},
                                                   {"suspicious_tit_for_tat", "DCDCDDC"},
                                                   {"alternator", "CDCDCDC"}};
  for (const auto& [type, answer] : answers) CHECK_MESSAGE(moves(type) == answer, type);
  CHECK(moves({{"type", "generous_tit_for_tat"}, {"forgive", 1}}) == "CCCCCCC");
  CHECK(moves({{"type", "memory_one"}, {"first", 0}, {"after", {0, 0, 1, 0}}}) == "DCDCDDC");
  CHECK(moves(Scenario::load("examples/tournaments/submissions/two_tits_for_tat.json").json) == "CCDDDDD");
}

TEST_CASE("a bad machine is refused with its place") {
  const std::string text =
      R"({"game": "prisoners_dilemma", "agents": ["defector", {"type": "machine", "start": "nice", "states": {"nice": {"play": "cooperate", "next": "nice"}}}]})";
  CHECK_CONTAINS(complaint(text, {{"agents.1.states.nice.next", "nise"}}),
                 "agents[1].states.nice.next: unknown name 'nise'");
  CHECK_CONTAINS(complaint(text, {{"agents.1.states.nice.next", {{"defect", "nice"}}}}),
                 "'cooperate' is missing");
  CHECK_CONTAINS(complaint(text, {{"agents.1", {{"type", "memory_one"}, {"after", {1, 0}}}}}),
                 "agents[1].after: give four chances");
}

}  // namespace
}  // namespace hedgerow::test
