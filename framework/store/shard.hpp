#pragma once

#include <cstdint>
#include <string>

namespace hedgerow {

/// One of several equal shares of some work.
struct Shard {
  std::int64_t index = 0, count = 1;

  /// From "I/N". N/N is the same as 0/N, so a job array may count from 0 or from 1.
  static Shard parse(const std::string& text);

  bool whole() const { return count == 1; }
  bool owns(std::int64_t item) const { return item % count == index; }
  std::string name() const { return std::to_string(index) + '/' + std::to_string(count); }
};

}  // namespace hedgerow
