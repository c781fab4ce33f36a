#include <algorithm>

#include "framework/report/studies.hpp"
#include "framework/report/words.hpp"

namespace hedgerow::report {
namespace {

constexpr std::size_t most_moves = 500;

/// A strip for each seat, with a colour for each action.
Figure moves(const Json& result, const Names& seats) {
  Figure figure({"moves", "Moves", "The action played in each round, up to the 500th.", "Round", "Seat"});
  std::map<std::string, Curve> by_action;
  for (std::size_t seat = 0; seat < seats.size(); ++seat) {
    const Json& path = result.at("paths").at(seat);
    const Json& actions = result.at("groups").at(path.at("group").get<std::size_t>()).at("actions");
    for (std::size_t round = 0; round < std::min(path.at("action").size(), most_moves); ++round) {
      Curve& places = by_action[actions.at(path.at("action").at(round).get<std::size_t>())];
      places.x.push_back(static_cast<double>(round));
      places.y.push_back(static_cast<double>(seat));
    }
  }
  std::size_t index = 0;
  for (const auto& [action, places] : by_action) {
    Json& strip = figure.add(
        R"({"type": "bar", "orientation": "h", "width": 0.7, "marker": {"line": {"width": 0}}})"_json);
    strip["name"] = label(action);
    strip["base"] = plotted(places.x);
    strip["x"] = plotted(Numbers(places.x.size(), 1));
    strip["y"] = plotted(places.y);
    strip["marker"]["color"] = colour(index++);
  }
  figure.layout()["barmode"] = "overlay";
  figure.name_ticks("yaxis", seats);
  return figure;
}

}  // namespace

void add_replay(Report& report, const Stored& stored) {
  const Json& paths = stored.result.at("paths");
  const Names names = group_names(stored.result);
  Figure earnings({"earnings", "Earnings", "Each seat's payoffs so far.", "Round", "Total payoff"});
  Names seats, parts;
  for (std::size_t seat = 0; seat < std::min(paths.size(), colour_count); ++seat) {
    const std::string& name = seats.emplace_back(names.at(paths.at(seat).at("group")));
    Curve total{{0}, {0}};
    for (const double payoff : paths.at(seat).at("payoff").get<Numbers>()) {
      total.x.push_back(total.x.back() + 1);
      total.y.push_back(total.y.back() + payoff);
    }
    parts.push_back(fmt::format("{} earns {}", name, in_words(total.y.back() / total.x.back())));
    earnings.curve(total, {name, colour(seat)});
  }
  report.finding = {fmt::format("In this match, {} a round.", listed(parts))};
  report.notes.emplace_back(
      "this is one match of a tournament; to see it again, add the same --replay options");
  report.add(moves(stored.result, seats));
  report.add(std::move(earnings));
}

}  // namespace hedgerow::report
