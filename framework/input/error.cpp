#include "framework/input/error.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

namespace hedgerow {
namespace {

/// Levenshtein distance, ignoring letter case.
std::size_t edits(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const unsigned char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < to.size(); ++j) {
      const bool same = std::tolower(letter) == std::tolower(static_cast<unsigned char>(to[j]));
      const std::size_t best = std::min({diagonal + (same ? 0 : 1), row[j] + 1, row[j + 1] + 1});
      diagonal = std::exchange(row[j + 1], best);
    }
  }
  return row.back();
}

}  // namespace

std::string suggest(std::string_view word, const std::vector<std::string>& known) {
  if (known.empty()) return "none is expected here";
  word = word.substr(0, 100);
  const auto& closest = *std::ranges::min_element(known, {}, [&](auto& name) { return edits(word, name); });
  if (edits(word, closest) <= std::max<std::size_t>(2, word.size() / 3)) {
    return fmt::format("did you mean '{}'?", closest);
  }
  const std::size_t shown = std::min<std::size_t>(known.size(), 50);
  return fmt::format("use one of: {}{}", fmt::join(known.begin(), known.begin() + shown, ", "),
                     shown < known.size() ? ", ..." : "");
}

}  // namespace hedgerow
