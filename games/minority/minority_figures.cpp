#include "games/minority/minority_figures.hpp"

#include "framework/report/words.hpp"

namespace hedgerow::report {
namespace {

Curve level(const Curve& over, double value) {
  return over.x.empty() ? Curve{} : Curve{{over.x.front(), over.x.back()}, {value, value}};
}

}  // namespace

void add_minority(Report& report, const Json& result, const Series& series) {
  const Json& game = result.at("game");
  double players = 0;
  for (const Json& group : result.at("groups")) players += group.at("count").get<double>();
  double capacity = result.at("scenario").at("game").at("capacity");
  if (capacity < 1) capacity *= players;
  // The volatility of independent draws that fill the side +1 on average.
  const double chance = 4 * capacity / players * (1 - capacity / players);

  if (game.contains("volatility")) {
    const Json& measured = game.at("volatility");
    const double mean = measured.at("mean"),
                 se = measured.at("se").is_null() ? 0 : measured.at("se").get<double>();
    const double margin = std::max(2 * se, 0.1 * chance);
    report.finding.push_back(
        fmt::format("Volatility is {}, against {} for random play, so the crowd coordinates {} chance.",
                    with_error(measured), in_words(chance),
                    mean < chance - margin   ? "better than"
                    : mean > chance + margin ? "worse than"
                                             : "about as well as"));
  }
  if (game.contains("attendance")) {
    report.finding.push_back(fmt::format(
        "On average {} of {} choose +1, which holds {}.", with_error(game.at("attendance")),
        counted(players, "player"), capacity < 1000 ? fmt::format("{:g}", capacity) : in_words(capacity)));
  }

  const Curve present = series.curve(Series::game, "attendance"),
              swings = series.curve(Series::game, "volatility");
  Figure attendance({"attendance", "Attendance",
                     "How many choose +1 in each sampled round." + band_words(present), "Round",
                     "Players on side +1"});
  attendance.curve(present, {"attendance"});
  attendance.curve(level(present, capacity), {"capacity", ink, "dash", 1.5});
  report.add(std::move(attendance));

  Figure volatility(
      {"volatility", "Volatility",
       "The squared imbalance between the sides, per player, in each sampled round." + band_words(swings),
       "Round", "A² / N"});
  volatility.curve(swings, {"volatility"});
  if (game.contains("volatility"))
    volatility.curve(level(swings, game.at("volatility").at("mean")), {"mean after the burn-in", colour(1)});
  volatility.curve(level(swings, chance), {"random play", ink, "dash", 1.5});
  report.add(std::move(volatility));
}

}  // namespace hedgerow::report
