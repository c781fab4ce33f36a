#pragma once

#include "agents/parts.hpp"
#include "framework/contracts/rule_learner.hpp"
#include "framework/scores/score_rule.hpp"

namespace hedgerow {

/// Boltzmann Q-learning with one state (Watkins 1989): x = softmax(Q / temperature), and then
/// Q_played += step (payoff - Q_played). Values start at the top payoff, so every action gets tried.
class QLearning : public Rule {
 public:
  QLearning(const Seat& seat, double step, double temperature)
      : Rule(seat, {.feedback = Feedback::bandit}), top_(seat.high), step_(step), rate_(1 / temperature) {}

  template <class Real>
  void strategy(const LaneTurn<Real>& turn, Column<Real> shares) const {
    for (int a = 0; a < actions; ++a) shares[a] = turn[values_][a];
    play_softmax(turn, shares, actions, rate_);
  }

  template <class Real>
  void learn(const LaneObservation<Real>& seen) const {
    const Column<Real> q = seen[values_];
    const Real played = convert<double>(seen.action()),
               target = (seen.payoff() - seen.top(top_)) * seen.sensitivity();
    for (int a = 0; a < actions; ++a) q[a] += select(played == a, step_ * (target - q[a]), 0.0);
  }

 private:
  double top_, step_, rate_;
  Array<double> values_ = array(actions);  ///< Less the top payoff.
};

inline namespace HEDGEROW_ISA {

/// Updating every action (Sato and Crutchfield 2003) makes it a score rule, with the scores Q / step.
inline std::shared_ptr<const Learner> q_learner(const Seat& seat, const Node& keys) {
  const double step = keys["step"].number(), temperature = keys.number_or("temperature", seat.spread() / 20);
  if (keys["update"].text() == "played") return rule_learner(QLearning(seat, step, temperature));
  return rule_learner(ScoreRule<Logit>(seat, {.rate = {step / temperature}, .discount = 1 - step}));
}

inline AgentType q_learning_type() {
  return {"q_learning",
          "Boltzmann Q-learning: a softmax of running averages",
          {{"step", Kind::number, "how far a value moves towards a new payoff", "0.1", 1e-12, 1},
           {"temperature", Kind::number, "divides the values (default: the payoff range / 20)", "", 1e-100},
           {.name = "update",
            .kind = Kind::text,
            .help = "whose value moves: the action played, or all",
            .fallback = "\"played\"",
            .choices = {"played", "all"}}},
          q_learner};
}

}  // namespace HEDGEROW_ISA

}  // namespace hedgerow
