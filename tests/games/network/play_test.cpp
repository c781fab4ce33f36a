#include <cmath>
#include <numeric>

#include "tests/games/network/scenarios.hpp"

using namespace hedgerow;
using namespace hedgerow::test;
using doctest::Approx;

namespace {

Json roads(const Result& result) { return Json(result)["network"]; }
double gap(const Result& result) { return result.game.at("relative_gap").mean[0]; }
std::vector<double> flows(const Result& result) { return column(roads(result)["links"], "flow"); }
double sum(const std::vector<double>& values) { return std::accumulate(values.begin(), values.end(), 0.0); }

/// Keeps to its habit.
class Stubborn : public Agent {
 public:
  explicit Stubborn(const Seat& seat) : route_(seat.habit) {}
  void strategy(const Turn& /*turn*/, std::span<double> shares) override { shares[route_] = 1; }
  void learn(const Observation& /*seen*/) override {}

 private:
  int route_;
};

}  // namespace

TEST_CASE("learners show Braess's paradox, and marginal tolls undo it") {
  const std::string braess = read_text("examples/networks/braess.json");
  for (const Result& result :
       {play(braess),
        play(braess, {{"game.population", "flows"}, {"measure", nullptr}, {"feedback.noise", 0}}),
        play(braess, {{"game.population", "flows"},
                      {"measure", nullptr},
                      {"agents.0", "accelerated"},
                      {"feedback.noise", 0}})}) {
    CHECK(distance(column(roads(result)["phases"], "mean_cost"), {65, 80, 64.6875}) < 0.05);
    CHECK(roads(result)["oscillates"] == false);
  }
}

TEST_CASE("hedge flows follow the logit recurrence, and oscillate above the rate 1.5") {
  const auto at_rate = [](double rate, int rounds) {
    return play(parallel_links, {{"game.population", "flows"}, {"agents.0.rate", rate}, {"rounds", rounds}});
  };
  // Round 0 is even, at costs 2.5 and 3.5.
  CHECK(flows(at_rate(0.7, 2))[0] == Approx(3 / (1 + std::exp(-0.7))));
  CHECK(distance(flows(at_rate(1.45, 1000)), {2, 1}) < 1e-9);
  CHECK(at_rate(1.45, 1000).notes.empty());
  CHECK(roads(at_rate(1.55, 1000))["oscillates"] == true);
  CHECK_CONTAINS(summary(at_rate(1.55, 1000)), "oscillate");
  CHECK(roads(play(parallel_links, {{"game.trips_per_agent", 0.001}, {"agents.0.rate", 2}}))["oscillates"] ==
        true);
}

TEST_CASE("each kind of feedback gives the payoffs that define it") {
  // One agent, who weighs 3 trips, takes the near link: it costs 4, and the far one costs 2 empty or 5 with
  // it.
  const auto odds = [](const char* feedback) {
    const Result result = play(
        parallel_links, {{"game.trips_per_agent", 3},
                         {"rounds", 1},
                         {"feedback", feedback},
                         {"agents.0", R"({"type": "hedge", "rate": 1, "start": [0.999999, 0.000001]})"_j}});
    CHECK(means(result, "payoff")[0] == -4);
    return std::log(means(result, "final_strategy")[1] / means(result, "final_strategy")[0] * 999999);
  };
  CHECK(odds("virtual") == Approx(4 - 2));
  CHECK(odds("sampled") == Approx(4 - 5));
  CHECK(odds("expected") == Approx(4 - 2 - 6e-6).epsilon(1e-9));
}

TEST_CASE("car units make the load, and trips the flow") {
  for (const char* population : {"travellers", "flows"}) {
    const Json link =
        roads(play(parallel_links, {{"game.population", population},
                                    {"game.links.1.open", false},
                                    {"game.demand.0.trips", 14},
                                    {"rounds", 3},
                                    {"agents", Json{{{"type", "hedge"}, {"share", 10.0 / 14}},
                                                    {{"type", "hedge"}, {"car_units", 0.5}}}}}))["links"][0];
    CHECK(distance(link["group_flows"], {10, 4}) < 1e-12);
    CHECK(link["load"] == Approx(12));
    CHECK(link["cost"] == Approx(13));
  }
}

