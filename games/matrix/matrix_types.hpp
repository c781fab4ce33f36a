#pragma once

#include "framework/contracts/game.hpp"

namespace hedgerow {

GameType zero_sum_type();
GameType normal_form_type();
/// Matching pennies, rock-paper-scissors, the prisoner's dilemma, the stag hunt and Shapley's game.
std::vector<GameType> classic_types();

/// One matrix, from the key `payoffs` or `file`. It has a second player's payoffs only if the file does.
PayoffTable read_matrix(const Node& keys);

/// The game in a .nfg file, or in a CSV file: of pairs, or of one number a cell for a zero-sum game.
PayoffTable read_game_file(const std::filesystem::path& file);

}  // namespace hedgerow
