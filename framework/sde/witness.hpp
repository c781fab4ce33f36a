#pragma once

#include "framework/measures/gauges.hpp"
#include "framework/measures/tracker.hpp"
#include "framework/sde/field.hpp"

namespace hedgerow::inline HEDGEROW_ISA {

/// Shows a path in continuous time to the measures that rounds have.
class Witness {
 public:
  /// It looks at `drift` as that was last evaluated, for `scores`.
  Witness(const Stage& stage, const Drift& drift, const CohortRows& scores);

  /// For every point of the path, in order. `round` is negative between rounds.
  void pass(std::int64_t round);
  /// Adds to the running sums, for a time of `span`.
  void add(double span);
  bool has_sums() const { return has_sums_; }
  Summary finish();

 private:
  Rows<double> spare(const Block& block, unsigned worker, int index) const;
  Rows<const double> mean_payoff(const Block& block, unsigned worker) const;
  Gauges::Between between(const Block& block) const;
  void read(std::int64_t round);
  void play(std::int64_t round);

  const Stage& stage_;
  const Drift& drift_;
  const CohortRows& scores_;
  Tracker tracker_;
  Gauges gauges_;
  const Recorder recorder_;
  const bool has_sums_;
  const Buffer<double> spare_;
  std::optional<Sampler> sampler_;  ///< Draws actions once a round, which change no score.
  Summary summary_;
  std::int64_t points_ = 0;
};

}  // namespace hedgerow::inline HEDGEROW_ISA
