#include "framework/output/result_files.hpp"

#include <algorithm>

#include "framework/output/csv_cell.hpp"

namespace hedgerow {
namespace {

constexpr std::string_view statistic_columns = "group,name,measure,action,mean,sd,se\n";

/// A row for each action of a statistic, each starting with `prefix`. Group -1 is the game.
void add_rows(std::string& text, std::string_view prefix, const Result& result, int group,
              std::string_view measure, const Statistic& value) {
  const std::string who =
      group < 0 ? ",game" : fmt::format("{},{}", group, csv_cell(result.groups[group].name));
  for (std::size_t a = 0; a < value.mean.size(); ++a) {
    fmt::format_to(std::back_inserter(text), "{}{},{},{},{},{},{}\n", prefix, who, measure,
                   value.by_action ? csv_cell(result.groups[group].actions[a]) : "", value.mean[a],
                   value.sd[a], value.se.empty() ? "" : fmt::format("{}", value.se[a]));
  }
}

std::string summary_csv(const Result& result) {
  std::string text(statistic_columns);
  for (int group = 0; group < std::ssize(result.groups); ++group) {
    for (const auto& [name, value] : result.groups[group].measures)
      add_rows(text, "", result, group, name, value);
  }
  for (const auto& [name, value] : result.game) add_rows(text, "", result, -1, name, value);
  return text;
}

std::string series_csv(const Result& result) {
  std::string text = fmt::format("round,{}", statistic_columns);
  for (const Sample& sample : result.series) {
    add_rows(text, fmt::format("{},", sample.round), result, sample.group, sample.measure, sample.value);
  }
  return text;
}

std::string paths_csv(const Result& result) {
  std::string text = "replicate,agent,group,round,action,share,played,payoff\n";
  for (const Path& path : result.paths) {
    const std::vector<std::string>& actions = result.groups[path.group].actions;
    for (std::int64_t step = 0; step < std::ssize(path.actions); ++step) {
      for (int a = 0; a < std::ssize(actions); ++a) {
        const bool played = path.actions[step] == a;
        fmt::format_to(std::back_inserter(text), "{},{},{},{},{},{},{:d},{}\n", path.replicate, path.agent,
                       path.group, step * path.every, csv_cell(actions[a]),
                       path.strategies[step * actions.size() + a], played,
                       played ? fmt::format("{}", path.payoffs[step]) : "");
      }
    }
  }
  return text;
}

}  // namespace

std::vector<File> csv_files(const Result& result) {
  std::vector<File> files{{"summary.csv", summary_csv(result)}};
  if (!result.series.empty()) files.push_back({"series.csv", series_csv(result)});
  if (!result.paths.empty()) files.push_back({"paths.csv", paths_csv(result)});
  if (result.findings) std::ranges::move(result.findings->files(), std::back_inserter(files));
  return files;
}

}  // namespace hedgerow
