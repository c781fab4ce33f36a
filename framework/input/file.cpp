#include "framework/input/file.hpp"

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "framework/input/error.hpp"
#include "framework/input/inputs.hpp"

namespace hedgerow {

std::string read_text(const std::filesystem::path& file) {
  note_input(file);
  std::ifstream stream(file, std::ios::binary);
  std::string text;
  std::array<char, 1 << 16> chunk;
  // In chunks, because a pipe has no size to ask for.
  while (stream.read(chunk.data(), chunk.size()) || stream.gcount() > 0) {
    text.append(chunk.data(), stream.gcount());
    if (text.size() > max_file_bytes) {
      throw InputError("{}: the file is larger than the limit of {} MiB", file.string(),
                       max_file_bytes >> 20);
    }
  }
  if (!stream.eof()) throw InputError("cannot read {}: {}", file.string(), std::strerror(errno));
  if (text.find('\0') != std::string::npos) {
    throw InputError("{}: this is not UTF-8 text (UTF-16, or a workbook?); save it as UTF-8", file.string());
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

}  // namespace hedgerow
