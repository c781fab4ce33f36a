#include "games/network/flows/logit.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>

#include <algorithm>

#include "framework/input/error.hpp"
#include "games/network/flows/exponentials.hpp"
#include "games/network/model/jobs.hpp"

namespace hedgerow::network {
namespace {

/// A route this far behind the best carries less than rounding loses.
constexpr double hopeless = 50;

/// Tarjan's algorithm numbers a component after all those that it leads to.
std::vector<int> components(const Network& network) {
  boost::adjacency_list<> graph(network.nodes.size());
  for (const Link& link : network.links) {
    if (network.nodes[link.from].through) boost::add_edge(link.from, link.to, graph);
  }
  std::vector<int> part(network.nodes.size());
  boost::strong_components(graph, part.data());
  for (std::size_t node = 0; node < part.size(); ++node) {
    if (!network.nodes[node].through) part[node] = -1;
  }
  return part;
}

}  // namespace

Logit::Logit(const Network& network, std::vector<int> selected_links, Team& team)
    : team_(team),
      graph_(network),
      selected_links_(std::move(selected_links)),
      part_(components(network)),
      workers_(team.size(), Worker{Tree(graph_)}),
      orders_(network.origins.size()) {
  for (int link = 0; link < std::ssize(network.links); ++link) free_flow_.push_back(network.cost(link, 0));
  for (Worker& worker : workers_) {
    worker.steps.resize(network.links.size() + 1);
    worker.shares.resize(network.links.size() + 1);
    worker.rank.resize(network.nodes.size());
  }
}

/// What orders the nodes. The trace of free-flow cost settles ties, as in the first round.
std::vector<double> Logit::lengths(const Network& today, std::span<const double> costs) const {
  std::vector<double> result(costs.size(), never);
  for (std::size_t link = 0; link < costs.size(); ++link) {
    if (today.links[link].open) result[link] = std::max(costs[link], 0x1p-20 * free_flow_[link]);
  }
  return result;
}

/// Stable, so that a node stays behind its parent in the tree over a link that costs nothing.
void Logit::sort_nodes(Worker& worker, int origin, std::vector<int>& order, bool nearly_sorted) const {
  const auto before = [&](int a, int b) {
    return part_[a] != part_[b] ? part_[a] > part_[b] : worker.tree.distance(a) < worker.tree.distance(b);
  };
  if (!nearly_sorted) std::stable_sort(order.begin() + 1, order.end(), before);
  for (std::size_t next = 2; next < order.size(); ++next) {
    const int node = order[next];
    std::size_t at = next;
    for (; at > 1 && before(node, order[at - 1]); --at) order[at] = order[at - 1];
    order[at] = node;
  }
  std::ranges::fill(worker.rank, 0);
  for (int at = 0; at < std::ssize(order); ++at) worker.rank[order[at]] = at;
  worker.potential.assign(graph_.nodes(), never);
  worker.potential[origin] = 0;
}

/// Leaves in `shares` the log of each step's weight, relative to the best route to its end.
void Logit::list_steps(Worker& worker, std::span<const int> order, std::span<const double> exponents,
                       std::span<const float> handicaps, double weight) const {
  std::size_t count = 0;
  for (const int node : order) {
    const double start = worker.potential[node];
    for (const Graph::Arc& arc : graph_.exits(node, order[0])) {
      const bool onward = worker.rank[arc.to] > worker.rank[node];
      const double total =
          start + exponents[arc.link] + (handicaps.empty() ? 0 : weight * handicaps[arc.link]);
      worker.steps[count] = {arc.link, node, arc.to};
      worker.shares[count] = total;
      count += static_cast<std::size_t>(onward);
      // The spare last share takes the store of a step backward, which saves a branch.
      double& best = onward ? worker.potential[arc.to] : worker.shares.back();
      best = std::min(best, total);
    }
  }
  worker.count = 0;
  for (std::size_t step = 0; step < count; ++step) {
    const double behind = worker.shares[step] - worker.potential[worker.steps[step].to];
    worker.steps[worker.count] = worker.steps[step];
    worker.shares[worker.count] = -behind;
    worker.count += static_cast<std::size_t>(behind < hopeless);
  }
}

/// Turns `shares` into the share of the trips reaching a node that come by each step.
void Logit::push_weights(Worker& worker, int origin) {
  static const Isa isa = best_isa();
  const std::span shares = std::span(worker.shares).first(worker.count);
  dispatch(isa, [&]<Isa chosen>() { exponentiate<chosen>(shares); });
  worker.weight.assign(worker.rank.size(), 0);
  worker.weight[origin] = 1;
  for (std::size_t at = 0; at < shares.size(); ++at) {
    shares[at] *= worker.weight[worker.steps[at].from];
    worker.weight[worker.steps[at].to] += shares[at];
  }
  if (std::ranges::max(worker.weight) == never) {
    throw InputError(
        "a pair has more than 1e308 equally good routes, too many for 'flows'; use 'travellers'");
  }
  for (std::size_t at = 0; at < shares.size(); ++at) shares[at] /= worker.weight[worker.steps[at].to];
}

void Logit::carry(Worker& worker, std::span<const Pair> pairs, std::span<double> flows) {
  worker.carried.assign(worker.rank.size(), 0);
  for (const Pair& pair : pairs) worker.carried[pair.destination] = pair.trips;
  for (std::size_t at = worker.count; at-- > 0;) {
    const Step& step = worker.steps[at];
    const double flow = worker.carried[step.to] * worker.shares[at];
    flows[step.link] += flow;
    worker.carried[step.from] += flow;
  }
}

void Logit::select(Worker& worker, std::span<const Pair> pairs, int link, std::span<double> trips) {
  std::vector<double>& used = worker.carried;
  used.assign(worker.rank.size(), 0);
  for (std::size_t at = 0; at < worker.count; ++at) {
    const Step& step = worker.steps[at];
    used[step.to] += worker.shares[at] * (step.link == link ? 1 : used[step.from]);
  }
  for (std::size_t pair = 0; pair < pairs.size(); ++pair)
    trips[pair] = pairs[pair].trips * used[pairs[pair].destination];
}

Loading Logit::load(const Network& today, std::span<const double> costs, double rate,
                    const Handicaps& handicaps) {
  const std::vector<double> length = lengths(today, costs);
  std::vector<double> exponents(costs.size(), never);
  for (std::size_t link = 0; link < costs.size(); ++link) {
    if (today.links[link].open) exponents[link] = rate * costs[link];
  }
  const std::size_t origins = today.origins.size(), jobs = jobs_for(origins, origins * costs.size());
  std::vector<std::vector<double>> flows(jobs);
  Loading result{.selected = std::vector<double>(selected_links_.size() * today.pairs.size())};
  team_.for_each(jobs, [&](std::size_t job, unsigned index) {
    Worker& worker = workers_[index];
    flows[job].resize(costs.size());
    for (std::size_t at = job; at < origins; at += jobs) {
      const Origin& origin = today.origins[at];
      const bool known = !orders_[at].empty();
      worker.tree.grow(origin.node, length, orders_[at]);
      sort_nodes(worker, origin.node, orders_[at], known);
      list_steps(worker, orders_[at], exponents,
                 handicaps.by_origin.empty() ? std::span<const float>{} : handicaps.by_origin[at],
                 handicaps.weight);
      push_weights(worker, origin.node);
      carry(worker, today.pairs_of(origin), flows[job]);
      for (std::size_t k = 0; k < selected_links_.size(); ++k) {
        select(worker, today.pairs_of(origin), selected_links_[k],
               std::span(result.selected).subspan(k * today.pairs.size() + origin.first_pair));
      }
    }
  });
  result.flows = add_up(flows);
  return result;
}

double Logit::break_even(const Network& today, std::span<const double> costs, int link) {
  const std::vector<double> length = lengths(today, costs);
  const Link& road = today.links[link];
  Tree& tree = workers_[0].tree;
  double most = 0;
  for (std::size_t at = 0; at < today.origins.size(); ++at) {
    if (!today.nodes[road.from].through && road.from != today.origins[at].node) continue;
    std::vector<int> order = orders_[at];
    tree.grow(today.origins[at].node, length, order);
    if (tree.distance(road.to) < never)
      most = std::max(most, tree.distance(road.to) - tree.distance(road.from));
  }
  return most;
}

}  // namespace hedgerow::network
