#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace hedgerow {

/// The most numbers that a payoff table may hold, over all players.
inline constexpr std::size_t max_table_entries = std::size_t{1} << 26;

/// A finite game written out in full. A profile is one action for each player; profiles are numbered with
/// the last player's action varying fastest, so a two-player table is row-major.
struct PayoffTable {
  std::string title;
  std::vector<std::string> players;
  std::vector<std::vector<std::string>> actions;  ///< [player][action]: names, "0", "1", ... if unnamed
  std::vector<std::vector<double>> payoffs;       ///< [player][profile]

  /// How far the profile's number moves when `player` takes the next action.
  std::size_t stride(std::size_t player) const {
    std::size_t step = 1;
    for (std::size_t later = player + 1; later < actions.size(); ++later) step *= actions[later].size();
    return step;
  }
  std::size_t profiles() const { return stride(0) * actions[0].size(); }
};

/// "0", "1", ...: the names of actions that have none.
inline std::vector<std::string> numbered(std::size_t count) {
  std::vector<std::string> names(count);
  for (std::size_t i = 0; i < count; ++i) names[i] = std::to_string(i);
  return names;
}

}  // namespace hedgerow
