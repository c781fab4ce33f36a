#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace hedgerow {

/// The cores that this process may use.
unsigned available_cores();

/// The calling thread and a pool of others.
class Team {
 public:
  /// 0 threads means one for each available core.
  explicit Team(unsigned threads);
  ~Team();

  unsigned size() const { return size_; }

  /// Calls `work(job, worker)` for every job below `jobs`, and returns when all are done. Jobs start in
  /// order. No two calls at once have the same `worker`, which is below size(). After an exception no more
  /// jobs start, and that of the earliest job is rethrown. One call at a time.
  void for_each(std::size_t jobs, const std::function<void(std::size_t job, unsigned worker)>& work);

 private:
  struct Pool;
  unsigned size_;
  std::unique_ptr<Pool> pool_;
};

}  // namespace hedgerow
