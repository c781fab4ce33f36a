#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <utility>

namespace hedgerow::cli {

/// One line on standard error that is redrawn in place, once a run has lasted long enough to need it.
class ProgressBar {
 public:
  ~ProgressBar() { clear(); }

  void show(double done) {
    const double now = seconds();
    if (now < next_draw_ || done <= 0) return;
    next_draw_ = now + 0.1;
    constexpr int width = 30;
    const int filled = std::min(width, static_cast<int>(done * width));
    const auto left = std::llround(now * (1 - done) / done);
    fmt::print(stderr, "\r[{:=<{}}{: <{}}] {:3.0f}%  {}:{:02}:{:02} left\x1b[K", "", filled, "",
               width - filled, 100 * done, left / 3600, left / 60 % 60, left % 60);
    drawn_ = true;
  }

  void clear() {
    if (std::exchange(drawn_, false)) std::fputs("\r\x1b[K", stderr);
  }

  double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
  }

 private:
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  double next_draw_ = 0.3;
  bool drawn_ = false;
};

}  // namespace hedgerow::cli
