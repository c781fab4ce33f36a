#include "agents/agents.hpp"
#include "agents/epsilon_greedy.hpp"
#include "agents/exp3_ix.hpp"
#include "agents/exp3_p.hpp"
#include "agents/exp3_s.hpp"
#include "agents/roth_erev.hpp"
#include "agents/thompson.hpp"
#include "agents/tsallis_inf.hpp"
#include "agents/ucb1.hpp"
#include "framework/contracts/rule_learner.hpp"

namespace hedgerow {

template <>
std::vector<AgentType> bandit_agents<compiled_isa>() {
  return {
      rule_type<Exp3Ix>("exp3_ix", "exp3 with implicit exploration"),
      rule_type<Exp3P>("exp3_p", "exp3 with optimistic estimates"),
      rule_type<Exp3S>("exp3_s", "exp3 that tracks a best action which changes"),
      rule_type<TsallisInf>("tsallis_inf", "exp3's estimates under the Tsallis penalty"),
      rule_type<RothErev>("roth_erev", "plays in proportion to past rewards"),
      rule_type<Ucb1>("ucb1", "plays the highest upper confidence bound"),
      rule_type<Thompson>("thompson", "plays the best of draws from its beliefs"),
      rule_type<EpsilonGreedy>("epsilon_greedy", "mostly plays the best mean payoff"),
  };
}

}  // namespace hedgerow
