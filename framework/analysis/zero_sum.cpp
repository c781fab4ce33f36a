#include "framework/analysis/zero_sum.hpp"

#include <numeric>

#include "framework/analysis/linear_program.hpp"
#include "framework/analysis/resolution.hpp"

namespace hedgerow {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// A typical payoff and a typical distance from it. They are medians, so that a few huge penalties do not
/// push the differences between the other payoffs below the solver's tolerance.
struct Scale {
  double centre, unit;
};

double median(std::vector<double>& values) {
  std::ranges::nth_element(values, values.begin() + (values.size() - 1) / 2);
  return values[(values.size() - 1) / 2];
}

Scale typical_scale(std::span<const double> matrix) {
  std::vector<double> values(matrix.begin(), matrix.end());
  const double centre = median(values), tie = resolution(matrix);
  for (double& value : values) value = std::abs(value - centre);
  std::erase_if(values, [&](double distance) { return distance <= tie; });
  return {centre, values.empty() ? std::max(tie, std::numeric_limits<double>::min()) : median(values)};
}

/// Maximise v subject to (x' A)_j >= v for every column j, over mixed strategies x. The last variable is v.
LinearProgram maximin_program(std::span<const double> matrix, std::size_t rows, Scale scale) {
  const std::size_t columns = matrix.size() / rows;
  LinearProgram program{.cost = std::vector(rows, 0.0),
                        .least = std::vector(rows, 0.0),
                        .row_least = std::vector(columns, 0.0),
                        .row_most = std::vector(columns, infinity)};
  for (std::size_t i = 0; i < rows; ++i) {
    for (const double payoff : matrix.subspan(i * columns, columns)) {
      program.matrix.push_back((payoff - scale.centre) / scale.unit);
    }
    program.matrix.push_back(1);
  }
  program.matrix.insert(program.matrix.end(), columns, -1.0);
  program.matrix.push_back(0);
  program.cost.push_back(-1);
  program.least.push_back(-infinity);
  program.row_least.push_back(1);
  program.row_most.push_back(1);
  return program;
}

/// The mixed strategy in all but the last of `weights`.
std::vector<double> strategy(std::vector<double> weights) {
  weights.pop_back();
  for (double& weight : weights) weight = weight > 1e-15 ? weight : 0;
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= total;
  return weights;
}

}  // namespace

bool is_constant_sum(const PayoffTable& table) {
  if (table.payoffs.size() != 2) return false;
  const auto &a = table.payoffs[0], &b = table.payoffs[1];
  const double tie = resolution(a) + resolution(b);
  return std::ranges::equal(a, b, [&](double x, double y) { return std::abs(x + y - (a[0] + b[0])) <= tie; });
}

std::optional<Minimax> minimax(std::span<const double> matrix, std::size_t rows, Work& work) {
  // The simplex method takes at least about as many steps as the shorter side is long.
  const std::size_t columns = matrix.size() / rows;
  if (double(matrix.size()) * double(std::min(rows, columns) + 30) > work.left()) return std::nullopt;
  const Scale scale = typical_scale(matrix);
  const auto optimum = minimise(maximin_program(matrix, rows, scale), work);
  if (!optimum) return std::nullopt;

  Minimax solution{0, strategy(optimum->x), strategy(optimum->prices)};
  std::vector<double> by_row(rows), by_column(columns);
  for (std::size_t i = 0; i < rows; ++i) {
    for (std::size_t j = 0; j < columns; ++j) {
      by_row[i] += (matrix[i * columns + j] - scale.centre) * solution.column[j];
      by_column[j] += (matrix[i * columns + j] - scale.centre) * solution.row[i];
    }
  }
  const double lower = std::ranges::min(by_column), upper = std::ranges::max(by_row);
  const bool certified = upper - lower <= 1e-7 * (scale.unit + std::abs(lower)) + resolution(matrix);
  if (!certified) return std::nullopt;
  solution.value = scale.centre + std::midpoint(lower, upper);
  return solution;
}

}  // namespace hedgerow
