#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>

#include "framework/input/error.hpp"

namespace hedgerow::test {

/// The folder of public games and networks, or nothing (and a message) where HEDGEROW_DATA is not set.
inline std::optional<std::filesystem::path> public_data() {
  if (const char* folder = std::getenv("HEDGEROW_DATA")) return folder;
  MESSAGE("skipped: HEDGEROW_DATA is not set");
  return std::nullopt;
}

/// A folder that lasts as long as this object.
class TempFolder {
 public:
  TempFolder() {
    std::string name = std::filesystem::temp_directory_path() / "hedgerow-XXXXXX";
    REQUIRE(mkdtemp(name.data()) != nullptr);
    path_ = name;
  }
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder() { std::filesystem::remove_all(path_); }

  const std::filesystem::path& path() const { return path_; }

  std::filesystem::path write(const std::string& name, const std::string& text) const {
    std::ofstream(path_ / name, std::ios::binary) << text;
    return path_ / name;
  }

 private:
  std::filesystem::path path_;
};

/// The message of the InputError that `action` throws, or "accepted".
std::string refusal(auto action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

}  // namespace hedgerow::test

#define CHECK_CONTAINS(text, part) \
  CHECK(doctest::String(std::string(text).c_str()) == doctest::Contains(part))
