#include "api/hedgerow.hpp"

#include "agents/agents.hpp"
#include "framework/external/external_type.hpp"
#include "framework/external/remote.hpp"
#include "framework/external/submission.hpp"
#include "games/congestion/congestion_game.hpp"
#include "games/matrix/matrix_types.hpp"
#include "games/minority/minority_game.hpp"
#include "games/network/flows/flows_game.hpp"
#include "games/network/network_game.hpp"
#include "games/sequence/sequence_game.hpp"

namespace hedgerow {

std::string_view version() { return HEDGEROW_VERSION; }

Registry builtins(Isa isa) {
  Registry registry(isa);
  dispatch(isa, [&]<Isa chosen>() {
    for (const auto list :
         {core_agents<chosen>, informed_agents<chosen>, bandit_agents<chosen>, repeated_agents<chosen>}) {
      for (AgentType& type : list()) registry.add(std::move(type));
    }
  });
  registry.add(zero_sum_type());
  registry.add(normal_form_type());
  registry.add(congestion_type());
  registry.add(minority_type());
  registry.add(sequence_type());
  registry.add(network::network_type());
  registry.add(network::accelerated_type());
  for (GameType& type : classic_types()) registry.add(std::move(type));
  registry.add(external_type({})).add(plugin_type({})).add(remote_type());
  return registry;
}

Result run(const Scenario& scenario, const Options& options) { return run(scenario, builtins(), options); }

}  // namespace hedgerow
