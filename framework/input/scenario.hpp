#pragma once

#include <nlohmann/json.hpp>

#include <filesystem>
#include <string_view>

#include "framework/input/node.hpp"

namespace hedgerow {

inline constexpr int max_nesting = 64;

/// Parses JSON, comments allowed. Repeated keys and nesting beyond `max_nesting` are errors.
Json parse_json(std::string_view text);

/// What to study, as the user wrote it.
struct Scenario {
  Json json;
  std::filesystem::path file{};  ///< Paths start from its folder, and messages name it. May be empty.

  static Scenario load(const std::filesystem::path& file);

  /// Sets a dotted key such as "agents.0.rate".
  Scenario& set(std::string_view key, Json value);

  /// Returns `read(root)` for a Node over `copy`, which is set to the JSON and then receives the defaults.
  /// An InputError gains the name of the file.
  decltype(auto) read(Json& copy, auto read) const {
    copy = json;
    try {
      return read(Node(copy, file.parent_path()));
    } catch (const InputError& error) {
      if (file.empty()) throw;
      throw InputError("{}: {}", file.string(), error.what());
    }
  }
};

/// A game, agent or feedback may be written as just its type. Turns that into {"type": ...}.
void expand_type(Json& value);

}  // namespace hedgerow