TEST_CASE("a toll parts groups by their value of time") {
  // With one group on each link the costs are 2.5 and 3.5, and the toll is worth 0.2 to one and 4 to the
  // other.
  for (const char* population : {"travellers", "flows"}) {
    const Result result =
        play(parallel_links,
             {{"game.population", population},
              {"game.links.0.toll", 2},
              {"game.trips_per_agent", 0.01},
              {"agents",
               R"([{"type": "hedge", "value_of_time": 10}, {"type": "hedge", "value_of_time": 0.5}])"_j}});
    CHECK(distance(roads(result)["links"][0]["group_flows"], {1.5, 0}) < 0.011);
    CHECK(roads(result)["phases"][0]["equilibrium_cost"] == Approx(3));
    CHECK(gap(result) < 0.002);
  }
}

TEST_CASE("demand keeps its total through rounding and events, and flow is conserved") {
  const Json events =
      R"([{"round": 3, "demand_factor": 0.5, "close": "x4y4 <-> x5y4"}, {"round": 5, "demand": [{"from": "x1y1", "to": "x2y7", "trips": 100.25}]}])"_j;
  for (const Json& agent : {Json("hedge"), Json("exp3"), Json("accelerated")}) {
    const Result result =
        play(small_grid, {{"game.population", agent == "accelerated" ? "flows" : "travellers"},
                          {"agents.0", agent},
                          {"game.trips_per_agent", 7.3},
                          {"game.events", events},
                          {"game.select_links", "x4y4 -> x4y5"},
                          {"rounds", 9}});
    const Json network = roads(result);
    double out_of_origin = 0, past_junction = 0;
    for (const Json& link : network["links"]) {
      const auto balance = [&](const char* node) {
        return link["flow"].get<double>() * ((link["from"] == node) - (link["to"] == node));
      };
      out_of_origin += balance("x1y1");
      past_junction += balance("x5y4");
      if (!link["open"]) CHECK(link["flow"] == 0);
      if (link["link"] == "x4y4 -> x4y5")
        CHECK(link["flow"] == Approx(sum(column(network["selected"], "trips"))));
    }
    CHECK(network["trips"] == Approx(9 * 2000 + 100.25));
    CHECK(std::abs(out_of_origin - 100.25) < 7.3);
    CHECK(std::abs(past_junction) < 1e-8);
  }
  CHECK(sum(flows(play(parallel_links, {{"game.demand.0.trips", 3.4}}))) == Approx(3.4));
}

TEST_CASE("a run can start from equilibrium") {
  const auto first_gap = [](Settings settings) {
    Scenario study = scenario(small_grid, settings);
    return gap(run(study.set("rounds", 1).set("game.start", "equilibrium"),
                   builtins().add(agent_type<Stubborn>("stubborn"))));
  };
  CHECK(gap(play(small_grid, {{"rounds", 1}})) > 0.1);
  CHECK(first_gap({}) < 0.003);
  CHECK(first_gap({{"agents.0", "stubborn"}}) < 0.003);
  CHECK(first_gap({{"game.population", "flows"}}) < 0.003);
}

TEST_CASE("route sets hold what equilibrium needs") {
  Json links = Json::array();
  for (int link = 0; link < 12; ++link) links.push_back({{"from", 1}, {"to", 2}, {"cost", {0, 1}}});
  CHECK(play(parallel_links, {{"game.links", links}, {"game.routes", 2}}).groups[0].actions.size() == 12);
  const Result closed =
      play(small_grid, {{"game.events", R"([{"round": 300, "close": ["x4y4 <-> x5y4", "x4y4 <-> x4y5"]}])"_j},
                        {"game.trips_per_agent", 4},
                        {"agents.0.discount", 0.99},
                        {"rounds", 900}});
  CHECK(gap(closed) < 0.02);
}

