#pragma once

#include <atomic>
#include <functional>
#include <mutex>

namespace hedgerow {

/// Adds up the work of all threads, and passes the share that is done to a callback, one call at a time.
class Progress {
 public:
  Progress(double total, std::function<void(double)> report) : total_(total), report_(std::move(report)) {}

  /// Returns false once the run has been abandoned.
  bool add(double work) {
    if (report_) {
      const std::scoped_lock lock(mutex_);
      if (!abandoned_) report_((done_ += work) / total_);
    }
    return !abandoned_;
  }

  void abandon() { abandoned_ = true; }
  bool abandoned() const { return abandoned_; }

 private:
  double total_, done_ = 0;
  std::function<void(double)> report_;
  std::mutex mutex_;
  std::atomic<bool> abandoned_ = false;
};

}  // namespace hedgerow
