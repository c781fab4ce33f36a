#include "framework/tournament/nash_averaging.hpp"

#include <Eigen/Cholesky>
#include <Eigen/LU>

#include "framework/analysis/linear_program.hpp"
#include "framework/lanes/math.hpp"

namespace hedgerow {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// An equilibrium p of an antisymmetric game that plays every action that any equilibrium plays, and against
/// which the rest lose. One exists (Tucker 1956): maximise t subject to A p <= 0 and p - A p >= t.
std::optional<VectorXd> widest_equilibrium(const MatrixXd& leads) {
  const Index n = leads.rows();
  MatrixXd rows = MatrixXd::Zero(2 * n + 1, n + 1);
  rows.topLeftCorner(n, n) = leads;
  rows.block(n, 0, n, n) = leads - MatrixXd::Identity(n, n);
  rows.block(n, n, n, 1).setOnes();
  rows.bottomLeftCorner(1, n).setOnes();
  LinearProgram program{std::vector<double>(n + 1),
                        std::vector<double>(n + 1),
                        {rows.data(), rows.data() + rows.size()},
                        std::vector<double>(2 * n + 1, -infinity),
                        std::vector<double>(2 * n + 1)};
  program.cost.back() = -1;
  program.row_least.back() = program.row_most.back() = 1;
  Work work;
  const auto optimum = minimise(program, work);
  if (!optimum || optimum->x.back() <= 0) return std::nullopt;
  return Eigen::Map<const VectorXd>(optimum->x.data(), n);
}

/// Moves p along the columns of `free` to its greatest entropy with `rivals` p <= 0, by Newton's method under
/// a logarithmic barrier that fades. p starts strictly inside.
void maximise_entropy(VectorXd& p, const MatrixXd& free, const MatrixXd& rivals) {
  const MatrixXd closing = rivals.lazyProduct(free);
  for (int fade = 0; fade <= 12; ++fade) {
    const double barrier = pow(0.1, fade);
    for (int step = 0; step < 50; ++step) {
      const VectorXd slack = -rivals.lazyProduct(p), logs = p.unaryExpr([](double x) { return log(x); });
      const VectorXd slope = free.transpose().lazyProduct(logs) +
                             barrier * closing.transpose().lazyProduct(slack.cwiseInverse());
      const MatrixXd by_share = p.cwiseInverse().asDiagonal() * free,
                     by_slack = slack.cwiseInverse().asDiagonal() * closing;
      const MatrixXd curvature =
          free.transpose().lazyProduct(by_share) + barrier * by_slack.transpose().lazyProduct(by_slack);
      const VectorXd move = -curvature.ldlt().solve(slope), change = free.lazyProduct(move);
      // No share or slack may change by more than half of itself.
      const double largest =
          max(by_share.lazyProduct(move).lpNorm<Eigen::Infinity>(),
              rivals.rows() > 0 ? by_slack.lazyProduct(move).lpNorm<Eigen::Infinity>() : 0);
      if (!std::isfinite(largest)) return;
      p += min(1.0, 0.5 / largest) * change;
      if (largest < 1e-6) break;
    }
  }
}

}  // namespace

std::optional<NashAverage> nash_average(const Matrix& payoffs) {
  const auto n = static_cast<Index>(payoffs.size());
  const Extent extent(payoffs);
  const MatrixXd raw =
      MatrixXd::NullaryExpr(n, n, [&](Index i, Index j) { return extent.gap(payoffs[i][j], payoffs[j][i]); });
  const double largest = raw.maxCoeff();
  const MatrixXd leads = raw / (largest > 0 ? largest : 1);
  const std::optional<VectorXd> widest = widest_equilibrium(leads);
  if (!widest) return std::nullopt;

  const VectorXd losses = -leads.lazyProduct(*widest);
  std::vector<Index> played, rivals;
  for (Index i = 0; i < n; ++i) ((*widest)[i] > losses[i] ? played : rivals).push_back(i);
  const auto size = static_cast<Index>(played.size());
  // All equilibria leave the played actions indifferent, and add up to 1.
  MatrixXd fixed = MatrixXd::Ones(size + 1, size);
  fixed.topRows(size) = leads(played, played);
  Eigen::FullPivLU<MatrixXd> factors(fixed);
  factors.setThreshold(1e-9);
  VectorXd p = (*widest)(played);
  if (factors.dimensionOfKernel() > 0) maximise_entropy(p, factors.kernel(), leads(rivals, played));

  NashAverage average{std::vector<double>(n), std::vector<double>(n)};
  for (Index k = 0; k < size; ++k) average.weights[played[k]] = p[k];
  for (const Index i : rivals) {
    for (Index k = 0; k < size; ++k) average.ratings[i] += raw(i, played[k]) * p[k];
  }
  return average;
}

}  // namespace hedgerow
