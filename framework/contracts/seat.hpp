#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "framework/input/node.hpp"

namespace hedgerow {

/// Agents can see each other's actions in games of up to this many seats.
inline constexpr int max_watched_seats = 64;

/// All that an agent knows before play starts.
struct Seat {
  int actions = 0;
  std::vector<std::string> action_names{};
  double low = 0, high = 0;  ///< No payoff lies outside these, shocks and noise aside.
  double scale = 0;          ///< How far apart payoffs lie in practice: high - low, or less in a large game.
  double noise = 0;          ///< The largest standard deviation that noise and shocks add to what it sees.
  std::int64_t rounds = 0;
  int signals = 1;  ///< How many values the public signal takes.
  int habit = -1;   ///< The action that it is used to, where a game starts from an equilibrium.
  /// How many actions each other seat has, in seat order. Empty in a game of more than max_watched_seats.
  std::vector<int> others{};
  /// Its own payoffs, where its feedback has "reveal", and otherwise null: a row for each of its actions, and
  /// a column for each profile of the others' actions, the last seat's varying fastest.
  std::shared_ptr<const std::vector<std::vector<double>>> table{};

  /// The width of what it will see, never 0. Dividing by it makes a default behave alike at any scale.
  double spread() const {
    const double width = noise == 0 ? scale : std::sqrt(scale * scale + 4 * noise * noise);
    return width > 1e-290 ? width : 1;
  }

  /// A mixed strategy from a scenario: a list of shares, or the name of one action.
  std::vector<double> strategy(const Node& node) const;
};

}  // namespace hedgerow
