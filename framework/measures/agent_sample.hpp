#pragma once

#include <algorithm>

#include "framework/plan/plan.hpp"

namespace hedgerow {

/// The agents whose own values a time series keeps, for quantiles and pictures: evenly spaced seats of each
/// group, in the first replicates. That is up to 1024 a group, or fewer where a series is very large.
class AgentSample {
 public:
  explicit AgentSample(const Plan& plan) {
    std::int64_t actions = 0, largest = 1;
    for (const Group& group : plan.groups) {
      actions += std::ssize(group.actions);
      largest = std::max(largest, group.count);
    }
    const std::int64_t numbers = (std::min(plan.samples, plan.rounds) + 1) * actions;
    room_ = std::clamp<std::int64_t>(most_numbers / numbers, 2, most_agents);
    most_seats_ = std::min(largest, std::max<std::int64_t>(room_ / 4, 2));
    if (plan.samples == 0) room_ = 0;
  }

  /// How many of a cohort's replicates are in the sample.
  int replicates(const Cohort& cohort) const { return within(room_ / most_seats_, cohort); }
  /// The same for measures of the whole game, which have one value a replicate.
  int games(const Cohort& cohort) const { return within(room_, cohort); }

  std::int64_t stride(const Group& group) const { return (group.count + most_seats_ - 1) / most_seats_; }
  std::int64_t seats(const Group& group) const { return (group.count + stride(group) - 1) / stride(group); }

 private:
  static constexpr std::int64_t most_agents = 1024, most_numbers = 1 << 21;

  static int within(std::int64_t replicates, const Cohort& cohort) {
    return std::clamp<std::int64_t>(replicates - cohort.first_replicate, 0, cohort.replicates);
  }

  std::int64_t room_, most_seats_;
};

inline std::int64_t first_seat(const Plan& plan, int group) {
  return std::ranges::lower_bound(plan.squads, group, {}, &Squad::group)->first_seat;
}

}  // namespace hedgerow
