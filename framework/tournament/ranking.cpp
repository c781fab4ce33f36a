#include "framework/tournament/ranking.hpp"

#include <boost/math/distributions/students_t.hpp>

#include "framework/tournament/scoresheet.hpp"

namespace hedgerow {
namespace {

constexpr double error_rate = 0.05;

double standard_error(const Moments& moments) { return std::sqrt(moments.variance() / moments.count); }

Statistic statistic(const Moments& moments) {
  return Statistic::of({.name = "score", .values = {{moments, moments}}});
}

/// The two-sided p-value of a lead. One that has no spread is certain, unless it is only rounding.
double p_value(const Moments& lead, double grain) {
  if (abs(lead.mean) <= grain) return 1;
  if (lead.squares == 0) return 0;
  return 2 * cdf(boost::math::students_t(lead.count - 1), -abs(lead.mean) / standard_error(lead));
}

/// [i][j]: whether i's score is significantly above j's.
std::vector<std::vector<bool>> significant_leads(const Scoresheet& sheet) {
  const std::size_t n = sheet.entrants.size();
  const double grain = Extent(sheet.payoffs).grain();
  std::vector<std::tuple<double, std::size_t, std::size_t>> tests;
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j < i; ++j) tests.emplace_back(p_value(sheet.leads[i][j], grain), i, j);
  }
  std::ranges::sort(tests);
  std::vector ahead(n, std::vector<bool>(n));
  auto untested = static_cast<double>(tests.size());
  for (const auto& [p, i, j] : tests) {
    if (p * untested-- > error_rate) break;
    (sheet.leads[i][j].mean > 0 ? ahead[i][j] : ahead[j][i]) = true;
  }
  return ahead;
}

std::vector<Standing> finishers(const Contest& contest, const Scoresheet& sheet) {
  const int n = static_cast<int>(sheet.entrants.size());
  if (n == 0) return {};
  const auto ahead = significant_leads(sheet);
  const double samples = sheet.score[0].count;
  const double reach = samples > 1 ? quantile(boost::math::students_t(samples - 1), 1 - error_rate / 2) : 0;
  std::vector<Standing> standings;
  for (int i = 0; i < n; ++i) {
    const Moments& score = sheet.score[i];
    Standing own{.entrant = sheet.entrants[i],
                 .name = contest.entrants[sheet.entrants[i]].name,
                 .score = statistic(score),
                 .wins = statistic(sheet.wins[i]),
                 .regret = statistic(sheet.regret[i]),
                 .places = {1, n}};
    if (samples > 1)
      own.interval = {score.mean - reach * standard_error(score), score.mean + reach * standard_error(score)};
    for (int j = 0; j < n; ++j) {
      own.places[0] += ahead[j][i] ? 1 : 0;
      own.places[1] -= ahead[i][j] ? 1 : 0;
      if (j != i && !ahead[i][j] && !ahead[j][i])
        own.tied_with.push_back(contest.entrants[sheet.entrants[j]].name);
    }
    standings.push_back(std::move(own));
  }
  std::ranges::stable_sort(standings, std::greater{}, [](const Standing& own) { return own.score.mean[0]; });
  return standings;
}

}  // namespace

std::vector<Standing> rank(const Contest& contest, const Scoresheet& sheet) {
  std::vector<Standing> standings = finishers(contest, sheet);
  const std::array last{static_cast<int>(standings.size()) + 1, contest.ranked};
  for (int i = 0; i < contest.ranked; ++i) {
    const Entrant& entrant = contest.entrants[i];
    if (!entrant.forfeit.empty())
      standings.push_back({.entrant = i, .name = entrant.name, .forfeit = entrant.forfeit, .places = last});
  }
  return standings;
}

}  // namespace hedgerow
