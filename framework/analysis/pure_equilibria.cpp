#include "framework/analysis/pure_equilibria.hpp"

#include "framework/analysis/resolution.hpp"

namespace hedgerow {

PureEquilibria pure_equilibria(const PayoffTable& table) {
  const std::size_t profiles = table.profiles();
  std::vector<bool> beaten(profiles), tied(profiles);
  for (std::size_t player = 0; player < table.actions.size(); ++player) {
    const auto& payoffs = table.payoffs[player];
    const double tie = resolution(payoffs);
    const std::size_t stride = table.stride(player), block = stride * table.actions[player].size();
    for (std::size_t others = 0; others < profiles / block * stride; ++others) {
      const std::size_t first = others / stride * block + others % stride, end = first + block;
      double best = payoffs[first];
      for (std::size_t p = first; p < end; p += stride) best = std::max(best, payoffs[p]);
      std::size_t best_replies = 0;
      for (std::size_t p = first; p < end; p += stride) best_replies += best - payoffs[p] <= tie;
      for (std::size_t p = first; p < end; p += stride) {
        if (best - payoffs[p] > tie) beaten[p] = true;
        if (best_replies > 1) tied[p] = true;
      }
    }
  }
  PureEquilibria found;
  for (std::size_t profile = 0; profile < profiles; ++profile) {
    if (beaten[profile]) continue;
    found.all.push_back(profile);
    if (!tied[profile]) found.strict.push_back(profile);
  }
  return found;
}

std::vector<std::size_t> actions_at(const PayoffTable& table, std::size_t profile) {
  std::vector<std::size_t> actions(table.actions.size());
  for (std::size_t player = actions.size(); player-- > 0; profile /= table.actions[player].size()) {
    actions[player] = profile % table.actions[player].size();
  }
  return actions;
}

}  // namespace hedgerow
