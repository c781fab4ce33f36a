#pragma once

#include <cstdint>

#include "games/network/model/shortest.hpp"
#include "games/network/solve/equilibrium.hpp"

namespace hedgerow::network {

/// The routes that each pair's travellers choose from. Those of one origin form a prefix tree, so that
/// costing or loading all of them takes one pass over the distinct prefixes.
struct RouteSet {
  static constexpr int max_width = 31;  ///< A mask of open routes is an int32.

  /// The prefix `before`, and then `link`. Prefix 0 is empty, and each comes after its `before`.
  struct Prefix {
    std::int32_t before, link;
  };

  /// Sets `costs` to the cost of each of an origin's prefixes.
  void add_up(std::size_t origin, std::span<const double> link_costs, std::vector<double>& costs) const;
  /// Adds to `flows` the `trips` that end at each of an origin's prefixes, and uses those up.
  void spread(std::size_t origin, std::span<double> trips, std::span<double> flows) const;
  /// Last first.
  std::vector<int> links(std::size_t origin, std::size_t pair, int route) const;

  /// Each route's whole prefix, and 0 beyond the pair's last route.
  std::span<const std::int32_t> ends_of(std::size_t pair) const {
    return std::span(ends).subspan(pair * width, width);
  }

  int width = 0;                              ///< The most routes that a pair has.
  std::vector<std::vector<Prefix>> prefixes;  ///< By origin.
  std::vector<std::int32_t> ends;             ///< [pair][route]
};

/// Gathers the routes of equilibria, most used first, and then fills each pair's set with other good routes.
class RouteFinder {
 public:
  /// Only the pairs with `travellers` get routes.
  RouteFinder(const Network& network, std::span<const std::int64_t> travellers, Team& team);

  void add(const Network& phase, const Assignment& equilibrium);
  /// Sets have up to `routes` routes, or more if that would leave out over 0.1% of the equilibria's load.
  RouteSet finish(int routes);

 private:
  struct Candidate {
    std::int32_t end;
    double rank;  ///< Its largest share of its pair's load, plus 1 if it was ever the busiest.
    double load;
  };
  /// One origin's prefixes, with the means to find a longer one.
  struct Trie {
    std::int32_t extend(std::int32_t prefix, int link);
    std::vector<RouteSet::Prefix> prefixes{{0, 0}};
    std::vector<std::int32_t> first_child{0}, next_sibling{0};
  };

  void add_bundle(const Bundle& bundle, Trie& trie);
  int needed_width(int routes);
  void diversify(std::size_t origin, int width, Tree& tree);

  const Network& network_;
  std::span<const std::int64_t> travellers_;
  Team& team_;
  std::vector<Trie> tries_;
  std::vector<std::vector<Candidate>> candidates_;  ///< By pair.
  std::vector<std::vector<double>> costs_;          ///< By link: at free flow, and then in each equilibrium.
};

}  // namespace hedgerow::network
