#include "games/network/report/layout.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <tuple>

namespace hedgerow::report {
namespace {

using Neighbours = std::vector<std::vector<int>>;
constexpr std::size_t most_pivots = 50;

struct Pivot {
  int node;
  std::vector<double> hops;
  double weight = 0;  ///< How many nodes it stands for.
};

/// Nodes out of reach count as one hop beyond the farthest.
std::vector<double> hops_from(int start, const Neighbours& neighbours) {
  std::vector<double> hops(neighbours.size(), -1);
  std::vector<int> queue{start};
  hops[start] = 0;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const int node = queue[next];
    for (const int other : neighbours[node]) {
      if (hops[other] >= 0) continue;
      hops[other] = hops[node] + 1;
      queue.push_back(other);
    }
  }
  std::ranges::replace(hops, -1, hops[queue.back()] + 1);
  return hops;
}

/// Each is the node farthest from those before it.
std::vector<Pivot> choose_pivots(const Neighbours& neighbours) {
  std::vector<Pivot> pivots;
  std::vector<double> nearest(neighbours.size(), HUGE_VAL);
  std::vector<std::size_t> owner(neighbours.size());
  while (pivots.size() < std::min(most_pivots, neighbours.size())) {
    const auto node = static_cast<int>(std::ranges::max_element(nearest) - nearest.begin());
    pivots.push_back({node, hops_from(node, neighbours)});
    for (std::size_t i = 0; i < nearest.size(); ++i) {
      if (pivots.back().hops[i] < nearest[i]) owner[i] = pivots.size() - 1;
      nearest[i] = std::min(nearest[i], pivots.back().hops[i]);
    }
  }
  for (const std::size_t pivot : owner) ++pivots[pivot].weight;
  return pivots;
}

/// Where a node's terms of the stress would each put it, weighted by 1/hops^2.
Position relaxed(int node, const std::vector<Position>& at, const Neighbours& neighbours,
                 const std::vector<Pivot>& pivots) {
  Position sum{};
  double total = 0;
  const auto pull = [&](int other, double hops, double count) {
    const double dx = at[node][0] - at[other][0], dy = at[node][1] - at[other][1];
    const double stretch = hops / std::sqrt(dx * dx + dy * dy + 1e-12), weight = count / (hops * hops);
    sum = {sum[0] + weight * (at[other][0] + stretch * dx), sum[1] + weight * (at[other][1] + stretch * dy)};
    total += weight;
  };
  for (const int other : neighbours[node]) pull(other, 1, 1);
  for (const Pivot& pivot : pivots) {
    if (pivot.hops[node] > 1) pull(pivot.node, pivot.hops[node], pivot.weight);
  }
  return total > 0 ? Position{sum[0] / total, sum[1] / total} : at[node];
}

/// Turns a layout so that its longest axis is level, with the first nodes towards the left and the top.
void level(std::vector<Position>& at) {
  std::complex<double> sum, squares;
  for (const auto& [x, y] : at) {
    sum += std::complex(x, y);
    squares += std::complex(x, y) * std::complex(x, y);
  }
  const auto turn = std::polar(1.0, -std::arg(squares * static_cast<double>(at.size()) - sum * sum) / 2);
  const auto centre = sum / static_cast<double>(at.size());
  std::complex<double> lean;
  for (std::size_t i = 0; i < at.size(); ++i) {
    const auto turned = turn * (std::complex(at[i][0], at[i][1]) - centre);
    at[i] = {turned.real(), turned.imag()};
    lean += turned / static_cast<double>(i + 1);
  }
  for (auto& [x, y] : at) std::tie(x, y) = std::pair(lean.real() > 0 ? -x : x, lean.imag() < 0 ? -y : y);
}

}  // namespace

// Stress majorisation, with each node held by its neighbours and a few pivots in place of all other nodes.
std::vector<Position> lay_out(std::size_t nodes, const std::vector<std::pair<int, int>>& edges) {
  Neighbours neighbours(nodes);
  for (const auto& [from, to] : edges) {
    if (from == to) continue;
    neighbours[from].push_back(to);
    neighbours[to].push_back(from);
  }
  for (std::vector<int>& own : neighbours) {
    std::ranges::sort(own);
    own.erase(std::unique(own.begin(), own.end()), own.end());
  }
  const std::vector<Pivot> pivots = choose_pivots(neighbours);
  std::vector<Position> at(nodes);
  for (std::size_t i = 0; i < nodes; ++i) {
    const auto hops = [&](std::size_t pivot) { return pivots[pivot % pivots.size()].hops[i]; };
    // Multiples of irrational numbers part the nodes that would start alike.
    const auto nudge = [&](double step) { return std::fmod(static_cast<double>(i) * step, 1.0) / 10; };
    at[i] = {hops(0) - hops(1) + nudge(0.754878), hops(2) - hops(3) + nudge(0.569840)};
  }
  for (int sweep = 0; sweep < 100; ++sweep) {
    for (int node = 0; node < std::ssize(at); ++node) at[node] = relaxed(node, at, neighbours, pivots);
  }
  level(at);
  return at;
}

}  // namespace hedgerow::report
