#include "tests/support/runs.hpp"

#include <sys/wait.h>

#include "framework/input/file.hpp"

namespace hedgerow::test {

Scenario scenario(const std::string& text, Settings settings) {
  Scenario result{parse_json(text)};
  for (const auto& [key, value] : settings) result.set(key, value);
  return result;
}

Result play(const std::string& text, Settings settings) { return run(scenario(text, settings)); }

std::string complaint(const std::string& text, Settings settings) {
  return refusal([&] { play(text, settings); });
}

const std::vector<double>& means(const Result& result, const std::string& measure, int group) {
  return result.groups.at(group).measures.at(measure).mean;
}

double distance(const std::vector<double>& a, const std::vector<double>& b) {
  REQUIRE(a.size() == b.size());
  double largest = 0;
  for (std::size_t i = 0; i < a.size(); ++i)
    largest = std::isnan(a[i] - b[i]) ? infinity : max(largest, abs(a[i] - b[i]));
  return largest;
}

double errors_from(const Statistic& statistic, double expected, int action, double own_error) {
  return abs(statistic.mean.at(action) - expected) / std::hypot(statistic.se.at(action), own_error);
}

Finished hedgerow(const std::string& arguments, const std::string& prefix) {
  const TempFolder folder;
  const auto out = folder.path() / "out", err = folder.path() / "err";
  const std::string line =
      fmt::format("{} '{}' {} >{} 2>{}", prefix, HEDGEROW_PROGRAM, arguments, out.string(), err.string());
  const int status = std::system(line.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_text(out), read_text(err)};
}

}  // namespace hedgerow::test
