#pragma once

// Who takes over a population of entrants. payoffs[i][j] is what i earns against j.

#include <cstdint>

#include "framework/tournament/matrix.hpp"

namespace hedgerow {

/// Alpha-rank (Omidshafiei and others 2019) with one population and local selection: the share of time that
/// each entrant holds the whole population, when mutants are rare.
std::vector<double> alpha_rank(const Matrix& payoffs, double alpha, int population);

/// Alpha-rank with a population for each seat: the mass of each profile. Both tables are [row][column].
Matrix alpha_rank(const Matrix& row_payoffs, const Matrix& column_payoffs, double alpha, int population);

struct Moran {
  Matrix fixation;             ///< [i][j]: the chance that one i takes over a population of j.
  std::vector<double> shares;  ///< Of the time, when mutants are rare (Fudenberg and Imhof 2006).
};

/// The Moran process, solved exactly. Fitness is exp(selection times the mean payoff against all the others).
Moran moran(const Matrix& payoffs, double selection, int population);

struct Replicator {
  std::vector<double> times;                ///< In generations: about a hundred, from 0 to the end.
  std::vector<std::vector<double>> shares;  ///< [time][entrant]
  std::vector<double> average;              ///< Over the whole time.
};

/// The replicator equation from equal shares. A generation is a time of 1 / (the range of the payoffs).
Replicator replicator(const Matrix& payoffs, std::int64_t generations);

}  // namespace hedgerow
