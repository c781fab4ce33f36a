#pragma once

#include <optional>
#include <string_view>

namespace hedgerow {

/// `text` without the white space, no-break spaces included, at its ends.
std::string_view trimmed(std::string_view text);

/// The finite number that all of `text` spells, such as "-2.5", "+1e-3" or "99/100", whatever the locale.
/// The minus may be the Unicode one. `decimal_mark` is '.' or ','; the other is not accepted.
std::optional<double> parse_number(std::string_view text, char decimal_mark = '.');

/// As `parse_number`, and the other mark may group thousands: "1,234.5", or "1.234,5".
std::optional<double> parse_grouped_number(std::string_view text, char decimal_mark);

}  // namespace hedgerow
