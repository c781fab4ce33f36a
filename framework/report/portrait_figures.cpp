#include <algorithm>
#include <cmath>
#include <numbers>

#include "framework/report/studies.hpp"
#include "framework/report/words.hpp"

namespace hedgerow::report {
namespace {

using Profile = std::vector<Numbers>;  ///< By seat and action.
struct Point {
  double x, y;
};

constexpr double height = std::numbers::sqrt3 / 2;

/// How profiles are drawn: on the square of both seats' first actions, or on one seat's simplex. It is
/// linear, so it also serves for velocities.
struct View {
  bool square;
  std::size_t seat = 0;

  Point operator()(const Profile& profile) const {
    if (square) return {profile.at(0).at(0), profile.at(1).at(0)};
    const Numbers& shares = profile.at(seat);
    return {shares.at(1) + shares.at(2) / 2, height * shares.at(2)};
  }
};

void extend(Curve& curve, Point point) {
  curve.x.push_back(point.x);
  curve.y.push_back(point.y);
}

/// A column of flow.csv or equilibria.csv, as a profile for each value of `key`.
std::vector<Profile> profiles(const Table& table, const char* key, const char* column) {
  std::vector<Profile> all;
  for (std::size_t row = 0; row < table.size(); ++row) {
    const auto changes = [&](const char* name) {
      return row == 0 || table.number(row, name) != table.number(row - 1, name);
    };
    if (changes(key)) all.emplace_back();
    if (changes(key) || changes("seat")) all.back().emplace_back();
    all.back().back().push_back(table.number(row, column));
  }
  return all;
}

/// Lengths go by the square root of speed, so that slow regions still show their direction.
void draw_flow(Figure& figure, const Table& flow, View view) {
  const std::vector<Profile> places = profiles(flow, "point", "share"),
                             moves = profiles(flow, "point", "velocity");
  const auto speed = [&](const Profile& move) {
    return std::sqrt(view(move).x * view(move).x + view(move).y * view(move).y);
  };
  double fastest = 0;
  for (const Profile& move : moves) fastest = std::max(fastest, speed(move));
  Curve arrows;
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (speed(moves[i]) <= 1e-9 * fastest) continue;
    const double scale = 0.03 / std::sqrt(speed(moves[i]) * fastest), dx = scale * view(moves[i]).x,
                 dy = scale * view(moves[i]).y;
    const auto [x, y] = view(places[i]);
    for (const auto& [along, across] : {Point{-1, 0}, {1, 0}, {0.3, 0.35}, {1, 0}, {0.3, -0.35}, {NAN, NAN}})
      extend(arrows, {x + along * dx - across * dy, y + along * dy + across * dx});
  }
  if (arrows.x.empty()) return;
  Json& trace = figure.add(R"({"type": "scatter", "mode": "lines", "name": "flow", "hoverinfo": "skip",
                               "line": {"color": "#a4adb6", "width": 1}})"_json);
  trace["x"] = plotted(arrows.x);
  trace["y"] = plotted(arrows.y);
  figure.caption += flow.text(0, "dynamics") == "own"
                        ? "Arrows: the agents' flow without noise, at their last rates"
                        : "Arrows: the replicator dynamics";
  figure.caption += !view.square && places[0].size() == 2 ? ", where both play alike. " : ". ";
}

void draw_cloud(Figure& figure, const Cloud& cloud, View view, std::size_t index) {
  std::map<double, std::map<double, Profile>> runs;  // By replicate and round.
  for (const Sighting& seen : cloud.sightings) runs[seen.replicate][seen.round].push_back(seen.shares);
  const bool alone = cloud.name.empty();
  Curve starts, ends;
  std::size_t drawn = 0;
  for (const auto& [replicate, rounds] : runs) {
    Curve path;
    for (const auto& [round, profile] : rounds) extend(path, view(profile));
    extend(ends, {path.x.back(), path.y.back()});
    if (rounds.size() == 1 || (!alone && drawn > 0)) continue;
    extend(starts, {path.x[0], path.y[0]});
    figure.curve(path, {.name = alone ? fmt::format("replicate {}", replicate) : cloud.name,
                        .colour = colour(index + drawn),
                        .width = drawn == 0 ? 1.6 : 0.6});
    ++drawn;
  }
  figure.points(ends.x, ends.y,
                {.name = alone ? "end" : cloud.name, .colour = alone ? ink : colour(index), .listed = alone},
                "circle", ends.x.size() > 20 ? 5 : 8, ends.x.size() > 20 ? 0.3 : 1);
  if (index == 0) figure.points(starts.x, starts.y, {"start", ink}, "square", 9);
}

