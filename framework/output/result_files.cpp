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

/// Linear between order statistics, as in NumPy and R.
double quantile(const std::vector<double>& sorted, double level) {
  const double place = level * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(place), above = std::min(below + 1, sorted.size() - 1);
  return sorted[below] + (place - static_cast<double>(below)) * (sorted[above] - sorted[below]);
}

std::string quantiles_csv(const Result& result) {
  std::string text = "round,group,measure,action,size,q05,q25,q50,q75,q95\n";
  for (const Sample& sample : result.series) {
    for (std::size_t a = 0; a < sample.own.size(); ++a) {
      std::vector<double> sorted = sample.own[a];
      std::ranges::sort(sorted);
      fmt::format_to(std::back_inserter(text), "{},{},{},{},{}", sample.round,
                     sample.group < 0 ? "" : std::to_string(sample.group), sample.measure,
                     sample.value.by_action ? csv_cell(result.groups[sample.group].actions[a]) : "",
                     sorted.size());
      for (const double level : {0.05, 0.25, 0.5, 0.75, 0.95})
        fmt::format_to(std::back_inserter(text), ",{}", quantile(sorted, level));
      text += '\n';
    }
  }
  return text;
}

/// The last strategies of the whole sample and, in a game small enough for a portrait, a few replicates'
/// earlier ones.
std::string sample_csv(const Result& result) {
  const auto small = [](const Group& group) { return group.count <= 2 && group.actions.size() <= 3; };
  const std::size_t followed = result.groups.size() <= 2 && std::ranges::all_of(result.groups, small) ? 3 : 0;
  std::string text = "round,replicate,agent,group,action,share\n";
  for (const Sample& sample : result.series) {
    if (sample.measure != "strategy" || sample.own.empty()) continue;
    const GroupResult& group = result.groups[sample.group];
    const std::size_t seats = group.sampled_seats.size(), all = sample.own[0].size();
    const std::size_t shown =
        sample.round == result.scenario["rounds"] ? all : std::min(all, followed * seats);
    for (std::size_t i = 0; i < shown; ++i) {
      for (std::size_t a = 0; a < sample.own.size(); ++a) {
        fmt::format_to(std::back_inserter(text), "{},{},{},{},{},{}\n", sample.round, i / seats,
                       group.sampled_seats[i % seats], sample.group, csv_cell(group.actions[a]),
                       sample.own[a][i]);
      }
    }
  }
  return text;
}

}  // namespace

std::vector<File> csv_files(const Result& result) {
  std::vector<File> files{{"summary.csv", summary_csv(result)}};
  if (!result.series.empty()) {
    files.push_back({"series.csv", series_csv(result)});
    files.push_back({"quantiles.csv", quantiles_csv(result)});
    files.push_back({"sample.csv", sample_csv(result)});
  }
  std::ranges::copy(result.portrait, std::back_inserter(files));
  if (!result.paths.empty()) files.push_back({"paths.csv", paths_csv(result)});
  if (result.findings) std::ranges::move(result.findings->files(), std::back_inserter(files));
  return files;
}

}  // namespace hedgerow