TEST_CASE("incidents and shocks have the stated law") {
  const auto on_one_link = [](const char* key, const Json& value) {
    return play(parallel_links, {{"game.links.1.open", false},
                                 {key, value},
                                 {"replicates", 200},
                                 {"rounds", 25},
                                 {"burn_in", 1}})
        .groups[0]
        .measures.at("payoff");
  };
  // An incident lasts two rounds, so one is under way with the chance 1 - 0.9^2, and then the load counts
  // double.
  CHECK(errors_from(on_one_link("game.incidents", R"({"chance": 0.1, "rounds": 2})"_j), -4 - 3 * 0.19) < 4);
  // A standard deviation from 200 replicates has a relative error of 0.05.
  CHECK(std::abs(on_one_link("game.shocks", 2).sd[0] / (2 / std::sqrt(24)) - 1) < 0.2);
}

TEST_CASE("the same seed gives the same bytes on any threads and instruction set") {
  for (const char* population : {"travellers", "flows"}) {
    const Scenario study = scenario(small_grid, {{"game.size", 17},
                                                 {"game.population", population},
                                                 {"game.trips_per_agent", 3},
                                                 {"feedback.noise", 1},
                                                 {"rounds", 6},
                                                 {"replicates", 2},
                                                 {"game.incidents", R"({"chance": 0.01})"_j}});
    const std::string alone = Json(run(study, builtins(Isa::scalar), {.threads = 1})).dump();
    for (const unsigned threads : {2, 7}) CHECK((Json(run(study, {.threads = threads})).dump() == alone));
  }
}

TEST_CASE("the scenario in a result repeats the run") {
  for (const char* population : {"travellers", "flows"}) {
    const Result first = play(small_grid, {{"game.population", population},
                                           {"game.trips_per_agent", 20},
                                           {"feedback.noise", 1},
                                           {"rounds", 5}});
    CHECK((Json(play(first.scenario.dump())) == Json(first)));
  }
}

TEST_CASE("groups that do not suit a network are refused") {
  CHECK_CONTAINS(complaint(parallel_links, {{"agents.0.count", 3}}), "sets the counts itself; use 'share'");
  CHECK_CONTAINS(complaint(parallel_links, {{"agents.0.share", 0.5}}), "the shares add up to 0.5");
  CHECK_CONTAINS(complaint(parallel_links, {{"agents", R"([{"type": "hedge", "share": 0.01}, "exp3"])"_j}}),
                 "less than one of the 3 agents");
  CHECK_CONTAINS(complaint(parallel_links, {{"agents.0", "accelerated"}}), "\"population\": \"flows\"");
  CHECK_CONTAINS(complaint(parallel_links, {{"agents.0", "exp3"}, {"game.population", "flows"}}),
                 "flows learn by 'hedge' or 'accelerated'");
  CHECK_CONTAINS(complaint(parallel_links, {{"feedback.delay", 2}, {"game.population", "flows"}}),
                 "feedback.delay: flows see");
  CHECK_CONTAINS(complaint(parallel_links, {{"game.demand.0.trips", 1e13}}), "game.trips_per_agent");
}

TEST_CASE("accelerated flows reach a gap of 1e-4 on the small public networks") {
  const auto data = public_data();
  if (!data) return;
  for (const char* name :
       {"Anaheim", "Berlin-Friedrichshain", "Braess-Example", "Eastern-Massachusetts", "SiouxFalls"}) {
    CHECK(gap(play(public_network(*data, name),
                   {{"game.population", "flows"}, {"agents.0", "accelerated"}})) < 1e-4);
  }
}

TEST_CASE("noisy travellers learn Sioux Falls") {
  const auto data = public_data();
  if (!data) return;
  const std::string city = public_network(*data, "SiouxFalls");
  CHECK(gap(play(city, {{"game.trips_per_agent", 20}, {"feedback.noise", 1}, {"rounds", 500}})) < 0.01);
  CHECK(gap(play(
            city,
            {{"game.trips_per_agent", 20}, {"feedback.noise", 1}, {"rounds", 2000}, {"agents.0", "exp3"}})) <
        0.08);
}
