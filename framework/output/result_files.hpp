#pragma once

#include "framework/output/files.hpp"
#include "framework/output/result.hpp"

namespace hedgerow {

/// A result as tidy CSV: summary.csv, its series, portrait and paths where it has those, and the game's own
/// files.
std::vector<File> csv_files(const Result& result);

}  // namespace hedgerow
