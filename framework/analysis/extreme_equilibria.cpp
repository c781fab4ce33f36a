// The extreme equilibria are the completely labelled pairs of vertices of the two best-response polytopes
// P = {x >= 0 : B' x <= 1} and Q = {y >= 0 : A y <= 1}. A label is an action, of either player; a vertex
// carries it when the action is unplayed (its own) or a best reply (the other's).
#include "framework/analysis/extreme_equilibria.hpp"

#include <algorithm>
#include <bitset>
#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>
#include <numeric>
#include <unordered_set>
#include <utility>

#include "framework/analysis/whole_payoffs.hpp"

namespace hedgerow {
namespace {

constexpr std::size_t max_labels = 128;
constexpr std::size_t max_shorter_side = 20;

using Labels = std::bitset<max_labels>;
using Integer =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

struct Vertex {
  Labels labels;
  std::vector<double> strategy;
};

/// A basis of {x >= 0 : M x + slack = 1}, kept in whole numbers by fraction-free pivoting.
/// Row i says: determinant * basic[i] + sum_j at(i, j) * free[j] = at(i, columns).
class Tableau {
 public:
  /// The variables x carry the labels from `first_own`, and the slacks those from `first_slack`.
  Tableau(std::size_t rows, std::size_t columns, std::size_t first_own, std::size_t first_slack, auto matrix)
      : basic_(rows), free_(columns), first_own_(first_own), first_slack_(first_slack) {
    std::iota(basic_.begin(), basic_.end(), first_slack);
    std::iota(free_.begin(), free_.end(), first_own);
    for (std::size_t i = 0; i < rows; ++i) {
      for (std::size_t j = 0; j <= columns; ++j) entries_.emplace_back(j < columns ? matrix(i, j) : 1);
    }
  }

  std::size_t columns() const { return free_.size(); }

  /// The work of reaching this basis, finding its neighbours and leaving it.
  double cost() const { return double(entries_.size()) * (160 + 1.6 * double(msb(determinant_))); }

  Labels free_labels() const {
    Labels labels;
    for (const std::size_t label : free_) labels.set(label);
    return labels;
  }

  Labels free_labels_after(std::size_t row, std::size_t column) const {
    return free_labels().reset(free_[column]).set(basic_[row]);
  }

  Vertex vertex() const {
    Vertex vertex{free_labels(), std::vector(columns(), 0.0)};
    const auto is_own = [&](std::size_t i) {
      return basic_[i] >= first_own_ && basic_[i] < first_own_ + columns();
    };
    Integer total = 0;
    for (std::size_t i = 0; i < basic_.size(); ++i) {
      if (at(i, columns()) == 0) vertex.labels.set(basic_[i]);
      if (is_own(i)) total += at(i, columns());
    }
    for (std::size_t i = 0; i < basic_.size(); ++i) {
      if (!is_own(i)) continue;
      const Integer share = (at(i, columns()) << 128) / total;
      vertex.strategy[basic_[i] - first_own_] = std::ldexp(share.convert_to<double>(), -128);
    }
    return vertex;
  }

  /// The lexicographic ratio test. The bases that it reaches are the vertices of a slightly perturbed
  /// polytope, so they are few, connected, and cover every vertex of a degenerate one.
  std::size_t leaving_row(std::size_t column) const {
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < basic_.size(); ++i) {
      if (at(i, column) > 0 && (!best || leaves_before(i, *best, column))) best = i;
    }
    return best.value();
  }

  /// Exchanges a basic variable for a free one. The same call again undoes it.
  void pivot(std::size_t row, std::size_t column) {
    for (std::size_t i = 0; i < basic_.size(); ++i) {
      if (i == row) continue;
      for (std::size_t j = 0; j <= columns(); ++j) {
        if (j != column) at(i, j) = (at(i, j) * at(row, column) - at(i, column) * at(row, j)) / determinant_;
      }
      at(i, column) = -at(i, column);
    }
    std::swap(at(row, column), determinant_);
    std::swap(basic_[row], free_[column]);
  }

 private:
  Integer& at(std::size_t i, std::size_t j) { return entries_[i * (columns() + 1) + j]; }
  const Integer& at(std::size_t i, std::size_t j) const { return entries_[i * (columns() + 1) + j]; }

  bool leaves_before(std::size_t i, std::size_t k, std::size_t column) const {
    const auto compare = [&](std::size_t j) {
      return (at(i, j) * at(k, column)).compare(at(k, j) * at(i, column));
    };
    int order = compare(columns());
    for (std::size_t slack = first_slack_; order == 0; ++slack) {
      const std::size_t j = std::ranges::find(free_, slack) - free_.begin();
      order = j < columns() ? compare(j) : (basic_[i] == slack) - (basic_[k] == slack);
    }
    return order < 0;
  }

  std::vector<std::size_t> basic_, free_;  ///< Labels
  std::size_t first_own_, first_slack_;
  std::vector<Integer> entries_;
  Integer determinant_ = 1;
};

/// Every vertex but the origin, by a depth-first walk along the edges.
std::optional<std::vector<Vertex>> vertices(Tableau tableau, Work& work) {
  std::unordered_set<Labels> bases{tableau.free_labels()}, known;
  std::vector<Vertex> found;
  std::vector<std::pair<std::size_t, std::size_t>> path;
  for (std::size_t column = 0; column < tableau.columns() || !path.empty();) {
    if (column == tableau.columns()) {
      tableau.pivot(path.back().first, path.back().second);
      column = path.back().second + 1;
      path.pop_back();
    } else if (const std::size_t row = tableau.leaving_row(column);
               bases.insert(tableau.free_labels_after(row, column)).second) {
      tableau.pivot(row, column);
      if (!work.spend(tableau.cost())) return std::nullopt;
      path.emplace_back(row, std::exchange(column, 0));
      if (Vertex vertex = tableau.vertex(); known.insert(vertex.labels).second)
        found.push_back(std::move(vertex));
    } else {
      ++column;
    }
  }
  return found;
}

}  // namespace

std::optional<std::vector<StrategyPair>> extreme_equilibria(std::span<const double> a,
                                                            std::span<const double> b, std::size_t rows,
                                                            Work work) {
  const std::size_t columns = a.size() / rows;
  if (rows + columns > max_labels || std::min(rows, columns) > max_shorter_side) return std::nullopt;
  const auto whole_a = whole_payoffs(a), whole_b = whole_payoffs(b);
  const auto p = vertices(
      Tableau(columns, rows, 0, rows, [&](auto j, auto i) { return whole_b[i * columns + j]; }), work);
  const auto q = vertices(
      Tableau(rows, columns, rows, 0, [&](auto i, auto j) { return whole_a[i * columns + j]; }), work);
  if (!p || !q || !work.spend(double(p->size()) * double(q->size()))) return std::nullopt;

  const Labels all = Labels().set() >> (max_labels - rows - columns);
  std::vector<StrategyPair> equilibria;
  for (const Vertex& x : *p) {
    for (const Vertex& y : *q) {
      if ((x.labels | y.labels) == all) equilibria.push_back({x.strategy, y.strategy});
    }
    if (equilibria.size() > max_extreme_equilibria) return std::nullopt;
  }
  std::ranges::sort(equilibria, std::greater{});
  return equilibria;
}

}  // namespace hedgerow
