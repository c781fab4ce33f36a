#include "framework/input/number.hpp"
#include "games/matrix/nfg.hpp"
#include "tests/support/runs.hpp"

namespace hedgerow::test {
namespace {

/// One population on two links that cost (1 - b) x and b (1 - x): its last shares on the first, and their
/// mean.
std::pair<std::vector<double>, double> two_links(double b, double rate) {
  const Result result =
      play(R"({"game": {"type": "normal_form", "symmetric": true, "population": "single"}, "rounds": 6000,
                                 "agents": [{"type": "hedge", "start": [0.4, 0.6]}], "record": [0]})",
           {{"game.payoffs", {{b - 1, 0}, {0, -b}}}, {"agents.0.rate", rate}});
  std::vector<double> last;
  for (int round = 5994; round < 6000; ++round) last.push_back(result.paths[0].strategies[2 * round]);
  std::ranges::sort(last);
  return {last, means(result, "average_strategy")[0]};
}

}  // namespace

TEST_CASE("one population goes from rest through cycles to chaos, with the same time average") {
  CHECK(distance(two_links(0.7, 9.4).first, std::vector(6, 0.7)) < 1e-9);
  CHECK(distance(two_links(0.7, 9.6).first, std::vector(6, 0.7)) > 0.01);
  CHECK(distance(two_links(0.5, 10).first, {0.144794, 0.144794, 0.144794, 0.855206, 0.855206, 0.855206}) <
        1e-6);
  CHECK(distance(two_links(0.7, 20).first, {0.129082, 0.129082, 0.970992, 0.970992, 0.999926, 0.999926}) <
        1e-6);
  // The log-odds stay within the rate of 0, and move by rate (b - x) a round.
  for (const double rate : {20, 50}) CHECK(abs(two_links(0.7, rate).second - 0.7) < 1.0 / 6000);
}

TEST_CASE("a single population's sampled opponent is drawn from its own strategy") {
  const Result result =
      play(R"({"game": {"type": "prisoners_dilemma", "population": "single"}, "replicates": 64,
                                 "agents": [{"type": "fixed", "strategy": [0.25, 0.75]}]})");
  CHECK(errors_from(result.groups[0].measures.at("payoff"), (3 + 3 * 5 + 9 * 1) / 16.0) < 4);
}

TEST_CASE("payoffs of four players are indexed in seat order, under each feedback") {
  // Player i gets (i + 1) a0 + a1 a2 + 10 a3 a_i, from action numbers whose means are below.
  const std::vector<std::vector<double>> strategies{{0.3, 0.7}, {0.2, 0.3, 0.5}, {0.6, 0.4}, {0.1, 0.1, 0.8}};
  const std::vector<double> mean{0.7, 1.3, 0.4, 1.7};
  Json payoffs, agents;
  for (int i = 0; i < 4; ++i) {
    for (int profile = 0; profile < 36; ++profile) {
      const std::array<int, 4> a{profile / 18, profile / 6 % 3, profile / 3 % 2, profile % 3};
      payoffs[i][a[0]][a[1]][a[2]][a[3]] = (i + 1) * a[0] + a[1] * a[2] + 10 * a[3] * a[i];
    }
    agents[i] = {{"type", "fixed"}, {"strategy", strategies[i]}};
  }
  // What each player gains by moving to its last action.
  const std::vector<double> regret{(1 + 10 * mean[3]) * (1 - mean[0]),
                                   (mean[2] + 10 * mean[3]) * (2 - mean[1]),
                                   (mean[1] + 10 * mean[3]) * (1 - mean[2]), 10 * (4 - 3.3)};
  const std::string text = R"({"game": {"type": "normal_form"}, "rounds": 1, "replicates": 4000})";
  const Result expected =
      play(text, {{"game.payoffs", payoffs}, {"agents", agents}, {"feedback", "expected"}});
  const Result sampled = play(text, {{"game.payoffs", payoffs}, {"agents", agents}, {"feedback", "sampled"}});
  for (int i = 0; i < 4; ++i) CHECK(means(expected, "regret", i)[0] == doctest::Approx(regret[i]));
  for (int i = 0; i < 3; ++i) {
    CHECK(errors_from(sampled.groups[i].measures.at("regret"), regret[i]) < 4);
    CHECK(errors_from(sampled.groups[i].measures.at("payoff"),
                      (i + 1) * mean[0] + mean[1] * mean[2] + 10 * mean[3] * mean[i]) < 4);
  }
  CHECK(expected.game.at("nash_gap").mean[0] == doctest::Approx(std::ranges::max(regret)));
}

