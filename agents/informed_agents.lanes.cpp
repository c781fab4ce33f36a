#include "agents/agents.hpp"
#include "agents/fictitious_play.hpp"
#include "agents/optimistic_hedge.hpp"
#include "agents/q_learning.hpp"
#include "agents/regret_matching.hpp"
#include "agents/smooth_fictitious_play.hpp"
#include "agents/swap_regret.hpp"

namespace hedgerow {

template <>
std::vector<AgentType> informed_agents<compiled_isa>() {
  return {
      rule_type<OptimisticHedge>("optimistic_hedge", "hedge that counts the last round twice"),
      rule_type<RegretMatching>("regret_matching", "plays in proportion to positive regret"),
      rule_type<RegretMatchingPlus, RegretMatching>("regret_matching_plus",
                                                    "regret matching that keeps no negative regret"),
      rule_type<SwapRegret>("swap_regret", "regrets no swap of one action for another (Blum-Mansour)"),
      rule_type<FictitiousPlay>("fictitious_play", "replies best to all past play"),
      rule_type<SmoothFictitiousPlay, ScoreRule<Logit>>("smooth_fictitious_play",
                                                        "a logit reply to all past play"),
      rule_type<BestResponse, FictitiousPlay>("best_response", "replies best to the last round"),
      q_learning_type(),
  };
}

}  // namespace hedgerow
