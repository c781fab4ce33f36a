#pragma once

#include "agents/parts.hpp"

namespace hedgerow {

/// Replies best to the others' whole record of play (Brown 1951; Robinson 1951), which is to play the action
/// with the highest total payoff. Actions that tie share equally.
class FictitiousPlay : public Rule {
 public:
  static Parameters parameters() {
    return {{"start", Kind::list | Kind::text, "its mixed strategy in round 0 (default: uniform)"}};
  }

  FictitiousPlay(const Seat& seat, const Node& keys, double memory = 1)
      : Rule(seat, {.feedback = Feedback::sampled, .own_action = false}),
        memory_(memory),
        slack_(1e-9 * seat.spread()),
        first_(keys["start"].given() ? seat.strategy(keys["start"]) : std::vector<double>{}) {}

  template <class Real>
  void strategy(const LaneTurn<Real>& turn, Column<Real> shares) const {
    const bool opening = turn.round == 0 && !first_.empty();
    for (int a = 0; a < actions; ++a) shares[a] = opening ? Real(first_[a]) : turn[totals_][a];
    if (!opening) play_best(turn, shares, actions, slack_);
  }

  template <class Real>
  void learn(const LaneObservation<Real>& seen) const {
    const auto u = seen.payoffs();
    for (int a = 1; a < actions; ++a) seen[totals_][a] = memory_ * seen[totals_][a] + (u[a] - u[0]);
  }

 private:
  double memory_, slack_;
  std::vector<double> first_;
  Array<double> totals_ = array(actions);  ///< Less that of action 0.
};

/// Replies best to the last round alone (Cournot 1838).
struct BestResponse : FictitiousPlay {
  BestResponse(const Seat& seat, const Node& keys) : FictitiousPlay(seat, keys, 0) {}
};

}  // namespace hedgerow
