#pragma once

#include <vector>

#include "framework/contracts/game.hpp"
#include "framework/contracts/learner.hpp"

namespace hedgerow {

/// The agents and games that scenarios can name.
class Registry {
 public:
  /// Runs that use this registry do their own work with `isa`.
  explicit Registry(Isa isa = best_isa()) : isa_(isa) {}

  /// An InputError if the name is taken.
  Registry& add(AgentType type);
  Registry& add(GameType type);

  /// The type that a scenario's "type" key names.
  const AgentType& agent(const Node& type) const;
  const GameType& game(const Node& type) const;

  const std::vector<AgentType>& agents() const { return agents_; }
  const std::vector<GameType>& games() const { return games_; }
  Isa isa() const { return isa_; }

 private:
  Isa isa_;
  std::vector<AgentType> agents_;
  std::vector<GameType> games_;
};

}  // namespace hedgerow
