#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "framework/input/node.hpp"

namespace hedgerow {

struct File {
  std::string name, text;
};

/// JSON as the project writes it: indented, with a last newline, and any stray bytes in names replaced.
std::string json_text(const Json& json);

/// Makes a folder for results if need be. An InputError if files cannot be written there.
void prepare_folder(const std::filesystem::path& folder);

/// Writes files so that a failure or an interruption leaves any earlier ones whole.
void write_files(const std::filesystem::path& folder, const std::vector<File>& files);

}  // namespace hedgerow
