#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "framework/loop/team.hpp"
#include "games/network/model/network.hpp"

namespace hedgerow::network {

/// Travellers who weigh tolls alike.
struct Segment {
  double load = 1;  ///< The load that each trip of the demand brings to this segment: share x car units.
  double value_of_time = 1;
};

/// The routes that one segment takes from one origin.
struct Bundle {
  struct Route {
    int pair;
    std::uint32_t begin, end;  ///< In `links`.
    double load;
  };
  std::vector<Route> routes;  ///< By pair.
  std::vector<int> links;

  /// Last first.
  std::span<const int> links_of(const Route& route) const {
    return {links.data() + route.begin, links.data() + route.end};
  }
  /// Calls `visit` with the routes of each pair in turn.
  void each_pair(const auto& visit) const {
    for (auto begin = routes.begin(), end = begin; begin != routes.end(); begin = end) {
      while (end != routes.end() && end->pair == begin->pair) ++end;
      visit(std::span<const Route>(begin, end));
    }
  }
};

std::vector<double> link_loads(std::span<const Bundle> bundles, std::size_t links);

/// Non-atomic traffic, spread over routes.
struct Assignment {
  std::vector<double> loads;    ///< By link.
  std::vector<Bundle> bundles;  ///< [segment][origin]
  double relative_gap = 0;      ///< Above the gap asked for only where progress stopped.
  int iterations = 0;
};

struct SolveOptions {
  double gap = 1e-6;
  std::vector<Segment> segments{1};
};

/// Wardrop's equilibrium, in which no trip has a cheaper route, tolls included. An InputError where demand
/// has no route. The bits do not depend on the size of the team.
Assignment equilibrium(const Network& network, Team& team, const SolveOptions& options = {});

/// The assignment of least total cost: the equilibrium under marginal-cost tolls and no others.
Assignment optimum(Network network, Team& team, const SolveOptions& options = {});

}  // namespace hedgerow::network
