#include "games/congestion/congestion_match.hpp"

namespace hedgerow {
inline namespace HEDGEROW_ISA {
namespace {

int all_actions(const Game& game) {
  std::size_t actions = 0;
  for (const Role& role : game.roles) actions += role.actions.size();
  return static_cast<int>(actions);
}

}  // namespace

CongestionMatch::CongestionMatch(const CongestionGame& game, const Cohort& cohort, const Wants& wants)
    : cohort_(cohort),
      wants_(wants),
      game_(game),
      choices_(cohort, all_actions(game)),
      counts_(1, all_actions(game)),
      loads_(1, game.resources),
      zeros_(1, game.resources),
      shocks_(game.shocks.times(wants.shock_scale), 1, Purpose::shock) {
  int first = 0;
  for (std::size_t role = 0; role < game.roles.size(); ++role) {
    const std::size_t uses = game.uses[role].size(), actions = game.roles[role].actions.size();
    prices_.push_back({std::exchange(first, first + static_cast<int>(actions)),
                       {1, uses},
                       {1, uses},
                       {1, actions},
                       {1, actions}});
  }
  if (wants.strategies) expected_.emplace(game, cohort);
}

[[gnu::flatten]] void CongestionMatch::collect(const Block& block, const Play& play) {
  if (expected_) expected_->collect(block, play.strategy);
  // Action 0 is left to be worked out from the rest. Of two, the other's count is the sum of the actions.
  for (int a = 1; wants_.actions && a < block.actions; ++a) {
    std::int32_t* count = choices_.row(block, prices_[block.role].first_action + a);
    if (block.actions == 2) return add_over_packs(block, count, [=](auto at) { return at(play.action)[0]; });
    add_over_packs(block, count, [=](auto at) { return select(at(play.action)[0] == a, 1, 0); });
  }
}

[[gnu::flatten]] void CongestionMatch::settle(std::int64_t round) {
  const Rows<const double> shocks =
      game_.shocks ? shocks_.add(cohort_.whole(game_.resources), round, {}, zeros_.rows()) : zeros_.rows();
  if (expected_) expected_->settle();
  if (wants_.actions) count_loads();
  if (wants_.actions || game_.shocks) set_prices(shocks);
}

void CongestionMatch::count_loads() {
  each_lane(cohort_.whole(), [this]<class Real>(Spot<Real> at) {
    const auto loads = at(loads_.rows());
    for (int resource = 0; resource < game_.resources; ++resource) loads[resource] = 0;
    for (std::size_t role = 0; role < prices_.size(); ++role) {
      const auto counts = at(counts_.rows());
      Int<Real> rest = static_cast<std::int32_t>(game_.roles[role].count);
      for (int a = 1; a < std::ssize(game_.roles[role].actions); ++a)
        rest -= counts[a] = choices_.take(at, prices_[role].first_action + a);
      counts[0] = rest;
      for (const CongestionGame::Use& use : game_.uses[role]) {
        for (const int action : use.actions) loads[use.resource] += counts[action];
      }
    }
  });
}

void CongestionMatch::set_prices(Rows<const double> shocks) {
  each_lane(cohort_.whole(), [=, this]<class Real>(Spot<Real> at) {
    for (std::size_t role = 0; role < prices_.size(); ++role) {
      const Prices& prices = prices_[role];
      const std::vector<CongestionGame::Use>& uses = game_.uses[role];
      for (int u = 0; u < std::ssize(uses); ++u) {
        const Int<Real> load = at(loads())[uses[u].resource];
        const Real shock = at(shocks)[uses[u].resource], present = (*uses[u].cost)(load) + shock;
        at(prices.present.rows())[u] = present;
        if (!wants_.sampled) continue;
        publish(cohort_, at, prices.present.rows(), u, present);
        publish(cohort_, at, prices.joining.rows(), u, (*uses[u].cost)(load + 1) + shock);
      }
      for (int a = 0; const std::vector<int>& held : game_.held[role]) {
        Real payoff = 0.0, shock = 0.0;
        for (const int u : held) payoff -= at(prices.present.rows())[u];
        publish(cohort_, at, prices.at_loads.rows(), a, payoff);
        if (expected_) {
          for (const int u : held) shock -= at(shocks)[uses[u].resource];
          publish(cohort_, at, prices.shocks.rows(), a, shock);
        }
        ++a;
      }
    }
  });
}

[[gnu::flatten]] Rows<const double> CongestionMatch::pay(const Block& block, const Play& play, Feedback kind,
                                                         Rows<double> out) {
  const Prices& prices = prices_[block.role];
  if (kind == Feedback::virtual_) return prices.at_loads.shared();
  if (kind == Feedback::bandit) return pick_played(block, prices.at_loads.shared(), play.action, out);
  if (kind == Feedback::expected) {
    each_lane(block, [=, shocks = prices.shocks.shared()](auto at) {
      for (int a = 0; a < at.block.actions; ++a) at(out)[a] = at(shocks)[a];
    });
    expected_->charge(block, play.strategy, out);
    return out;
  }
  const std::vector<CongestionGame::Use>& uses = game_.uses[block.role];
  each_lane(block, [=, &uses, present = prices.present.shared(),
                    joining = prices.joining.shared()]<class Real>(Spot<Real> at) {
    const Real played = convert<double>(at(play.action)[0]);
    for (int a = 0; a < at.block.actions; ++a) at(out)[a] = 0.0;
    for (int u = 0; u < std::ssize(uses); ++u) {
      Real cost = at(joining)[u];
      for (const int action : uses[u].actions) cost = select(played == action, at(present)[u], cost);
      for (const int action : uses[u].actions) at(out)[action] -= cost;
    }
  });
  return out;
}

void CongestionMatch::measure(int, Rows<double> out) const {
  each_lane(cohort_.whole(), [=, this]<class Real>(Spot<Real> at) {
    Real potential = 0.0;
    for (int resource = 0; resource < game_.resources; ++resource) {
      if (const auto& cost = game_.common_costs[resource])
        potential += cost->cumulative(at(loads())[resource]);
    }
    at(out)[0] = potential;
  });
}

}  // namespace HEDGEROW_ISA

template <>
std::unique_ptr<Match> open_congestion_match<compiled_isa>(const CongestionGame& game, const Cohort& cohort,
                                                           const Wants& wants) {
  return std::make_unique<CongestionMatch>(game, cohort, wants);
}

}  // namespace hedgerow