void frame_simplex(Figure& figure, const Names& actions) {
  figure.canvas();
  figure.curve({{0, 1, 0.5, 0}, {0, 0, height, 0}}, {.colour = grey, .width = 1, .listed = false});
  figure.layout()["xaxis"]["range"] = {-0.06, 1.06};
  figure.layout()["yaxis"]["range"] = {-0.1, height + 0.1};
  for (std::size_t a = 0; a < 3; ++a) {
    figure.layout()["annotations"].push_back({{"text", label(actions[a], 20)},
                                              {"x", a == 2   ? 0.5
                                                    : a == 1 ? 1.04
                                                             : -0.04},
                                              {"y", a == 2 ? height + 0.05 : -0.05},
                                              {"xanchor", a == 2   ? "center"
                                                          : a == 1 ? "right"
                                                                   : "left"},
                                              {"showarrow", false}});
  }
}

void frame_square(Figure& figure) {
  for (const char* axis : {"xaxis", "yaxis"})
    figure.layout()[axis].update(
        R"({"range": [-0.02, 1.02], "constrain": "domain", "showgrid": false, "mirror": true})"_json);
  figure.layout()["yaxis"]["scaleanchor"] = "x";
}

struct Player {
  std::string name;
  Names actions;
};

std::vector<Player> players(const Json& result) {
  std::vector<Player> all;
  if (!result.contains("groups")) {
    for (const Json& actions : result.at("actions"))
      all.push_back({fmt::format("player {}", all.size()), actions});
    return all;
  }
  for (const std::string& name : group_names(result)) {
    const Json& group = result.at("groups").at(all.size());
    if (group.at("count") == 2)
      return {{name + ", seat 0", group.at("actions")}, {name + ", seat 1", group.at("actions")}};
    all.push_back({name, group.at("actions")});
  }
  return all;
}

}  // namespace

void add_portraits(Report& report, const Stored& stored, const std::vector<Cloud>& clouds) {
  if (stored.file("flow.csv") == nullptr) return;
  const std::vector<Player> seats = players(stored.result);
  const auto draw = [&](Figure figure, View view) {
    draw_flow(figure, stored.table("flow.csv"), view);
    for (std::size_t index = 0; index < clouds.size(); ++index)
      draw_cloud(figure, clouds[index], view, index);
    Curve equilibria;
    for (const Profile& profile : profiles(stored.table("equilibria.csv"), "equilibrium", "share"))
      extend(equilibria, view(profile));
    figure.points(equilibria.x, equilibria.y, {"equilibrium", colour(4)}, "star", 17);
    figure.caption += "Stars: the extreme Nash equilibria.";
    if (!clouds.empty() && !clouds[0].sightings.empty())
      figure.caption += " Lines join single runs' sampled rounds, and dots show where runs end.";
    figure.layout()["height"] = 500;
    report.add(std::move(figure));
  };
  if (seats.size() == 2 && seats[0].actions.size() == 2 && seats[1].actions.size() == 2) {
    const auto axis = [](const Player& seat) {
      return fmt::format("{}: chance of {}", seat.name, action_words(seat.actions[0]));
    };
    Figure figure({"portrait", "Phase portrait", "", axis(seats[0]), axis(seats[1])});
    frame_square(figure);
    draw(std::move(figure), {true});
  }
  for (std::size_t seat = 0; seat < seats.size(); ++seat) {
    if (seats[seat].actions.size() != 3) continue;
    Figure figure({fmt::format("portrait_{}", seat), "Phase portrait: " + seats[seat].name});
    frame_simplex(figure, seats[seat].actions);
    draw(std::move(figure), {false, seat});
  }
}

}  // namespace hedgerow::report
