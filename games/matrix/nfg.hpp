#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "framework/analysis/payoff_table.hpp"

namespace hedgerow {

inline constexpr std::size_t max_nfg_players = 64;

/// A game in Gambit's strategic-form format, with a body of payoffs or of outcomes.
PayoffTable read_nfg(const std::filesystem::path& file);

/// The text of a .nfg file that reads back as the same table, bit for bit.
std::string to_nfg(const PayoffTable& table);

}  // namespace hedgerow
