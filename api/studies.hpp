#pragma once

// The studies by name, as the command line, Python and sweeps perform them.

#include <map>

#include "framework/loop/run.hpp"
#include "framework/output/files.hpp"

namespace hedgerow {

class Store;

/// What a study has to show.
struct Output {
  Json json;
  std::string text;           ///< For people.
  std::vector<File> files{};  ///< To be written beside result.json.
  int status = 0;             ///< The exit status.
  /// That of the folder that it is for, which no other writer can have while this lasts.
  std::shared_ptr<Store> store{};
  bool is_result = true;  ///< False for a mere message, such as a shard's, which is not written.
};

/// The output of any typed result. It has CSV files only where `options.series` is set.
Output output_of(const auto& result, const Options& options) {
  return {result, summary(result), options.series ? csv_files(result) : std::vector<File>{}};
}

/// A study's own options, as they are typed: {"--gap", "1e-8"}. A study ignores those of others.
using StudyOptions = std::map<std::string, std::string>;

struct Study {
  std::string name;
  Output (*perform)(const Scenario& scenario, const Registry& registry, const Options& options,
                    const StudyOptions& own);
  Scenario (*load)(const std::filesystem::path& file) = Scenario::load;
};

/// run, sde, compare, solve or tournament. Any other name is an InputError.
const Study& study(std::string_view name);

/// The game of a scenario that `solve` has loaded, written out in full.
PayoffTable payoff_table(const Scenario& scenario, const Registry& registry);

/// Writes result.json and the output's files, so that a failure leaves any earlier ones whole. An
/// InputError if the folder has a store that is not the output's own.
void write_output(const std::filesystem::path& folder, Output output);

}  // namespace hedgerow
