#pragma once

#include <chrono>

namespace hedgerow {

class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(Time::now() - began_).count(); }

 private:
  using Time = std::chrono::steady_clock;
  Time::time_point began_ = Time::now();
};

}  // namespace hedgerow
