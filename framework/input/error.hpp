#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace hedgerow {

/// Something that the user wrote is wrong. The message names the place, the cause and the remedy.
class InputError : public std::runtime_error {
 public:
  template <class... Args>
  explicit InputError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// "did you mean 'rate'?" where one of `known` is close to `word`, and otherwise a list of them all.
std::string suggest(std::string_view word, const std::vector<std::string>& known);

}  // namespace hedgerow
