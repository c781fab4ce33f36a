#include "games/minority/minority_sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "framework/report/words.hpp"
#include "framework/sweep/figures.hpp"

namespace hedgerow::report {

void add_minority_sweep(Report& report, const Json& sweep) {
  std::map<double, std::vector<std::array<double, 3>>> by_agents;
  std::set<std::pair<double, double>> seen;
  std::array<double, 3> lowest{0, INFINITY};
  bool remembers = false;
  for (const Json& point : sweep.at("points")) {
    const Json& result = point.at("result");
    if (!result.contains("/game/volatility"_json_pointer) ||
        !result.contains("/scenario/game/memory"_json_pointer))
      continue;
    double agents = 0;
    for (const Json& group : result.at("groups")) agents += group.at("count").get<double>();
    const Json& volatility = result["game"]["volatility"];
    const double ratio = std::ldexp(1 / agents, result["scenario"]["game"]["memory"].get<int>());
    remembers = remembers || result["scenario"]["game"]["memory"] != 0;
    // Points that differ in something else do not lie on one curve.
    if (!seen.emplace(agents, ratio).second) return;
    const auto& added = by_agents[agents].emplace_back(std::array<double, 3>{
        ratio, volatility.at("mean"), volatility.at("se").is_null() ? NAN : volatility["se"].get<double>()});
    if (added[1] < lowest[1]) lowest = added;
  }
  if (seen.size() < 3 || !remembers) return;

  Figure figure({"phase_transition", "Volatility against 2^M/N",
                 "Agents who toss coins give 1. Dotted: 0.3374, where theory puts the transition for many "
                 "agents with two tables each. Shaded: two standard errors.",
                 "2^M/N", "Volatility"});
  if (by_agents.size() > colour_count) {
    auto& all = by_agents[0];
    while (by_agents.size() > 1)
      std::ranges::copy(by_agents.extract(std::next(by_agents.begin())).mapped(), std::back_inserter(all));
  }
  for (std::size_t index = 0; const auto& [agents, estimates] : by_agents) {
    figure.curve(curve_through(estimates), {.name = "N = " + in_words(agents),
                                            .colour = colour(index++),
                                            .markers = true,
                                            .listed = agents > 0});
  }
  figure.curve({{0.3374, 0.3374}, {lowest[1] / 1.5, 1}},
               {.name = "theory's transition", .colour = grey, .dash = "dot"});
  figure.logarithmic("xaxis");
  if (lowest[1] > 0) figure.logarithmic("yaxis");
  report.finding.push_back(
      fmt::format("The volatility is least, {}, at 2^M/N = {}.", in_words(lowest[1]), in_words(lowest[0])));
  report.add(std::move(figure));
}

}  // namespace hedgerow::report
