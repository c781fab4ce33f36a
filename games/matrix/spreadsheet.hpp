#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace hedgerow {

struct LabelledMatrix {
  std::vector<std::string> rows, columns;  ///< Labels; "0", "1", ... where the file has none
  /// Row-major. One layer, or two where every cell holds a pair such as "3, 3" or "(3;3)".
  std::vector<std::vector<double>> layers;
};

/// A payoff table from a CSV file, with or without a title, row labels and column labels.
LabelledMatrix read_spreadsheet(const std::filesystem::path& file);

}  // namespace hedgerow
