#pragma once

#include <concepts>
#include <span>

#include "framework/contracts/learner.hpp"

namespace hedgerow {

/// An agent's own random draws: `uniform()`, `normal()` and `below(n)`. Any other source makes runs
/// unrepeatable.
using Random = Draws<double>;

/// What an agent knows when it chooses.
struct Turn {
  std::int64_t round;  ///< From 0.
  int signal;          ///< Public, such as a minority game's history; below Seat::signals.
  std::int32_t open;   ///< See is_open.
  Random& random;
  /// What the other seats played last, in seat order: in the round before, or in an Observation's own round.
  /// Empty before anyone has played, and where Seat::others is.
  std::span<const int> others{};

  /// Whether an action is available. Any share offered to a closed one goes to the rest.
  bool is_open(int action) const { return action >= 32 || (open >> action & 1) != 0; }
};

/// What an agent sees of a round, noise included. Feedback may be set to come late, or to be lost.
struct Observation : Turn {
  int action;                       ///< What it played.
  double chance;                    ///< The probability with which that was drawn.
  double payoff;                    ///< What that earned.
  std::span<const double> payoffs;  ///< What each action would have earned. Empty for a bandit agent.
};

/// A plain agent: one object for each seat and replicate, with any state and ordinary control flow.
/// Its constructor takes `(const Seat&)` or `(const Seat&, const Node& keys)`. Agents run on several
/// threads, so they must share no mutable state.
class Agent {
 public:
  /// Redeclare this as Feedback::sampled, say, to get every action's payoff.
  static constexpr Feedback feedback = Feedback::bandit;

  virtual ~Agent() = default;
  /// Sets `shares`, which starts as zeros, to a mixed strategy.
  virtual void strategy(const Turn& turn, std::span<double> shares) = 0;
  virtual void learn(const Observation& seen) = 0;
  /// Optional: `return archive(all, that, changes);` lets a long run carry on from the middle of a replicate.
  /// Without it, an interrupted replicate starts again.
  virtual bool keep(Archive& /*archive*/) { return false; }
};

/// A learner whose agents come from `make`. `place` names them in messages, and `bytes` is the size of one.
std::shared_ptr<const Learner> plain_learner(std::string place, const Seat& seat, Needs needs,
                                             std::size_t bytes,
                                             std::function<std::unique_ptr<Agent>(const Seat&)> make);

/// Lets scenarios name the agent class T.
template <std::derived_from<Agent> T>
AgentType agent_type(std::string name, std::string help = {}, Parameters parameters = {}) {
  const auto make = [](const Seat& seat, const Node& keys) {
    const auto make_one = [keys](const Seat& own) -> std::unique_ptr<Agent> {
      if constexpr (std::constructible_from<T, const Seat&, const Node&>) {
        return std::make_unique<T>(own, keys);
      } else {
        return std::make_unique<T>(own);
      }
    };
    make_one(seat);  // Bad keys are refused, and derived defaults recorded, before any work starts.
    return plain_learner(keys.path(), seat, {.feedback = T::feedback}, sizeof(T), make_one);
  };
  return {std::move(name), std::move(help), std::move(parameters), make};
}

}  // namespace hedgerow
