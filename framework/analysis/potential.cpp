#include "framework/analysis/potential.hpp"

#include "framework/analysis/resolution.hpp"

namespace hedgerow {

std::optional<std::vector<double>> exact_potential(const PayoffTable& table) {
  double tolerance = 0;
  for (const auto& payoffs : table.payoffs) tolerance += 2 * resolution(payoffs);

  // Last player first: the profiles below a player's stride are then known, and define the rest of its block.
  std::vector<double> potential(table.profiles(), 0.0);
  for (std::size_t player = table.actions.size(); player-- > 0;) {
    const auto& payoffs = table.payoffs[player];
    const std::size_t stride = table.stride(player), block = stride * table.actions[player].size();
    for (std::size_t profile = stride; profile < block; ++profile) {
      potential[profile] = potential[profile % stride] + (payoffs[profile] - payoffs[profile % stride]);
    }
  }
  for (std::size_t player = 0; player < table.actions.size(); ++player) {
    const auto& payoffs = table.payoffs[player];
    const std::size_t stride = table.stride(player), actions = table.actions[player].size();
    for (std::size_t profile = 0; profile < potential.size(); ++profile) {
      const std::size_t first = profile - profile / stride % actions * stride;
      const double gain = payoffs[profile] - payoffs[first];
      if (std::abs(potential[profile] - potential[first] - gain) > tolerance) return std::nullopt;
    }
  }
  return potential;
}

}  // namespace hedgerow
