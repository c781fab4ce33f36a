#include "api/report.hpp"

#include <fmt/ranges.h>

#include "cli/command.hpp"
#include "framework/output/text_table.hpp"

namespace hedgerow::cli {

Command report_command() {
  return {.name = "report",
          .help = "Make report.html again from the results in a folder",
          .example = "hedgerow report results",
          .options = {{"DIR", "DIR", "A folder that --out wrote", true}},
          .studies = false,
          .perform = [](const Arguments& arguments, const Options&) {
            const std::filesystem::path folder = arguments.own.at("DIR");
            Json made = remake_report(folder);
            const std::string finding =
                fmt::format("{}", fmt::join(made["finding"].get<std::vector<std::string>>(), " "));
            return Output{std::move(made), fmt::format("{}\n\nWrote {}\n", printable(finding),
                                                       (folder / "report.html").string())};
          }};
}

}  // namespace hedgerow::cli
