#include "framework/store/shard.hpp"

#include <sstream>

#include "framework/input/error.hpp"

namespace hedgerow {

Shard Shard::parse(const std::string& text) {
  constexpr std::int64_t most = 1'000'000;
  std::int64_t index = -1, count = 0;
  char slash = 0;
  std::istringstream words(text);
  words >> index >> slash >> count;
  if (words.fail() || !words.eof() || slash != '/' || count < 1 || count > most || index < 0 || index > count)
    throw InputError("--shard {:.60}: write I/N, such as 3/8, with N from 1 to {} and I from 0 to N", text,
                     most);
  return {index % count, count};
}

}  // namespace hedgerow
