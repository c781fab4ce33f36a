#include "agents/agents.hpp"

#include "agents/ewa.hpp"
#include "agents/exp3.hpp"
#include "agents/fixed.hpp"
#include "agents/hedge.hpp"
#include "agents/inductive.hpp"
#include "agents/regularized.hpp"

namespace hedgerow {

template <>
std::vector<AgentType> core_agents<compiled_isa>() {
  return {
      rule_type<Hedge, ScoreRule<Logit>>("hedge", "exponential weights on every action's payoff"),
      rule_type<Exp3, ScoreRule<Logit>>("exp3", "exponential weights on its own payoff alone"),
      rule_type<Ewa, ScoreRule<Logit>>("ewa", "experience-weighted attraction (Camerer-Ho)"),
      regularized_type(),
      inductive_type(),
      rule_type<Fixed>("fixed", "plays one mixed strategy"),
  };
}

}  // namespace hedgerow
