#include "games/network/flows/learner.hpp"

#include <algorithm>

namespace hedgerow::network {
namespace {

void blend(std::vector<double>& mean, const std::vector<double>& next, double weight) {
  mean.resize(next.size());
  for (std::size_t at = 0; at < next.size(); ++at) mean[at] = (1 - weight) * mean[at] + weight * next[at];
}

/// Minus the log of each link's share in the load that reaches its end, with a ceiling so that all can be
/// learned.
std::vector<float> handicaps_of(const Network& network, const Bundle& bundle) {
  constexpr double unused = 12, off_the_way = 2;
  std::vector<double> loads(network.links.size()), arriving(network.nodes.size());
  for (const Bundle::Route& route : bundle.routes) {
    for (const int link : bundle.links_of(route)) {
      loads[link] += route.load;
      arriving[network.links[link].to] += route.load;
    }
  }
  std::vector<float> handicaps(loads.size());
  for (std::size_t link = 0; link < loads.size(); ++link) {
    const double all = arriving[network.links[link].to];
    handicaps[link] =
        static_cast<float>(all == 0           ? off_the_way
                           : loads[link] == 0 ? unused
                                              : std::min(unused, hedgerow::log(all / loads[link])));
  }
  return handicaps;
}

}  // namespace

FlowLearner::FlowLearner(const FlowRule& rule, const Network& network, const std::vector<int>& selected_links,
                         Team& team)
    : rule_(rule),
      logit_(network, selected_links, team),
      scores_(network.links.size()),
      surprise_(rule.scale * rule.scale) {
  for (int link = 0; link < std::ssize(network.links); ++link) last_costs_.push_back(network.cost(link, 0));
}

void FlowLearner::start_from(const Network& network, std::span<const Bundle> bundles,
                             std::span<const double> costs) {
  for (const Bundle& bundle : bundles) handicaps_.by_origin.push_back(handicaps_of(network, bundle));
  for (std::size_t link = 0; link < costs.size(); ++link) {
    if (network.links[link].open) scores_[link] = last_costs_[link] = costs[link];
  }
}

const Loading& FlowLearner::play(const Network& today) {
  if (!rule_.accelerated) {
    // The head start is part of the scores, so it fades with the rate and the discount.
    handicaps_.weight =
        hedgerow::pow(1 + learned_, -rule_.rate.decay) * hedgerow::pow(rule_.discount, learned_);
    return played_ = logit_.load(today, scores_, rule_.rate(learned_), handicaps_);
  }
  const double t = learned_ + 1;
  std::vector<double> expected = scores_;
  for (std::size_t link = 0; link < expected.size(); ++link) expected[link] += t * last_costs_[link];
  const Loading point = logit_.load(today, expected, 5 / std::sqrt(surprise_), handicaps_);
  blend(played_.flows, point.flows, 2 / (t + 1));
  blend(played_.selected, point.selected, 2 / (t + 1));
  return played_;
}

void FlowLearner::learn(const Network& today, std::span<const double> costs) {
  const double t = ++learned_;
  double error = 0;
  for (std::size_t link = 0; link < costs.size(); ++link) {
    const double change = costs[link] - last_costs_[link];
    error += played_.flows[link] * change * change;
    scores_[link] =
        rule_.accelerated ? scores_[link] + t * costs[link] : rule_.discount * scores_[link] + costs[link];
    last_costs_[link] = costs[link];
  }
  // V at most doubles, so that one day of gridlock does not slow learning for ever.
  if (error > 0) surprise_ = std::min(surprise_ + t * t * error / today.trips(), 2 * surprise_);
}

void FlowLearner::adapt(const Network& before, const Network& after) {
  if (rule_.accelerated) {
    std::ranges::fill(scores_, 0);
    handicaps_ = {};
    learned_ = 0;
    surprise_ = rule_.scale * rule_.scale;
    return;
  }
  for (int link = 0; link < std::ssize(after.links); ++link) {
    if (after.links[link].open && !before.links[link].open)
      scores_[link] = logit_.break_even(before, scores_, link);
  }
}

}  // namespace hedgerow::network
