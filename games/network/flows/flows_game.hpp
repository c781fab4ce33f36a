#pragma once

#include "framework/contracts/learner.hpp"
#include "games/network/play/study.hpp"

namespace hedgerow::network {

/// Non-atomic traffic. Each group is one seat, paid minus the mean cost of its trips.
std::shared_ptr<const Game> flows_game(std::shared_ptr<Study> study, const Node& scenario, Team& team);

/// The name by which a scenario asks for the accelerated rule. It plays no other game.
AgentType accelerated_type();

}  // namespace hedgerow::network
