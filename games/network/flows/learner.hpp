#pragma once

#include "framework/scores/rate.hpp"
#include "games/network/flows/logit.hpp"
#include "games/network/solve/equilibrium.hpp"

namespace hedgerow::network {

/// How a continuum of travellers learns.
struct FlowRule {
  bool accelerated = false;
  Rate rate{};          ///< For hedge.
  double discount = 1;  ///< For hedge.
  double scale = 1;     ///< What a typical trip costs.
};

/// Exponential weights over all routes, with one score for each link: the sum Y of the costs seen.
///
/// Hedge plays logit(rate(t) Y). The accelerated rule weighs round t = 1, 2, ... by t, expects the last costs
/// c to recur, and plays the weighted mean of its points logit(rate (Y + t c)). Its rate is 5/sqrt(V), where
/// V starts at scale^2 and adds t^2 times the squared error of that guess along the mean trip. So the rate
/// settles where costs are steady, and falls as t^-3/2 under noise. It follows the adaptive methods of Vu,
/// Antonakopoulos and Mertikopoulos (2021), but looks at the costs once a round, not twice.
class FlowLearner {
 public:
  FlowLearner(const FlowRule& rule, const Network& network, const std::vector<int>& selected_links,
              Team& team);

  /// Starts near an equilibrium: `bundles` by origin, at these link `costs`.
  void start_from(const Network& network, std::span<const Bundle> bundles, std::span<const double> costs);
  /// Where all of `today`'s trips would go if they all learned this way.
  const Loading& play(const Network& today);
  /// A closed link's cost is that of an empty one.
  void learn(const Network& today, std::span<const double> costs);
  /// For a known change. With hedge, a link that opens ties for the best score. The accelerated rule's mean
  /// would hold on to flows that are no longer possible, so it starts afresh from the last costs.
  void adapt(const Network& before, const Network& after);

  bool keep(Archive& archive) {
    return archive(logit_, scores_, last_costs_, handicaps_.by_origin, handicaps_.weight, played_.flows,
                   played_.selected, learned_, surprise_);
  }

 private:
  FlowRule rule_;
  Logit logit_;
  std::vector<double> scores_, last_costs_;
  Handicaps handicaps_;
  Loading played_;
  double learned_ = 0;  ///< Rounds.
  double surprise_;     ///< V.
};

}  // namespace hedgerow::network
