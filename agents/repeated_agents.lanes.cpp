#include "agents/agents.hpp"
#include "agents/automaton.hpp"
#include "framework/contracts/rule_learner.hpp"

namespace hedgerow {

template <>
std::vector<AgentType> repeated_agents<compiled_isa>() {
  return machine_types(
      [](const Seat& seat, const Machine& machine) { return rule_learner(Automaton(seat, machine)); });
}

}  // namespace hedgerow
