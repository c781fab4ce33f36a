#include <algorithm>
#include <array>

#include "framework/lanes/prefetch.hpp"
#include "games/network/model/jobs.hpp"
#include "games/network/play/traffic.hpp"
#include "games/network/travellers/travellers_game.hpp"

namespace hedgerow::network {
namespace {

class TravellersMatch final : public Traffic {
 public:
  TravellersMatch(const TravellersGame& game, const Cohort& cohort, const Wants& wants)
      : Traffic(game.study, cohort, wants),
        game_(game),
        routes_(game.routes),
        width_(game.routes.width),
        scratch_(team().size()),
        payoffs_(study().segments.size()),
        expected_(wants.strategies ? payoffs_.size() : 0) {
    std::size_t steps = 0;
    for (const auto& prefixes : routes_.prefixes) steps += prefixes.size();
    for (const Role& role : game.roles) {
      const std::size_t packs = (role.count + pack_width - 1) / pack_width;
      groups_.push_back(
          {{packs, 1}, {packs, wants.strategies ? role.actions.size() : 0}, {{{packs, 1}, {packs, 1}}}});
      steps += role.count;
    }
    jobs_ = jobs_for(routes_.prefixes.size(), steps / 2);
    announce(0);
  }

  Context context(const Block& block, std::int64_t round) const override {
    const TravellersGame::Seats& seats = game_.seats[block.role];
    const auto own = [&](const auto& buffer) { return buffer.rows().from_pack(block.first_pack); };
    return {.open = own(groups_[block.role].open[study().timeline.phase_of(round) % 2]),
            .sensitivity = own(seats.sensitivity),
            .top = own(seats.top),
            .habit = own(seats.habit)};
  }

  void collect(const Block& block, const Play& play) override {
    const Choices& own = groups_[block.role];
    for (int pack = 0; pack < block.packs; ++pack) {
      std::copy_n(play.action.row(pack), pack_width, own.route.rows().row(block.first_pack + pack));
      if (own.shares)
        std::copy_n(play.strategy.row(pack), width_ * pack_width,
                    own.shares.rows().row(block.first_pack + pack));
    }
  }

  Rows<const double> pay(const Block& block, const Play& play, Feedback kind, Rows<double> out) override {
    const int segment = study().fleets[block.role].segment, width = width_;
    const double* table = (kind == Feedback::expected ? expected_ : payoffs_)[segment].data();
    const Context told = context(block, round_);
    for (int pack = 0; pack < block.packs; ++pack) {
      const std::int32_t* pairs = game_.seats[block.role].pair.rows().row(block.first_pack + pack);
      const int live = block.live(pack);
      // A city's arrays do not fit in the cache, and are read in bursts too short for the processor to
      // foresee.
      prefetch(pairs, block.packs * pack_width * sizeof(std::int32_t), pack_width * sizeof(std::int32_t));
      prefetch(table + pairs[0] * std::ptrdiff_t{width}, 2048, 256);
      prefetch(told.open.row(pack), 0, pack_width * sizeof(std::int32_t));
      prefetch(told.sensitivity.row(pack), 0, pack_width * sizeof(double));
      if (kind == Feedback::bandit) prefetch(told.top.row(pack), 0, pack_width * sizeof(double));
      if (kind == Feedback::bandit) {
        const std::int32_t* played = play.action.row(pack);
        for (int lane = 0; lane < live; ++lane)
          out.row(pack)[lane] = table[pairs[lane] * std::ptrdiff_t{width} + played[lane]];
      } else if (pairs[0] == pairs[live - 1]) {
        for (int route = 0; route < width; ++route)
          std::fill_n(out.row(pack, route), pack_width, table[pairs[0] * std::ptrdiff_t{width} + route]);
      } else {
        for (int lane = 0; lane < live; ++lane) {
          const double* row = table + pairs[lane] * std::ptrdiff_t{width};
          for (int route = 0; route < width; ++route) out.row(pack, route)[lane] = row[route];
        }
      }
    }
    if (kind == Feedback::sampled) charge_own_load(block, play, out);
    return out;
  }

  bool keep(Archive& archive) override {
    for (Choices& own : groups_) archive(own.open, own.own_delay);
    return Traffic::keep(archive) && archive(payoffs_, expected_, open_, next_open_, weights_, largest_);
  }

 private:
  /// What the agents of a group did, and may do, a lane for each.
  struct Choices {
    Buffer<std::int32_t> route;
    Buffer<double> shares;                     ///< Only for expected payoffs.
    std::array<Buffer<std::int32_t>, 2> open;  ///< In even and in odd phases.
    std::vector<double> own_delay{};           ///< By link: what the largest agent would add to its cost.
  };
  struct Scratch {
    std::vector<double> costs, trips;  ///< By prefix. `trips` is left at 0.
  };

