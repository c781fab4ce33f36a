#include "framework/contracts/agent.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace hedgerow {
namespace {

struct PlainLearner : Learner {
  std::unique_ptr<Roster> roster(std::int64_t packs) const override;

  std::string place;
  Seat seat;
  std::function<std::unique_ptr<Agent>(const Seat&)> make;
};

/// One lane of a block.
struct Lane {
  const Block& block;
  int pack, lane;

  template <class T>
  T& operator()(Rows<T> rows, int row = 0) const {
    return rows.row(pack, row)[lane];
  }
  std::size_t index() const { return (block.first_pack + pack) * pack_width + lane; }
  Random random(std::int64_t round, Purpose purpose) const {
    return {block.seed, block.replicate_of(lane), block.seat_of(pack, lane), round, purpose};
  }
  /// `others` is room for an action of each other seat.
  Turn turn(std::int64_t round, const Context& context, Random& random, std::span<int> others) const {
    if (!context.played) others = {};
    const std::int64_t own = block.seat_of(pack, lane);
    for (int k = 0; k < std::ssize(others); ++k) others[k] = (*this)(context.played, k < own ? k : k + 1);
    return {round, context.signal ? (*this)(context.signal) : 0, context.open ? (*this)(context.open) : -1,
            random, others};
  }
};

void each_agent(const Block& block, auto action) {
  for (int pack = 0; pack < block.packs; ++pack) {
    for (int lane = 0; lane < block.live(pack); ++lane) action(Lane{block, pack, lane});
  }
}

class PlainRoster : public Roster {
 public:
  PlainRoster(const PlainLearner& learner, std::int64_t packs)
      : learner_(learner), agents_(packs * pack_width) {}

  void start(const Block& block, const Context& context) override {
    Seat own = learner_.seat;
    each_agent(block, [&](Lane at) {
      if (context.sensitivity) own.scale = learner_.seat.scale / at(context.sensitivity);
      if (context.top) {
        own.high = at(context.top);
        own.low = own.high - (learner_.seat.high - learner_.seat.low) /
                                 (context.sensitivity ? at(context.sensitivity) : 1);
      }
      if (context.habit) own.habit = at(context.habit);
      agents_[at.index()] = learner_.make(own);
    });
  }

  bool keep(Archive& archive) override {
    return std::ranges::all_of(agents_, [&](const auto& agent) { return !agent || agent->keep(archive); });
  }

  void play(const Block& block, const Lesson* lesson, const Request* request) override {
    thread_local std::vector<double> values;
    values.resize(block.actions);
    const std::span<double> scratch = values;
    std::array<int, max_watched_seats> room;
    const std::span others = std::span(room).first(learner_.seat.others.size());
    if (lesson != nullptr) each_agent(block, [&](Lane at) { teach(at, *lesson, scratch, others); });
    if (request != nullptr) each_agent(block, [&](Lane at) { ask(at, *request, scratch, others); });
  }

 private:
  void teach(Lane at, const Lesson& lesson, std::span<double> payoffs, std::span<int> others) {
    if (lesson.dropped && at(lesson.dropped) != 0) return;
    if (!shows_every_action(learner_.needs.feedback)) payoffs = {};
    for (int a = 0; a < std::ssize(payoffs); ++a) payoffs[a] = at(lesson.payoffs, a);
    const int action = at(lesson.action);
    const double payoff = lesson.payoffs ? at(lesson.payoffs, payoffs.empty() ? 0 : action) : 0;
    Random random = at.random(lesson.round, Purpose::learn);
    agents_[at.index()]->learn(
        {at.turn(lesson.round, lesson.context, random, others), action, at(lesson.chance), payoff, payoffs});
  }

  void ask(Lane at, const Request& request, std::span<double> shares, std::span<int> others) {
    Random random = at.random(request.round, Purpose::strategy);
    std::ranges::fill(shares, 0.0);
    agents_[at.index()]->strategy(at.turn(request.round, request.context, random, others), shares);
    double total = 0, least = 0;
    for (int a = 0; a < at.block.actions; ++a) {
      total += at(request.strategy, a) = shares[a];
      least = min(least, shares[a]);
    }
    if (least < 0 || !(abs(total - 1) < 1e-6)) {
      throw std::runtime_error(
          fmt::format("{} offered the strategy [{}] in round {}; shares must be at least 0 and add up to 1",
                      learner_.place, fmt::join(shares, ", "), request.round));
    }
  }

  const PlainLearner& learner_;
  std::vector<std::unique_ptr<Agent>> agents_;
};

std::unique_ptr<Roster> PlainLearner::roster(std::int64_t packs) const {
  return std::make_unique<PlainRoster>(*this, packs);
}

}  // namespace

std::shared_ptr<const Learner> plain_learner(std::string place, const Seat& seat, Needs needs,
                                             std::size_t bytes,
                                             std::function<std::unique_ptr<Agent>(const Seat&)> make) {
  auto learner = std::make_shared<PlainLearner>();
  learner->needs = needs;
  learner->needs.own_action = true;
  learner->needs.others = !seat.others.empty();
  // A guess at what it holds on the heap: a number for each action.
  learner->bytes_per_pack = static_cast<double>(pack_width * (bytes + 32 + seat.actions * sizeof(double)));
  learner->place = std::move(place);
  learner->seat = seat;
  learner->make = std::move(make);
  return learner;
}

}  // namespace hedgerow
