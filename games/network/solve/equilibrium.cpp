#include "games/network/solve/equilibrium.hpp"

#include <algorithm>
#include <numeric>

#include "games/network/model/shortest.hpp"
#include "games/network/solve/balance.hpp"

namespace hedgerow::network {
namespace {

/// Column generation: every iteration gives each pair its shortest route, and then balances the routes.
class Solver {
 public:
  Solver(const Network& network, Team& team, const std::vector<Segment>& segments)
      : network_(network),
        team_(team),
        segments_(segments),
        graph_(network),
        workers_(team.size(), Worker{Tree(graph_), {}, std::vector<int>(network.links.size())}),
        bundles_(segments.size() * network.origins.size()),
        contests_(bundles_.size()),
        orders_(bundles_.size()) {
    for (const Segment& segment : segments) {
      std::vector<double>& tolls = tolls_.emplace_back();
      for (const Link& link : network.links) tolls.push_back(link.toll / segment.value_of_time);
    }
  }

  Assignment solve(double wanted) {
    constexpr int patience = 25;  // Iterations without progress.
    add_shortest_routes(route_loads());
    Balance balance(network_, route_loads());
    Assignment result;
    double best = never;
    for (int stalled = 0;; ++result.iterations) {
      const Bill bill = add_shortest_routes(balance.loads());
      result.relative_gap = bill.paid > 0 ? bill.excess / bill.paid : 0;
      stalled = result.relative_gap < 0.99 * best ? 0 : stalled + 1;
      if (result.relative_gap <= wanted || stalled == patience) break;
      best = std::min(best, result.relative_gap);
      balance.settle(contests_, std::max(0.03 * bill.excess, 0.25 * wanted * bill.paid),
                     10 + result.iterations);
    }
    result.loads = route_loads();
    result.bundles = std::move(bundles_);
    return result;
  }

 private:
  /// What trips pay, and how much of that is above their shortest routes.
  struct Bill {
    double paid = 0, excess = 0;
  };
  struct alignas(64) Worker {
    Tree tree;
    Bundle spare;
    std::vector<int> uses;
  };

  std::vector<double> route_loads() const { return link_loads(bundles_, network_.links.size()); }

  Bill add_shortest_routes(std::span<const double> loads) {
    std::vector<std::vector<double>> prices;
    prices.reserve(segments_.size());
    for (const Segment& segment : segments_) prices.push_back(network_.prices(loads, segment.value_of_time));
    std::vector<Bill> bills(bundles_.size());
    team_.for_each(bundles_.size(), [&](std::size_t job, unsigned index) {
      Worker& worker = workers_[index];
      const std::size_t segment = job / network_.origins.size();
      const Origin& origin = network_.origins[job % network_.origins.size()];
      worker.tree.grow(origin.node, prices[segment], orders_[job]);
      bills[job] = renew(bundles_[job], origin, segments_[segment].load, prices[segment], worker);
      contests_[job].list(bundles_[job], tolls_[segment], worker.uses);
    });
    return std::accumulate(bills.begin(), bills.end(), Bill{}, [](const Bill& sum, const Bill& bill) {
      return Bill{sum.paid + bill.paid, sum.excess + bill.excess};
    });
  }

  /// Drops the routes that carry nothing, and adds the tree's where it is cheaper than the rest.
  Bill renew(Bundle& bundle, const Origin& origin, double load, std::span<const double> prices,
             Worker& worker) const {
    Bundle& next = worker.spare;
    next.routes.clear();
    next.links.clear();
    const auto end_route = [&](int pair, double carried) {
      next.routes.push_back({pair, next.routes.empty() ? 0 : next.routes.back().end,
                             static_cast<std::uint32_t>(next.links.size()), carried});
    };
    Bill bill;
    auto route = bundle.routes.begin();
    for (int pair = origin.first_pair; pair < origin.last_pair; ++pair) {
      const auto& [from, to, trips] = network_.pairs[pair];
      if (trips * load == 0) continue;
      const double least = worker.tree.distance(to);
      if (least == never) require_routes(network_);
      double cheapest = never;
      for (; route != bundle.routes.end() && route->pair == pair; ++route) {
        if (route->load == 0) continue;
        const std::span links = bundle.links_of(*route);
        // In the tree's order of addition, so that the tree's own route costs `least` to the bit.
        double cost = 0;
        for (auto link = links.rbegin(); link != links.rend(); ++link) cost += prices[*link];
        cheapest = std::min(cheapest, cost);
        bill.paid += route->load * cost;
        bill.excess += route->load * (cost - least);
        next.links.insert(next.links.end(), links.begin(), links.end());
        end_route(pair, route->load);
      }
      if (least < cheapest) {
        worker.tree.trace(to, next.links);
        end_route(pair, cheapest == never ? trips * load : 0);
      }
    }
    bundle = next;
    return bill;
  }

  const Network& network_;
  Team& team_;
  const std::vector<Segment>& segments_;
  Graph graph_;
  std::vector<Worker> workers_;
  std::vector<std::vector<double>> tolls_;  ///< [segment][link], in time.
  std::vector<Bundle> bundles_;
  std::vector<Contests> contests_;
  std::vector<std::vector<int>> orders_;
};

}  // namespace

std::vector<double> link_loads(std::span<const Bundle> bundles, std::size_t links) {
  std::vector<double> loads(links);
  for (const Bundle& bundle : bundles) {
    for (const Bundle::Route& route : bundle.routes) {
      for (const int link : bundle.links_of(route)) loads[link] += route.load;
    }
  }
  return loads;
}

Assignment equilibrium(const Network& network, Team& team, const SolveOptions& options) {
  return Solver(network, team, options.segments).solve(options.gap);
}

Assignment optimum(Network network, Team& team, const SolveOptions& options) {
  network.marginal_tolls = true;
  for (Link& link : network.links) link.toll = 0;
  return equilibrium(network, team, options);
}

}  // namespace hedgerow::network