  /// Agents choose for a phase's first round before the round is settled, so they are told a round ahead.
  void announce(int phase) {
    next_open_ = game_.open_routes(study().timeline.phases[phase].network);
    for (int group = 0; group < std::ssize(groups_); ++group) {
      const std::int32_t* pairs = game_.seats[group].pair.rows().data;
      const std::int64_t lanes = (game_.roles[group].count + pack_width - 1) / pack_width * pack_width;
      std::transform(pairs, pairs + lanes, groups_[group].open[phase % 2].rows().data,
                     [&](std::int32_t pair) { return next_open_[pair]; });
    }
  }

  void enter(int /*phase*/) override {
    open_ = next_open_;
    weights_ = game_.census.weights(today());
    largest_ = std::ranges::max(weights_);
  }

  void each_origin(const auto& work) {
    team().for_each(jobs_, [&](std::size_t job, unsigned worker) {
      for (std::size_t origin = job; origin < routes_.prefixes.size(); origin += jobs_)
        work(origin, job, scratch_[worker]);
    });
  }

  /// Link flows, where `count(pair, agents)` adds a pair's agents to the count of each route.
  std::vector<double> spread(const auto& count) {
    std::vector<std::vector<double>> parts(jobs_, std::vector<double>(today().links.size()));
    each_origin([&](std::size_t origin, std::size_t job, Scratch& scratch) {
      scratch.trips.resize(std::max(scratch.trips.size(), routes_.prefixes[origin].size()));
      for (int pair = today().origins[origin].first_pair; pair < today().origins[origin].last_pair; ++pair) {
        count(pair, [&, ends = routes_.ends_of(pair), weight = weights_[pair]](int route, double agents) {
          scratch.trips[ends[route]] += weight * agents;
        });
      }
      routes_.spread(origin, scratch.trips, parts[job]);
    });
    return add_up(parts);
  }

  /// Calls `add(route, agents)` for the routes that a group's agents of one pair took.
  void count_routes(int group, int pair, const auto& add) const {
    const std::int32_t* taken = groups_[group].route.rows().data;
    const std::int64_t begin = game_.census.first(group, pair), end = game_.census.first(group, pair + 1);
    if (end - begin < 2 * width_) {
      for (std::int64_t agent = begin; agent < end; ++agent) add(taken[agent], 1.0);
      return;
    }
    std::array<std::int32_t, RouteSet::max_width> counts{};
    for (std::int64_t agent = begin; agent < end; ++agent) ++counts[taken[agent]];
    for (int route = 0; route < width_; ++route) add(route, counts[route]);
  }

  std::vector<double> travel(int group) override {
    return spread([&](int pair, const auto& add) { count_routes(group, pair, add); });
  }

  std::vector<double> expected_loads() {
    return spread([&](int pair, const auto& add) {
      for (int group = 0; group < std::ssize(groups_); ++group) {
        const Rows<double> shares = groups_[group].shares.rows();
        for (int route = 0; route < width_; ++route) {
          double sum = 0;
          for (std::int64_t agent = game_.census.first(group, pair);
               agent < game_.census.first(group, pair + 1); ++agent)
            sum += shares.row(agent / pack_width, route)[agent % pack_width];
          add(route, study().fleets[group].car_units * sum);
        }
      }
    });
  }

  /// Sets `payoffs`, [pair][route]. A route that is closed, or that pads the set, pays as the worst open one.
  void price_routes(const std::vector<double>& link_costs, std::vector<double>& payoffs) {
    payoffs.resize(routes_.ends.size());
    each_origin([&, width = width_](std::size_t origin, std::size_t, Scratch& scratch) {
      routes_.add_up(origin, link_costs, scratch.costs);
      for (int pair = today().origins[origin].first_pair; pair < today().origins[origin].last_pair; ++pair) {
        if (game_.census.travellers()[pair] == 0) continue;
        const std::span ends = routes_.ends_of(pair);
        double* row = &payoffs[pair * std::size_t(width)];
        for (int route = 0; route < width; ++route) row[route] = -scratch.costs[ends[route]];
        const auto open = static_cast<std::uint32_t>(open_[pair]);
        if (open + 1 == 1U << width) continue;
        double worst = never;
        for (int route = 0; route < width; ++route)
          worst = std::min(worst, (open >> route & 1) != 0 ? row[route] : never);
        for (int route = 0; route < width; ++route)
          row[route] = (open >> route & 1) != 0 ? row[route] : worst;
      }
    });
  }

