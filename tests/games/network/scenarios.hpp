#pragma once

#include "framework/input/file.hpp"
#include "tests/support/runs.hpp"

namespace hedgerow::test {

/// Two parallel links that cost 1 + load and 2 + load, and 3 trips.
inline const std::string parallel_links = R"({
  "game": {"type": "network", "demand": [{"from": 1, "to": 2, "trips": 3}],
           "links": [{"from": 1, "to": 2, "cost": [1, 1], "name": "near"}, {"from": 1, "to": 2, "cost": [2, 1], "name": "far"}]},
  "agents": [{"type": "hedge"}]})";

inline const std::string small_grid =
    R"({"game": {"type": "network", "built_in": "grid", "size": 9}, "agents": [{"type": "hedge"}]})";

inline Json operator""_j(const char* text, std::size_t /*size*/) { return parse_json(text); }

/// The known answers for the public TNTP networks, by folder.
inline Json public_answers(const std::filesystem::path& data) {
  return Json::parse(read_text(data / "tntp/answers.json"));
}

/// A scenario on one of those networks.
inline std::string public_network(const std::filesystem::path& data, const std::string& name) {
  const Json answer = public_answers(data)[name];
  Json game{{"type", "network"},
            {"toll_weight", answer["toll_weight"]},
            {"distance_weight", answer["distance_weight"]}};
  for (const auto& entry : std::filesystem::directory_iterator(data / "tntp" / name)) {
    for (const std::string key : {"net", "trips"}) {
      if (entry.path().string().ends_with("_" + key + ".tntp")) game[key] = entry.path().string();
    }
  }
  return Json{{"game", game}, {"agents", R"([{"type": "hedge"}])"_j}}.dump();
}

/// One column of a list of rows.
inline std::vector<double> column(const Json& rows, const std::string& key) {
  std::vector<double> values;
  for (const Json& row : rows) values.push_back(row[key].is_object() ? row[key]["mean"] : row[key]);
  return values;
}

}  // namespace hedgerow::test
