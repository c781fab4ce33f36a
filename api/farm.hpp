#pragma once

// A sweep's points as tasks for other processes, which need share no disk with this one. Tasks, answers and
// parcels are bytes; carrying them is the caller's job.

#include <deque>

#include "api/sweep.hpp"

namespace hedgerow {

/// Hands out what a checked sweep has left to do, and takes in the answers.
class Farm {
 public:
  /// Where there are few points for so many `workers`, their replicates are shared out too.
  Farm(Sweep& sweep, std::int64_t workers);

  /// What every task needs: the scenario and its input files.
  std::string parcel() const;
  /// The next task, or nothing. It has as many points as should take a fifth of a second, going by the
  /// answers.
  std::optional<std::string> next_task();
  /// In any order. Points go to the sweep's store.
  void accept(std::string_view answer);
  /// Records the points of a task that keeps killing its workers as failed.
  void give_up(std::string_view task, const std::string& reason);

 private:
  Sweep& sweep_;
  std::int64_t workers_;
  std::deque<Sweep::Unit> waiting_;
  double answered_ = 0, seconds_ = 0;  ///< Both fade, as points may grow dearer.
};

/// Unpacks a parcel into `folder`, which must be empty, and answers a task.
std::string perform_task(std::string_view parcel, std::string_view task, const std::filesystem::path& folder,
                         const Registries& registries, const Options& options);

}  // namespace hedgerow
