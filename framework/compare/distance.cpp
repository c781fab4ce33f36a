#include "framework/compare/distance.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "framework/lanes/random.hpp"

namespace hedgerow {
namespace {

/// For each pooled replicate, +1 or -1 for its half. The first deal is the real one.
using Deals = std::vector<std::vector<signed char>>;

Deals deal(int replicates, int deals, std::uint64_t seed) {
  Deals sides(deals + 1, std::vector<signed char>(2 * replicates, -1));
  for (int index = 0; index <= deals; ++index) {
    std::fill_n(sides[index].begin(), replicates, 1);
    for (int last = 2 * replicates - 1; index > 0 && last > 0; --last)
      std::swap(sides[index][last],
                sides[index][Draws<double>(seed, last, everyone, index, Purpose::start).below(last + 1)]);
  }
  return sides;
}

/// Adds `weight` times the area between the halves' distribution functions to each deal's sum.
void add_areas(std::vector<double> pooled, const std::vector<double>& second, const Deals& sides,
               double weight, std::vector<double>& sums) {
  pooled.insert(pooled.end(), second.begin(), second.end());
  std::vector<std::size_t> order(pooled.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return pooled[i]; });
  std::ranges::sort(pooled);
  for (std::size_t index = 0; index < sides.size(); ++index) {
    double area = 0;
    for (std::int64_t i = 0, lead = 0; i + 1 < std::ssize(order); ++i) {
      lead += sides[index][order[i]];
      area += static_cast<double>(std::abs(lead)) * (pooled[i + 1] - pooled[i]);
    }
    sums[index] += weight * area / static_cast<double>(second.size());
  }
}

Distance distance_of(std::span<const double> by_deal) {
  if (by_deal.size() == 1) return {by_deal[0]};
  const Moments chance = Moments::of(by_deal.subspan(1));
  return {by_deal[0], chance.mean, sqrt(chance.variance())};
}

std::vector<const Reading*> strategies(const Summary& summary) {
  std::vector<const Reading*> found;
  for (const Reading& reading : summary.series) {
    if (reading.name == "strategy") found.push_back(&reading);
  }
  return found;
}

}  // namespace

Distances distances(const Summary& first, const Summary& second, int deals, std::uint64_t seed) {
  const std::vector<const Reading*> ones = strategies(first), others = strategies(second);
  const Deals sides = deal(static_cast<int>(ones[0]->values[0].each.size()), deals, seed);
  const double weight = 0.5 / (ones.back()->group + 1);
  std::map<std::int64_t, std::vector<double>> sums;
  for (std::size_t i = 0; i < ones.size(); ++i) {
    std::vector<double>& by_deal = sums.try_emplace(ones[i]->round, sides.size()).first->second;
    for (std::size_t a = 0; a < ones[i]->values.size(); ++a)
      add_areas(ones[i]->values[a].each, others[i]->values[a].each, sides, weight, by_deal);
  }

  Distances found;
  std::vector<double> mean(sides.size());
  for (const auto& [round, by_deal] : sums) {
    found.rounds.push_back(round);
    found.by_round.push_back(distance_of(by_deal));
    for (std::size_t index = 0; round > 0 && index < mean.size(); ++index)
      mean[index] += by_deal[index] / static_cast<double>(sums.size() - 1);
  }
  found.mean = distance_of(mean);
  return found;
}

}  // namespace hedgerow
