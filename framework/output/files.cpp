#include "framework/output/files.hpp"

#include <unistd.h>

#include <nlohmann/json.hpp>

#include <cerrno>
#include <cstring>
#include <fstream>

namespace hedgerow {

std::string json_text(const Json& json) {
  return json.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

void prepare_folder(const std::filesystem::path& folder) {
  std::error_code problem;
  std::filesystem::create_directories(folder, problem);
  if (!problem && access(folder.c_str(), W_OK) != 0) problem.assign(errno, std::generic_category());
  if (problem) throw InputError("cannot write to the folder '{}': {}", folder.string(), problem.message());
}

void write_files(const std::filesystem::path& folder, const std::vector<File>& files) {
  const auto draft = [&](const File& file) {
    return folder / fmt::format(".{}.{}.part", file.name, getpid());
  };
  for (const File& file : files) {
    std::ofstream stream(draft(file), std::ios::binary);
    stream << file.text;
    stream.close();
    if (stream) continue;
    const std::string cause = std::strerror(errno);
    for (const File& written : files) std::filesystem::remove(draft(written));
    throw std::runtime_error(fmt::format("cannot write {}: {}", (folder / file.name).string(), cause));
  }
  for (const File& file : files) std::filesystem::rename(draft(file), folder / file.name);
}

}  // namespace hedgerow
