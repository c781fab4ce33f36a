#include "games/network/solve/solution.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "framework/output/text_table.hpp"
#include "games/network/solve/equilibrium.hpp"

namespace hedgerow::network {
namespace {

PairTable pair_table(const Network& network, const Assignment& assignment,
                     const std::vector<int>& selected_links) {
  const std::size_t count = network.pairs.size();
  const std::vector<double> prices = network.prices(assignment.loads), zeros(count);
  PairTable table{zeros, std::vector(count, never), zeros,
                  std::vector<double>(selected_links.size() * count)};
  // The solver leaves each pair's shortest route in its bundle.
  for (const Bundle& bundle : assignment.bundles) {
    for (const Bundle::Route& route : bundle.routes) {
      double cost = 0;
      for (const int link : bundle.links_of(route)) cost += prices[link];
      const double trips = table.trips[route.pair] = network.pairs[route.pair].trips;
      table.least_costs[route.pair] = std::min(table.least_costs[route.pair], cost);
      table.mean_costs[route.pair] += cost * route.load / trips;
      for (std::size_t k = 0; k < selected_links.size(); ++k) {
        if (std::ranges::count(bundle.links_of(route), selected_links[k]) > 0)
          table.selected[k * count + route.pair] += route.load;
      }
    }
  }
  return table;
}

}  // namespace

Solution::Solution(const Node& keys, Team& team, double gap)
    : timeline_(read_timeline(keys)), notes_(timeline_.notes) {
  for (const Phase& phase : timeline_.phases) {
    const Network& network = phase.network;
    const auto traffic = [&](const Assignment& assignment, std::string_view name) {
      if (assignment.relative_gap > gap)
        notes_.push_back(fmt::format("the {} stopped improving at a gap of {:.1e}, short of {:g}.", name,
                                     assignment.relative_gap, gap));
      const std::vector<double>& loads = assignment.loads;
      return Traffic{{network, {loads}, loads},
                     network.total_cost(loads, loads),
                     network.beckmann(loads),
                     assignment.relative_gap};
    };
    Solved& solved = phases_.emplace_back();
    {
      const Assignment settled = equilibrium(network, team, {gap});
      solved.equilibrium = traffic(settled, "equilibrium");
      if (phases_.size() == 1) pairs_ = pair_table(network, settled, timeline_.selected_links);
    }
    solved.optimum = traffic(optimum(network, team, {gap}), "optimum");
    std::ranges::move(saturation_notes(network, solved.equilibrium.links), std::back_inserter(notes_));
  }
}

Json Solution::json() const {
  Json phases = Json::array();
  for (const Solved& solved : phases_) {
    const Phase& phase = timeline_.phases[phases.size()];
    const auto totals = [](const Traffic& traffic) {
      return Json{{"beckmann", traffic.beckmann},
                  {"total_cost", traffic.total_cost},
                  {"relative_gap", traffic.relative_gap}};
    };
    phases.push_back({{"first_round", phase.first_round},
                      {"change", phase.change},
                      {"trips", phase.network.trips()},
                      {"equilibrium", totals(solved.equilibrium)},
                      {"optimum", totals(solved.optimum)},
                      {"price_of_anarchy", solved.price_of_anarchy()}});
  }
  const Network& network = timeline_.first();
  Json result{{"format", 1},
              {"notes", notes_},
              {"intrazonal_trips", network.intrazonal},
              {"selected", selected_json(network, timeline_.selected_links, pairs_)}};
  for (const char* key : {"trips", "equilibrium", "optimum", "price_of_anarchy"})
    result[key] = phases[0][key];
  result["equilibrium"]["links"] = links_json(network, phases_[0].equilibrium.links, {});
  result["optimum"]["flows"] = phases_[0].optimum.links.flows;
  result["phases"] = std::move(phases);
  return result;
}

std::string Solution::text() const {
  const Network& first = timeline_.first();
  std::string text = fmt::format(
      "network: {} nodes, {} links, {:.10g} trips{}\n\n", first.nodes.size(), first.links.size(),
      first.trips(),
      first.intrazonal > 0 ? fmt::format(" (and {:.10g} that stay in their zone)", first.intrazonal) : "");
  std::vector<std::vector<std::string>> rows{{""},
                                             {"equilibrium"},
                                             {"  total cost"},
                                             {"  cost of a trip"},
                                             {"  Beckmann value"},
                                             {"  relative gap"},
                                             {"optimum"},
                                             {"  total cost"},
                                             {"  cost of a trip"},
                                             {"price of anarchy"}};
  for (std::size_t index = 0; index < phases_.size(); ++index) {
    const auto& [settled, best] = phases_[index];
    const Phase& phase = timeline_.phases[index];
    const auto total = [](double value) { return fmt::format("{:.8g}", value); };
    const auto each = [trips = phase.network.trips()](double value) {
      return fmt::format("{:.6g}", trips > 0 ? value / trips : 0);
    };
    const std::vector<std::string> column{phase.change.empty() ? "at the start" : phase.change,
                                          "",
                                          total(settled.total_cost),
                                          each(settled.total_cost),
                                          total(settled.beckmann),
                                          fmt::format("{:.1e}", settled.relative_gap),
                                          "",
                                          total(best.total_cost),
                                          each(best.total_cost),
                                          fmt::format("{:.5f}", phases_[index].price_of_anarchy())};
    for (std::size_t row = 0; row < rows.size(); ++row) rows[row].push_back(column[row]);
  }
  if (phases_.size() == 1) rows.erase(rows.begin());
  text += text_table(rows);
  for (const std::string& note : notes_) text += fmt::format("\nNote: {}\n", printable(note));
  return text;
}

std::vector<File> Solution::files() const {
  std::vector<File> all =
      traffic_files(timeline_.first(), phases_[0].equilibrium.links, {}, pairs_, timeline_.selected_links);
  std::vector<Snapshot> settled, best;
  for (int index = 0; index < std::ssize(phases_); ++index) {
    settled.push_back({index, timeline_.phases[index].network, phases_[index].equilibrium.links});
    best.push_back({index, timeline_.phases[index].network, phases_[index].optimum.links});
  }
  all.push_back({"links_by_phase.csv", links_csv("phase", settled, {})});
  all.push_back({"optimum_by_phase.csv", links_csv("phase", best, {})});
  return all;
}

}  // namespace hedgerow::network
