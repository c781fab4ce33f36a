#pragma once

#include "framework/contracts/learner.hpp"

namespace hedgerow {

/// A roster whose agents think in another process. The loop asks all such blocks before it waits for any.
class DistantRoster : public Roster {
 public:
  /// Begins `play` without waiting. The block's next `play`, which has no lesson, takes the answer; only then
  /// does the request have rows to fill in.
  virtual void ask(const Block& block, const Lesson* lesson, const Request& request) = 0;
};

}  // namespace hedgerow
