#pragma once

#include <nlohmann/json.hpp>

#include <map>
#include <string>
#include <vector>

#include "framework/measures/recorder.hpp"
#include "framework/measures/summary.hpp"
#include "framework/output/files.hpp"

namespace hedgerow {

/// One measure. Each list has a number for each action if `by_action`, and otherwise just one.
struct Statistic {
  std::vector<double> mean;
  std::vector<double> sd;  ///< Over agents and replicates.
  std::vector<double> se;  ///< Of the mean, over replicates. Empty with one replicate.
  bool by_action = false;

  /// Throws if a number is not finite.
  static Statistic of(const Reading& reading);
};

using Statistics = std::map<std::string, Statistic>;

struct GroupResult : Group {
  Statistics measures;
  std::vector<std::int64_t> sampled_seats{};  ///< Its seats in the AgentSample.
};

/// A point of a time series.
struct Sample {
  std::int64_t round;  ///< How many rounds had been played.
  int group;           ///< -1 for the game.
  std::string measure;
  Statistic value;
  /// For each action, the AgentSample's own values by replicate and then seat. Few measures have them.
  std::vector<std::vector<double>> own{};
};

/// What a run found.
struct Result {
  Result(Json filled, const Plan& plan, const Summary& summary, std::vector<Path> recorded);

  Json scenario;  ///< With every default filled in.
  std::vector<GroupResult> groups;
  Statistics game;
  std::vector<std::string> notes;
  std::vector<Sample> series;
  std::vector<Path> paths;
  std::vector<File> portrait;  ///< See portrait_files. It comes with the series.
  /// Further keys of result.json, such as "sde" and "equilibria".
  Json details = Json::object();
  std::shared_ptr<const Findings> findings;  ///< What only this game reports. May be null.
};

/// For nlohmann::json: `Json(result)` is the content of result.json.
void to_json(Json& json, const Statistic& statistic);
void to_json(Json& json, const Result& result);

}  // namespace hedgerow
