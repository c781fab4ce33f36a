#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

namespace hedgerow {

inline constexpr std::size_t max_file_bytes = std::size_t{256} << 20;

/// A text file, whole and without a byte-order mark. An InputError if it cannot be read, is larger than
/// `max_file_bytes`, or is not UTF-8 or a single-byte encoding.
std::string read_text(const std::filesystem::path& file);

}  // namespace hedgerow
