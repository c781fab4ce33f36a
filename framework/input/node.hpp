#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "framework/input/error.hpp"
#include "framework/input/parameter.hpp"

namespace hedgerow {

using Json = nlohmann::json;

/// No number in a scenario may be larger, so that sums of squares over a whole run stay finite.
inline constexpr double max_magnitude = 1e100;

/// A value in a scenario that knows its place, so that every complaint about it names the key.
/// It refers to the JSON, and writes defaults into it. A null counts as a key that was left out.
class Node {
 public:
  /// `folder` is what relative paths start from.
  explicit Node(Json& value, std::filesystem::path folder = {}, std::string path = {});

  /// Checks an object against its declared keys, and fills in their defaults.
  void declare(const Parameters& parameters) const;

  bool given() const;
  bool is(Kind kind) const;
  Node operator[](std::string_view key) const;
  std::vector<Node> items() const;
  std::vector<std::string> keys() const;

  double number() const;
  std::int64_t whole() const;
  bool flag() const;
  std::string text() const;
  std::vector<double> numbers() const;
  std::filesystem::path file() const;
  /// The position of this text among `choices`.
  std::size_t choice(const std::vector<std::string>& choices) const;

  /// The number at `key`. Where there is none, `derived` is recorded there as its default.
  double number_or(std::string_view key, double derived) const;
  /// Records `json` as the value of `key` unless it has one.
  void fill(std::string_view key, std::string_view json) const;

  Json& json() const { return *value_; }
  const std::string& path() const { return path_; }
  const std::filesystem::path& folder() const { return folder_; }

  /// Throws an InputError that starts with this value's place.
  template <class... Args>
  [[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) const {
    throw InputError("{}: {}", place(), fmt::format(format, std::forward<Args>(args)...));
  }

 private:
  std::string place() const { return path_.empty() ? "the scenario" : path_; }
  void check(const Parameter& parameter) const;

  Json* value_;
  std::filesystem::path folder_;
  std::string path_;
};

}  // namespace hedgerow
