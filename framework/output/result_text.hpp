#pragma once

#include "framework/output/result.hpp"

namespace hedgerow {

/// "0.25 ± 0.003", or just the mean where it has no standard error.
std::string to_text(const Statistic& statistic, std::size_t action = 0);

/// The title, and a line that names the game and the size of the run.
std::string heading(const Result& result);

/// A result as a short table for people.
std::string summary(const Result& result);

}  // namespace hedgerow
