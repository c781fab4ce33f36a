#include "framework/report/words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace hedgerow::report {

std::string in_words(double number) {
  const double size = std::abs(number);
  if (!(size >= 999.5 && size < 1e15)) return fmt::format("{:.3g}", number + 0.0);
  return fmt::format("{}{}", number < 0 ? "-" : "", fmt::group_digits(std::llround(size)));
}

std::string counted(double count, std::string_view noun) {
  return fmt::format("{} {}{}", in_words(count), noun, count == 1 ? "" : "s");
}

std::string listed(const Names& items) {
  if (items.size() < 2) return items.empty() ? "" : items[0];
  return fmt::format("{} and {}", fmt::join(items.begin(), items.end() - 1, ", "), items.back());
}

std::string with_error(const Json& statistic) {
  const double mean = statistic.at("mean");
  const double se = statistic.at("se").is_null() ? 0 : statistic.at("se").get<double>();
  if (se < 1e-5) return in_words(mean);
  if (se >= 10) return in_words(std::round(mean)) + " ± " + in_words(std::round(se));
  const int decimals = static_cast<int>(std::ceil(std::log10(3 / se)));
  return fmt::format("{0:.{2}f} ± {1:.{2}f}", mean, se, std::max(decimals, 0));
}

std::string action_words(const std::string& name) {
  return name.find_first_not_of("0123456789") == name.npos ? "action " + name : "“" + name + "”";
}

std::string measure_label(std::string measure) {
  std::ranges::replace(measure, '_', ' ');
  if (const std::size_t at = measure.find("nash"); at != measure.npos) measure[at] = 'N';
  if (measure.starts_with("kl ")) measure[1] = 'L';
  if (!measure.empty()) measure[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(measure[0])));
  return measure;
}

Names group_names(const Json& result) {
  Names names;
  std::map<std::string, int> uses;
  for (const Json& group : result.at("groups")) ++uses[names.emplace_back(group.at("name"))];
  for (std::size_t group = 0; group < names.size(); ++group) {
    if (uses[names[group]] > 1) names[group] += fmt::format(" (group {})", group);
  }
  return names;
}

}  // namespace hedgerow::report