  void respond(std::int64_t round) override {
    round_ = round;
    const std::vector<double> expected = expected_.empty() ? std::vector<double>{} : expected_loads();
    for (int segment = 0; segment < std::ssize(payoffs_); ++segment) {
      price_routes(charges(loads(), segment), payoffs_[segment]);
      if (!expected_.empty()) price_routes(charges(expected, segment), expected_[segment]);
    }
    for (int group = 0; group < std::ssize(groups_); ++group) {
      const double own_load = largest_ * study().fleets[group].car_units;
      groups_[group].own_delay.resize(loads().size());
      for (int link = 0; link < std::ssize(loads()); ++link)
        groups_[group].own_delay[link] =
            today().price(link, loads()[link] + own_load).cost - today().price(link, loads()[link]).cost;
    }
    const Timeline& timeline = study().timeline;
    if (timeline.phase_of(round + 1) != timeline.phase_of(round)) announce(timeline.phase_of(round + 1));
  }

  using ByRoute = std::array<double, RouteSet::max_width>;

  /// What an agent's own load would add to each route, on the links that the route it `played` does not
  /// share.
  ByRoute own_delays(int group, int pair, int played) const {
    const std::span<const RouteSet::Prefix> prefixes = routes_.prefixes[game_.origin_of[pair]];
    const std::span ends = routes_.ends_of(pair);
    thread_local std::vector<std::uint8_t> on_it;
    on_it.resize(std::max(on_it.size(), loads().size()));
    const auto mark = [&](std::uint8_t value) {
      for (std::int32_t at = ends[played]; at > 0; at = prefixes[at].before) on_it[prefixes[at].link] = value;
    };
    ByRoute delays{};
    mark(1);
    for (int route = 0; route < width_ && weights_[pair] > 0; ++route) {
      for (std::int32_t at = ends[route]; at > 0; at = prefixes[at].before)
        delays[route] += (1 - on_it[prefixes[at].link]) * groups_[group].own_delay[prefixes[at].link];
      delays[route] *= weights_[pair] / largest_;
    }
    mark(0);
    return delays;
  }

  void charge_own_load(const Block& block, const Play& play, Rows<double> out) const {
    std::array<ByRoute, RouteSet::max_width> delays;  // By the route played, where `known` has this pair.
    std::array<int, RouteSet::max_width> known;
    known.fill(-1);
    for (int pack = 0; pack < block.packs; ++pack) {
      for (int lane = 0; lane < block.live(pack); ++lane) {
        const int pair = game_.seats[block.role].pair.rows().row(block.first_pack + pack)[lane],
                  played = play.action.row(pack)[lane];
        if (std::exchange(known[played], pair) != pair) delays[played] = own_delays(block.role, pair, played);
        for (int route = 0; route < width_; ++route) out.row(pack, route)[lane] -= delays[played][route];
      }
    }
  }

  double trips(int group, std::size_t pair) const override {
    return weights_[pair] *
           static_cast<double>(game_.census.first(group, pair + 1) - game_.census.first(group, pair));
  }
  double largest_agent() const override { return largest_; }

  void survey(PairTable& pairs) const override {
    const std::vector<int>& selected = study().timeline.selected_links;
    const std::size_t count = today().pairs.size();
    pairs.mean_costs.resize(count);
    pairs.selected.resize(selected.size() * count);
    for (int group = 0; group < std::ssize(groups_); ++group) {
      for (int pair = 0; pair < std::ssize(pairs.trips); ++pair) {
        count_routes(group, pair, [&](int route, double agents) {
          const double payoff = payoffs_[study().fleets[group].segment][pair * std::size_t(width_) + route];
          pairs.mean_costs[pair] -= payoff * agents / static_cast<double>(game_.census.travellers()[pair]);
          if (selected.empty()) return;
          const std::vector<int> links = routes_.links(game_.origin_of[pair], pair, route);
          for (std::size_t k = 0; k < selected.size(); ++k) {
            if (std::ranges::count(links, selected[k]) > 0)
              pairs.selected[k * count + pair] += weights_[pair] * agents;
          }
        });
      }
    }
  }

  const TravellersGame& game_;
  const RouteSet& routes_;
  int width_;
  std::size_t jobs_ = 1;
  std::vector<Choices> groups_;
  std::vector<Scratch> scratch_;                         ///< By worker.
  std::vector<std::vector<double>> payoffs_, expected_;  ///< [segment][pair][route]
  std::vector<std::int32_t> open_, next_open_;           ///< By pair.
  std::vector<double> weights_;                          ///< By pair.
  double largest_ = 0;
  std::int64_t round_ = 0;
};

}  // namespace

std::shared_ptr<Findings> TravellersGame::blank_findings() const { return std::make_shared<Journal>(study); }

std::unique_ptr<Match> TravellersGame::open(const Cohort& cohort, const Wants& wants) const {
  return std::make_unique<TravellersMatch>(*this, cohort, wants);
}

}  // namespace hedgerow::network
