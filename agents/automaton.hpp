#pragma once

#include "framework/contracts/rule.hpp"

namespace hedgerow {

/// A finite-state machine for a repeated game (Moore 1956; Rubinstein 1986). It starts in state 0.
struct Machine {
  std::vector<std::vector<double>> plays;  ///< Each state's mixed strategy.
  int others = 1;                          ///< How many actions the other player has; 1 if it is not watched.
  /// The next state, by state, its own action and the other's, the last varying fastest. Empty with one
  /// state.
  std::vector<std::int32_t> next{};
};

/// Plays a Machine.
class Automaton : public Rule {
 public:
  Automaton(const Seat& seat, const Machine& machine)
      : Rule(seat, {.feedback = Feedback::none, .others = machine.others > 1}),
        others_(machine.others),
        next_(machine.next) {
    for (const std::vector<double>& shares : machine.plays)
      shares_.insert(shares_.end(), shares.begin(), shares.end());
  }

  template <class Real>
  void strategy(const LaneTurn<Real>& turn, Column<Real> shares) const {
    const Int<Real> row = turn[state_][0] * actions;
    for (int a = 0; a < actions; ++a) {
      shares[a] = next_.empty()            ? Real(shares_[a])
                  : actions == 2 && a == 1 ? 1.0 - shares[0]
                                           : gather(shares_.data() + a, row);
    }
  }

  template <class Real>
  void learn(const LaneObservation<Real>& seen) const {
    if (next_.empty()) return;
    const Int<Real> row = seen[state_][0] * actions + seen.action();
    seen[state_][0] = gather(next_.data(), needs.others ? row * others_ + seen.other() : row);
  }

 private:
  int others_;
  std::vector<double> shares_;
  std::vector<std::int32_t> next_;
  Array<std::int32_t> state_ = array<std::int32_t>(1);
};

/// `machine`, `memory_one` and the named strategies of the prisoner's dilemma. `learner` makes an
/// Automaton's.
std::vector<AgentType> machine_types(std::shared_ptr<const Learner> (*learner)(const Seat&, const Machine&));

}  // namespace hedgerow
