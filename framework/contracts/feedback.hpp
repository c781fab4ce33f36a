#pragma once

#include <string>
#include <vector>

namespace hedgerow {

/// The kinds of payoff that an agent can be shown.
enum class Feedback {
  bandit,    ///< Only what it was paid.
  virtual_,  ///< Every action's payoff at the realised loads, ignoring its own effect on them.
  sampled,   ///< Every action's payoff against what the others really played.
  expected,  ///< Every action's expected payoff against the others' mixed strategies.
  none,      ///< Nothing: for agents that do not learn from payoffs.
};

/// The names that scenarios use, in the same order.
inline std::vector<std::string> feedback_names() { return {"bandit", "virtual", "sampled", "expected"}; }

constexpr bool shows_every_action(Feedback kind) {
  return kind != Feedback::bandit && kind != Feedback::none;
}

}  // namespace hedgerow
