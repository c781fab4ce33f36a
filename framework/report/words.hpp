#pragma once

#include "framework/report/stored.hpp"

namespace hedgerow::report {

/// A number for a sentence: three digits, or a whole number with its thousands grouped.
std::string in_words(double number);
/// "1 round", "5,000 rounds".
std::string counted(double count, std::string_view noun);
/// "a, b and c".
std::string listed(const Names& items);
/// A statistic of result.json as "0.25 ± 0.003", or just its mean where it has no standard error.
std::string with_error(const Json& statistic);
/// An action's name for a sentence: “rock”, or action 0.
std::string action_words(const std::string& name);
/// "Nash gap" for "nash_gap".
std::string measure_label(std::string measure);
/// The names of a result's groups, numbered where they are alike.
Names group_names(const Json& result);

}  // namespace hedgerow::report
