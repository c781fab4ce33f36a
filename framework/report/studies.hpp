#pragma once

#include "framework/report/series.hpp"

namespace hedgerow::report {

/// A report with no finding or figures yet: the title, setting and notes of a result.
Report outline(const Json& result, std::string command);

// Each of these adds a finding and figures.

/// For `run` and `sde`. Measures of the game that already have a figure of their name get no other.
void add_run(Report& report, const Stored& stored, const Series& series);
void add_comparison(Report& report, const Stored& stored);
void add_tournament(Report& report, const Stored& stored);
/// For one match of a tournament.
void add_replay(Report& report, const Stored& stored);
/// For `solve` on a payoff table.
void add_solution(Report& report, const Stored& stored);

/// One set of agents to draw in a phase portrait.
struct Cloud {
  std::string name;  ///< Empty where it is the only one.
  std::vector<Sighting> sightings;
};

/// The square or each seat's simplex, where the study has a flow field or equilibria for one.
void add_portraits(Report& report, const Stored& stored, const std::vector<Cloud>& clouds);

}  // namespace hedgerow::report
