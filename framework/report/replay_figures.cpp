#include <algorithm>

#include "framework/report/studies.hpp"
#include "framework/report/words.hpp"

namespace hedgerow::report {

void add_replay(Report& report, const Stored& stored) {
  const Json& paths = stored.result.at("paths");
  const Names names = group_names(stored.result);
  Figure moves({"moves", "Moves", "The action that each seat played.", "Round", "Action"}),
      earnings({"earnings", "Earnings", "Each seat's payoffs so far.", "Round", "Total payoff"});
  Names parts;
  for (std::size_t seat = 0; seat < std::min(paths.size(), colour_count); ++seat) {
    const Json& path = paths.at(seat);
    const Pen pen{
        .name = names.at(path.at("group")), .colour = colour(seat), .dash = seat % 2 == 0 ? "solid" : "dot"};
    Curve played{{}, path.at("action")}, total;
    for (const double payoff : path.at("payoff").get<Numbers>()) {
      total.x.push_back(static_cast<double>(total.x.size()));
      total.y.push_back(payoff + (total.y.empty() ? 0 : total.y.back()));
    }
    played.x = total.x;
    parts.push_back(
        fmt::format("{} earns {}", pen.name,
                    in_words(total.y.at(total.y.size() - 1) / static_cast<double>(total.y.size()))));
    moves.curve(played, pen);
    moves.spec["data"].back()["line"]["shape"] = "hvh";
    earnings.curve(total, pen);
  }
  const Json& groups = stored.result.at("groups");
  if (std::ranges::all_of(
          groups, [&](const Json& group) { return group.at("actions") == groups.at(0).at("actions"); }))
    moves.name_ticks("yaxis", groups.at(0).at("actions"));
  report.finding = {fmt::format("In this match, {} a round.", listed(parts))};
  report.notes.emplace_back(
      "this is one match of a tournament; to see it again, add the same --replay options");
  report.add(std::move(moves));
  report.add(std::move(earnings));
}

}  // namespace hedgerow::report
