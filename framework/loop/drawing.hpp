#pragma once

#include "framework/lanes/each_lane.hpp"

namespace hedgerow::inline HEDGEROW_ISA {

/// Turns the strategies that agents give into those that they play: closed actions, if `open` is not null,
/// lose their shares, and `explore` of the whole is spread evenly.
inline void finish_strategies(const Block& block, Rows<double> strategy, double explore,
                              Rows<const std::int32_t> open) {
  const int n = block.actions;
  if (!open) {
    if (explore == 0) return;
    each_lane(block, [=, even = explore / n]<class Real>(Spot<Real> at) {
      for (int a = 0; a < n; ++a) at(strategy)[a] = fma(Real(1 - explore), at(strategy)[a], Real(even));
    });
    return;
  }
  each_lane(block, [=]<class Real>(Spot<Real> at) {
    const auto is_open = [&](int a) { return convert<double>((at(open)[0] >> a) & 1); };
    Real total = 0.0, count = 0.0;
    for (int a = 0; a < n; ++a) {
      total = fma(is_open(a), at(strategy)[a], total);
      count += is_open(a);
    }
    const auto offered = total > 1e-300;
    const Real own = select(offered, (1 - explore) / total, 0.0),
               even = select(offered, explore, 1.0) / count;
    for (int a = 0; a < n; ++a) at(strategy)[a] = is_open(a) * fma(own, at(strategy)[a], even);
  });
}

/// Turns strategies into those of a hand that, by this chance, plays one of the other open actions instead.
inline void tremble(const Block& block, Rows<double> strategy, double chance, Rows<const std::int32_t> open) {
  const int n = block.actions;
  each_lane(block, [=, even = chance / max(n - 1, 1)]<class Real>(Spot<Real> at) {
    const Column<Real> x = at(strategy);
    if (!open) {
      for (int a = 0; n > 1 && a < n; ++a) x[a] = fma(Real(1 - chance - even), x[a], Real(even));
      return;
    }
    const auto is_open = [&](int a) { return convert<double>((at(open)[0] >> a) & 1); };
    Real rest = -1.0;
    for (int a = 0; a < n; ++a) rest += is_open(a);
    const Real each = chance / max(rest, 1.0);
    for (int a = 0; a < n; ++a) x[a] = is_open(a) * fma(1.0 - each * (rest + 1.0), x[a], each);
  });
}

/// Draws each lane's action, and keeps its probability if `chance` is not null. See Luck for `luck`.
[[gnu::flatten, gnu::noinline]] inline void draw_actions(const Block& block, std::int64_t round,
                                                         Purpose purpose, Rows<const double> strategy,
                                                         Rows<std::int32_t> action, Rows<double> chance = {},
                                                         Rows<const double> luck = {}) {
  each_lane(block, [=]<class Real>(Spot<Real> at) {
    const Real uniform = luck ? at(luck)[0] : at.draws(round, purpose).uniform();
    Real drawn = 0.0, drawn_share = at(strategy)[0], below = drawn_share;
    for (int a = 1; a < at.block.actions; ++a) {
      const Real share = at(strategy)[a];
      // Even where the shares add up to a little under 1, an action without a share is never drawn.
      const auto reached = below <= uniform && share > 0.0;
      drawn = select(reached, static_cast<double>(a), drawn);
      drawn_share = select(reached, share, drawn_share);
      below += share;
    }
    at(action)[0] = convert<std::int32_t>(drawn);
    if (chance) at(chance)[0] = drawn_share;
  });
}

}  // namespace hedgerow::inline HEDGEROW_ISA
