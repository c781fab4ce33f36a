#pragma once

#include "framework/contracts/rule.hpp"
#include "framework/lanes/lookup.hpp"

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
        states_(static_cast<int>(machine.plays.size())),
        next_(padded(machine.next)) {
    for (int a = 0; a < actions; ++a) {
      for (const std::vector<double>& shares : machine.plays) shares_.push_back(shares[a]);
    }
    // Of two actions, the second has what the first leaves.
    if (actions == 2) shares_.resize(states_);
    shares_ = padded(shares_);
  }

  template <class Real>
  void strategy(const LaneTurn<Real>& turn, Column<Real> shares) const {
    const auto share = [&](int a) { return look_up(std::span(shares_), turn[state_][0] + a * states_); };
    shares[0] = share(0);
    for (int a = 1; a < actions; ++a) shares[a] = actions == 2 ? 1.0 - shares[0] : share(a);
  }

  template <class Real>
  void learn(const LaneObservation<Real>& seen) const {
    if (next_.empty()) return;
    const Int<Real> row = seen[state_][0] * actions + seen.action();
    seen[state_][0] = look_up(std::span(next_), needs.others ? row * others_ + seen.other() : row);
  }

 private:
  int others_, states_;
  std::vector<double> shares_;  ///< By action, and then state.
  std::vector<std::int32_t> next_;
  Array<std::int32_t> state_ = array<std::int32_t>(1);
};

/// `machine`, `memory_one` and the named strategies of the prisoner's dilemma. `learner` makes an
/// Automaton's.
std::vector<AgentType> machine_types(std::shared_ptr<const Learner> (*learner)(const Seat&, const Machine&));

}  // namespace hedgerow
