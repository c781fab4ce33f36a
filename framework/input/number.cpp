#include "framework/input/number.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>

namespace hedgerow {
namespace {

constexpr std::string_view digits = "0123456789";

/// Removes a leading sign, and returns it as +1 or -1.
double take_sign(std::string_view& text) {
  for (const std::string_view sign : {"+", "-", "\u2212", "\u2013"}) {
    if (!text.starts_with(sign)) continue;
    text.remove_prefix(sign.size());
    return sign == "+" ? 1 : -1;
  }
  return 1;
}

std::optional<double> parse_decimal(std::string_view text, char decimal_mark) {
  const double sign = take_sign(text);
  if (text.empty() || text.front() == '-') return std::nullopt;
  std::string with_point;
  if (decimal_mark == ',') {
    if (text.find('.') != text.npos || text.front() == ',' || text.back() == ',') return std::nullopt;
    with_point = text;
    std::ranges::replace(with_point, ',', '.');
    text = with_point;
  }
  double value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc{} || stop != end || !std::isfinite(value)) return std::nullopt;
  return sign * value;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  static constexpr std::array<std::string_view, 5> spaces{" ", "\t", "\r", "\n", "\u00A0"};
  for (std::size_t before = text.npos; before != text.size();) {
    before = text.size();
    for (const std::string_view space : spaces) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

std::optional<double> parse_number(std::string_view text, char decimal_mark) {
  const std::size_t slash = text.find('/');
  const auto numerator = parse_decimal(trimmed(text.substr(0, slash)), decimal_mark);
  if (!numerator || slash == text.npos) return numerator;
  const auto denominator = parse_decimal(trimmed(text.substr(slash + 1)), decimal_mark);
  if (!denominator || *denominator == 0 || !std::isfinite(*numerator / *denominator)) return std::nullopt;
  return *numerator / *denominator;
}

std::optional<double> parse_grouped_number(std::string_view text, char decimal_mark) {
  const char group_mark = decimal_mark == '.' ? ',' : '.';
  if (text.find(group_mark) == text.npos) return parse_number(text, decimal_mark);
  text = trimmed(text);
  const double sign = take_sign(text);
  const std::size_t lead = text.find_first_not_of(digits);
  if (lead == 0 || lead > 3 || text.front() == '0') return std::nullopt;
  std::string plain(text.substr(0, lead));
  for (text.remove_prefix(lead); text.starts_with(group_mark); text.remove_prefix(4)) {
    if (std::min(text.find_first_not_of(digits, 1), text.size()) != 4) return std::nullopt;
    plain += text.substr(1, 3);
  }
  const auto value = parse_decimal(plain.append(text), decimal_mark);
  return value ? std::optional(sign * *value) : std::nullopt;
}

}  // namespace hedgerow
