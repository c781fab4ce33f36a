#pragma once

#include <initializer_list>
#include <string>
#include <utility>

#include "api/hedgerow.hpp"
#include "tests/support/files.hpp"

namespace hedgerow::test {

using Settings = std::initializer_list<std::pair<const char*, Json>>;

/// A scenario from its text, with some dotted keys replaced.
Scenario scenario(const std::string& text, Settings settings = {});
Result play(const std::string& text, Settings settings = {});
/// The message with which `play` refuses a scenario.
std::string complaint(const std::string& text, Settings settings = {});

/// The means of one measure of one group.
const std::vector<double>& means(const Result& result, const std::string& measure, int group = 0);
/// The largest difference between two lists.
double distance(const std::vector<double>& a, const std::vector<double>& b);
/// How many standard errors a mean lies from `expected`, which may have an error of its own.
double errors_from(const Statistic& statistic, double expected, int action = 0, double own_error = 0);

struct Finished {
  int status;
  std::string out, err;
};
/// Runs `hedgerow ARGUMENTS` in a shell, after `prefix`, which may set variables.
Finished hedgerow(const std::string& arguments, const std::string& prefix = "");

}  // namespace hedgerow::test
