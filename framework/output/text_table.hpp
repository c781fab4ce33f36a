#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hedgerow {

/// Text from a user's file with its control characters blanked, so that it cannot steer a terminal.
std::string printable(std::string_view text);

/// Rows of cells in aligned columns, each line starting with `indent`.
std::string text_table(const std::vector<std::vector<std::string>>& rows, std::string_view indent = "  ");

}  // namespace hedgerow
