#pragma once

#include "framework/output/files.hpp"
#include "framework/output/result.hpp"

namespace hedgerow {

/// A result as tidy CSV: summary.csv, and series.csv and paths.csv where it has those.
std::vector<File> csv_files(const Result& result);

}  // namespace hedgerow