TEST_CASE("shocks change what is paid, and noise does not") {
  const std::string text = R"({"game": "prisoners_dilemma", "rounds": 1, "replicates": 4000,
                               "agents": [{"type": "hedge", "start": "defect", "count": 2}]})";
  CHECK(play(text, {{"feedback.noise", 2}}).groups[0].measures.at("payoff").sd[0] == 0);
  const Statistic paid = play(text, {{"game.shocks", {0.1, 2}}}).groups[0].measures.at("payoff");
  CHECK(errors_from(paid, 1) < 4);
  CHECK(paid.sd[0] == doctest::Approx(2).epsilon(4 / std::sqrt(2 * 8000.0)));
}

TEST_CASE("the classics are there by name") {
  const auto learned = [](const char* game, const char* measure) {
    return means(play(R"({"agents": [{"type": "hedge", "count": 2}], "rounds": 20000})", {{"game", game}}),
                 measure);
  };
  CHECK(learned("prisoners_dilemma", "final_strategy")[1] > 0.999);
  CHECK(learned("stag_hunt", "final_strategy")[1] > 0.999);  // Hare is risk-dominant.
  CHECK(distance(learned("matching_pennies", "average_strategy"), {0.5, 0.5}) < 1e-12);
  CHECK(distance(learned("rock_paper_scissors", "average_strategy"), std::vector(3, 1.0 / 3)) < 1e-9);
}

TEST_CASE("a game from a spreadsheet keeps its labels, and a group is split where its actions differ") {
  const TempFolder folder;
  folder.write("game.csv", "Penalty kicks\r\n;left;right\r\nlow;0,5;0,9\r\nhigh;1;0,7\r\n");
  const auto file = folder.write(
      "s.json",
      R"({"game": {"type": "zero_sum", "file": "game.csv"}, "agents": [{"type": "hedge", "count": 2}]})");
  const Result result = run(Scenario::load(file));
  REQUIRE(result.groups.size() == 2);
  CHECK(result.groups[0].actions == std::vector<std::string>{"low", "high"});
  CHECK(result.groups[1].name == "hedge (column)");
}

TEST_CASE("all the public games run, and average play nears the value of the constant-sum ones") {
  const auto data = public_data();
  if (!data) return;
  const TempFolder folder;
  const Json answers = Scenario::load(*data / "nfg/answers.json").json;
  CHECK(answers.size() == 60);
  for (const auto& item : answers.items()) {
    const std::string& name = item.key();
    const Json& answer = item.value();
    CAPTURE(name);
    const bool has_value = answer["constant_sum"] == true && answer["actions"].size() == 2;
    const int rounds = has_value ? 20000 : 100;
    const Json text{{"game", {{"type", "normal_form"}, {"file", *data / "nfg" / name}}},
                    {"rounds", rounds},
                    {"replicates", 4},
                    {"agents", std::vector<std::string>(answer["actions"].size(), "hedge")}};
    const Finished finished = hedgerow("run --json " + folder.write("s.json", text.dump()).string());
    REQUIRE(finished.status == 0);
    if (!has_value) continue;

    const Json groups = Json::parse(finished.out)["groups"];
    const std::vector<double> x = groups[0]["average_strategy"]["mean"],
                              y = groups[1]["average_strategy"]["mean"];
    const std::vector<double> payoffs = read_nfg(*data / "nfg" / name).payoffs[0];
    double value = 0;
    for (std::size_t i = 0; i < payoffs.size(); ++i) value += x[i / y.size()] * y[i % y.size()] * payoffs[i];
    const auto [low, high] = std::ranges::minmax(payoffs);
    const double regrets =
        (high - low) * (std::sqrt(std::log(x.size()) / rounds) + std::sqrt(std::log(y.size()) / rounds));
    CHECK(abs(value - *parse_number(answer["extreme_equilibria"][0]["payoffs"][0].get<std::string>())) <=
          regrets);
  }
}

}  // namespace hedgerow::test
