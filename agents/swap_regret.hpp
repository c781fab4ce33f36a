#pragma once

#include "agents/hedge.hpp"
#include "agents/parts.hpp"

namespace hedgerow {

/// No regret for any swap of one action for another (Blum and Mansour 2007), so joint play approaches the
/// correlated equilibria. A copy of Hedge for each action says what to play instead of it. The agent plays
/// the stationary law x of that advice, and copy i learns from x_i times the payoffs.
class SwapRegret : public Rule {
 public:
  static Parameters parameters() { return {Rate::parameter()}; }

  SwapRegret(const Seat& seat, const Node& keys)
      : Rule(seat, {.feedback = Feedback::expected, .own_action = false}),
        rate_(Rate::read(keys, {Hedge::tuning(actions) / seat.spread(), 0.5})) {
    if (actions > 256)
      keys.fail("a swap_regret agent can have at most 256 actions, and this seat has {}", actions);
  }

  template <class Real>
  void strategy(const LaneTurn<Real>& turn, Column<Real> shares) const {
    const int n = actions;
    const double rate = rate_(static_cast<double>(turn.round));
    for (int i = 0; i < n; ++i) {
      for (int j = 0; j < n; ++j) shares[j] = turn[scores_][i * n + j];
      play_softmax(turn, shares, n, rate);
      // With no zeros, the chain has one stationary law.
      for (int j = 0; j < n; ++j) turn[advice_][i * n + j] = max(shares[j], 1e-100);
    }
    stationary(turn[advice_], shares);
    for (int a = 0; a < n; ++a) turn[played_][a] = shares[a];
  }

  template <class Real>
  void learn(const LaneObservation<Real>& seen) const {
    const auto u = seen.payoffs();
    for (int i = 0; i < actions; ++i) {
      for (int j = 1; j < actions; ++j) seen[scores_][i * actions + j] += seen[played_][i] * (u[j] - u[0]);
    }
  }

 private:
  /// Grassmann, Taksar and Heyman's elimination, which overwrites the chain.
  template <class Real>
  void stationary(Column<Real> chain, Column<Real> law) const {
    const int n = actions;
    for (int k = n - 1; k > 0; --k) {
      Real leaving = 0.0;
      for (int j = 0; j < k; ++j) leaving += chain[k * n + j];
      for (int i = 0; i < k; ++i) {
        const Real through = chain[i * n + k] /= leaving;
        for (int j = 0; j < k; ++j) chain[i * n + j] += through * chain[k * n + j];
      }
    }
    law[0] = 1.0;
    for (int k = 1; k < n; ++k) {
      law[k] = 0.0;
      for (int i = 0; i < k; ++i) law[k] += law[i] * chain[i * n + k];
      normalise(law, k + 1, Real(1.0 + law[k]));
    }
  }

  Rate rate_;
  Array<double> scores_ = array(std::ptrdiff_t{actions} * actions),
                advice_ = array(std::ptrdiff_t{actions} * actions);
  Array<double> played_ = array(actions);
};

}  // namespace hedgerow
