#include "api/report.hpp"

#include <doctest/doctest.h>

#include "api/studies.hpp"
#include "framework/input/file.hpp"
#include "framework/report/series.hpp"
#include "games/network/report/layout.hpp"
#include "tests/support/runs.hpp"

namespace hedgerow::test {
namespace {

const std::string pennies = R"({"game": {"type": "zero_sum", "payoffs": [[1, -1], [-1, 1]]},
  "agents": [{"type": "hedge", "rate": 0.1, "count": 2}], "feedback": {"type": "expected", "noise": 1},
  "rounds": 50, "replicates": 40, "samples": 5})";

Output perform(const std::string& text, Settings settings = {}, unsigned threads = 1) {
  return study("run").perform(scenario(text, settings), builtins(), {.threads = threads, .series = true}, {});
}

TEST_CASE("quantile bands follow the normal law of a free score, in an ensemble and in a crowd") {
  const std::string free = R"({"game": {"type": "congestion", "resources": [{"name": "a", "cost": [0]},
    {"name": "b", "cost": [0]}]}, "agents": [{"type": "hedge", "rate": 0.1}], "feedback": {"noise": 1},
    "rounds": 50, "samples": 2, "measure": ["final_strategy"]})";
  for (const auto& [agents, replicates] : {std::pair{1, 3000}, {20'000, 6}}) {
    const Output output = perform(free, {{"agents.0.count", agents}, {"replicates", replicates}});
    const report::Curve curve = report::Series({output.json, output.files}).curve(0, "strategy", "a");
    REQUIRE(curve.bands.size() == 2);
    // The log odds are N(0, 2 x 50 x 0.1^2 = 1). Of 1000 draws, these quantiles have errors of 0.067 and
    // 0.043.
    const auto log_odds = [](const report::Numbers& shares) {
      return std::log(shares.back() / (1 - shares.back()));
    };
    CHECK(std::abs(log_odds(curve.bands[0].low) + 1.645) < 4 * 0.067);
    CHECK(std::abs(log_odds(curve.bands[0].high) - 1.645) < 4 * 0.067);
    CHECK(std::abs(log_odds(curve.bands[1].low) + 0.674) < 4 * 0.043);
    CHECK(std::abs(log_odds(curve.bands[1].high) - 0.674) < 4 * 0.043);

    const Output shared = perform(free, {{"agents.0.count", agents}, {"replicates", replicates}}, 8);
    CHECK((report_html(shared.json, shared.files) == report_html(output.json, output.files)));
  }
}

TEST_CASE("the sample holds each agent's own strategy") {
  const Output output = perform(pennies, {{"record", {2}}});
  int checked = 0;
  for (const report::Sighting& seen : report::sightings({output.json, output.files})) {
    if (seen.replicate != 2 || seen.round == 50) continue;
    CHECK((output.json["paths"][static_cast<int>(seen.agent)]["strategy"][static_cast<int>(seen.round)] ==
           seen.shares));
    ++checked;
  }
  CHECK(checked == 2 * 5);
}

TEST_CASE(
    "the flow in matching pennies is the replicator's for hedge, and the projected one for projection") {
  for (const bool logit : {true, false}) {
    const Output output = perform(
        pennies, {{"agents.0.type", "regularized"}, {"agents.0.penalty", logit ? "entropy" : "quadratic"}});
    const report::Table flow = report::Stored{output.json, output.files}.table("flow.csv");
    REQUIRE(flow.size() > 100);
    for (std::size_t row = 0; row < flow.size(); row += 4) {
      const double x = flow.number(row, "share"), y = flow.number(row + 2, "share");
      CHECK(std::abs(flow.number(row, "velocity") - 0.1 * (logit ? x * (1 - x) : 0.5) * (4 * y - 2)) < 1e-7);
      CHECK(std::abs(flow.number(row + 2, "velocity") - 0.1 * (logit ? y * (1 - y) : 0.5) * (2 - 4 * x)) <
            1e-7);
    }
  }
}

TEST_CASE("the regret bound at each round is that of a run that ends there") {
  const Output output = perform(pennies);
  const report::Curve bound = report::Series({output.json, output.files}).curve(0, "regret_bound");
  REQUIRE(bound.x.size() == 5);
  // log n / rate + (sd^2 / 2 + range^2 / 8) rate t
  for (std::size_t i = 0; i < 5; ++i)
    CHECK(bound.y[i] == doctest::Approx(std::log(2) / 0.1 + 0.1 * bound.x[i]));
}

TEST_CASE("a point of a series is the result of a run that ends there") {
  const Output whole = perform(pennies), part = perform(pennies, {{"rounds", 20}});
  for (const char* measure : {"nash_gap", "average_nash_gap"}) {
    CHECK(report::Series({whole.json, whole.files}).curve(report::Series::game, measure).y.end()[-4] ==
          part.json["game"][measure]["mean"].get<double>());
  }
}

TEST_CASE("shares too small for a normal double are drawn") {
  const Output output = perform(R"({"game": {"type": "normal_form", "payoffs": [[1, 0]]}, "rounds": 800,
    "agents": [{"type": "hedge", "rate": 1}], "samples": 800})");
  CHECK(report::Series({output.json, output.files}).curve(0, "strategy", "1").y.size() == 801);
  const File tiny{"tiny.csv", "a,b\n5e-324,0\n"};
  CHECK(report::Table(tiny).number(0, "a") > 0);
}

TEST_CASE("a report is made again from its own files alone, or refused with the cause") {
  const TempFolder folder;
  write_output(folder.path(), perform(pennies));
  write_output(folder.path(), perform(pennies, {{"game", "minority"}, {"agents.0.count", 5}}));
  const std::string first = read_text(folder.path() / "report.html");
  REQUIRE(std::filesystem::exists(folder.path() / "flow.csv"));
  remake_report(folder.path());
  CHECK((read_text(folder.path() / "report.html") == first));

  const auto with = [&](const std::string& name, const std::string& text) {
    folder.write(name, text);
    return refusal([&] { remake_report(folder.path()); });
  };
  CHECK_CONTAINS(with("series.csv", "round,group\n1,2,3\n"), "series.csv, row 2: it has 3 cells");
  CHECK_CONTAINS(with("series.csv", "round;group\n1;2\n"), "series.csv: it has no header");
  CHECK_CONTAINS(with("result.json", "{}"), "not the result of a study");
  CHECK_CONTAINS(with("result.json", R"({"ranking": 3})"), "give a folder as --out wrote it");
  CHECK((read_text(folder.path() / "report.html") == first));
  CHECK(hedgerow("report " + (folder.path() / "nowhere").string()).status == 2);
}

TEST_CASE("a grid with no coordinates is laid out unfolded") {
  constexpr int side = 15;
  std::vector<std::pair<int, int>> edges;
  for (int node = 0; node < side * side; ++node) {
    if (node % side > 0) edges.emplace_back(node, node - 1);
    if (node >= side) edges.emplace_back(node - side, node);
  }
  const std::vector<report::Position> at = report::lay_out(side * side, edges);
  int clockwise = 0;
  for (int node = side; node < side * side; ++node) {
    if (node % side == 0) continue;
    const report::Position &own = at[node], &left = at[node - 1], &up = at[node - side];
    clockwise += (left[0] - own[0]) * (up[1] - own[1]) > (left[1] - own[1]) * (up[0] - own[0]);
  }
  CHECK(clockwise % ((side - 1) * (side - 1)) == 0);
}

}  // namespace
}  // namespace hedgerow::test
