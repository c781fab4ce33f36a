#pragma once

#include <optional>
#include <vector>

#include "framework/analysis/work.hpp"

namespace hedgerow {

/// Minimise cost . x subject to least <= x and row_least <= matrix x <= row_most. Bounds may be infinite.
struct LinearProgram {
  std::vector<double> cost, least;
  std::vector<double> matrix;  ///< Dense, one variable's column after another
  std::vector<double> row_least, row_most;
};

struct LinearOptimum {
  std::vector<double> x;
  std::vector<double> prices;  ///< The dual solution, by row
};

/// A basic optimal solution. Nothing where there is none, or where `work` runs out first.
std::optional<LinearOptimum> minimise(const LinearProgram& program, Work& work);

}  // namespace hedgerow
