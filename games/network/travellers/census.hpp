#pragma once

#include "games/network/play/study.hpp"

namespace hedgerow::network {

/// Turns demand into whole agents. Running totals are rounded, not each pair, so that no pair is off by a
/// whole agent and pairs with a fraction of a trip get their share. A pair has agents for its largest demand;
/// in a phase with less, each stands for less.
class Census {
 public:
  /// `trips_per_agent` is the key that messages name.
  Census(const Study& study, const Node& trips_per_agent);

  /// Over all groups, by pair.
  std::span<const std::int64_t> travellers() const { return travellers_; }
  /// The place of a pair's first agent among those of a group. Pair `pairs` gives the group's size.
  std::int64_t first(int group, std::size_t pair) const { return first_[group][pair]; }
  std::int64_t size(int group) const { return first_[group].back(); }
  /// The trips that an agent of each pair stands for in a phase. In all they make exactly the phase's demand.
  std::vector<double> weights(const Network& phase) const;

 private:
  std::vector<double> peak_;
  std::vector<std::int64_t> travellers_;
  std::vector<std::vector<std::int64_t>> first_;
};

}  // namespace hedgerow::network
