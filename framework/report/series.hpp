#pragma once

#include <map>
#include <tuple>

#include "framework/report/figure.hpp"

namespace hedgerow::report {

/// The time series of a run, as curves of the mean with bands round them.
class Series {
 public:
  static constexpr int game = -1;  ///< In place of a group.

  explicit Series(const Stored& stored);

  /// Its bands are the 5-95% and 25-75% quantiles where there are enough of those, or else one of two
  /// standard errors, or none. It is empty if it was not measured.
  Curve curve(int group, const std::string& measure, const std::string& action = "") const;

 private:
  std::map<std::tuple<int, std::string, std::string>, Curve> curves_;
};

/// A sentence for a caption on what a curve's bands are, starting with a space. Empty if it has none.
std::string band_words(const Curve& curve);

/// A sampled agent's strategy after some rounds.
struct Sighting {
  double round, replicate, agent;
  int group;
  Numbers shares;
};

/// The rows of sample.csv, in order of round.
std::vector<Sighting> sightings(const Stored& stored);

/// The places of the `most` largest values, in their own order.
std::vector<std::size_t> largest(const Numbers& values, std::size_t most);

}  // namespace hedgerow::report
