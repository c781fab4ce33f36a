#pragma once

#include "framework/contracts/agent.hpp"
#include "framework/contracts/rule.hpp"

namespace hedgerow {

/// A rule as a plain agent, for an agent of your own to hold and consult. It plays as it would on lanes.
template <IsRule R>
class RuleAgent : public Agent {
 public:
  explicit RuleAgent(R rule)
      : rule_(std::move(rule)), state_(1, rule_.bytes_per_pack() / pack_width), values_(1, rule_.actions) {}

  void strategy(const Turn& turn, std::span<double> shares) override {
    const Block block = block_of(turn);
    const Context context = context_of(turn);
    if (!std::exchange(started_, true)) rule_.start(lane_turn(block, context, 0, Purpose::start));
    const LaneTurn<double> own = lane_turn(block, context, turn.round, Purpose::strategy);
    if constexpr (PicksAction<R>) {
      shares[rule_.action(own)] = 1;
    } else {
      rule_.strategy(own, own.at(values_.rows()));
      for (int a = 0; a < rule_.actions; ++a) shares[a] = own.at(values_.rows())[a];
    }
  }

  void learn(const Observation& seen) override {
    const Block block = block_of(seen);
    const Lesson lesson{seen.round, context_of(seen), values_.rows(), {&seen.action}, {&seen.chance}};
    const LaneTurn<double> own = lane_turn(block, lesson.context, seen.round, Purpose::learn);
    const bool every_action = shows_every_action(rule_.needs.feedback);
    const std::span<const double> payoffs = every_action ? seen.payoffs : std::span(&seen.payoff, 1);
    for (int a = 0; a < std::ssize(payoffs); ++a) own.at(values_.rows())[a] = payoffs[a];
    rule_.learn(LaneObservation<double>{own, lesson, every_action});
  }

  bool keep(Archive& archive) override { return archive(state_, played_, started_); }

 private:
  Block block_of(const Turn& turn) const {
    const Random& id = turn.random;
    return {.seed = id.seed(),
            .replicate = static_cast<std::uint32_t>(id.replicate()),
            .seat = static_cast<std::uint32_t>(id.seat()),
            .actions = rule_.actions};
  }
  Context context_of(const Turn& turn) const {
    const auto own = static_cast<std::int64_t>(turn.random.seat());
    for (int k = 0; played_ && k < std::ssize(turn.others); ++k)
      *played_.rows().row(0, k < own ? k : k + 1) = turn.others[k];
    return {.signal = {&turn.signal},
            .open = {turn.open == -1 ? nullptr : &turn.open},
            .played = played_.shared()};
  }
  LaneTurn<double> lane_turn(const Block& block, const Context& context, std::int64_t round,
                             Purpose purpose) const {
    return {{block, 0, 0}, state_.rows().data, context, round, purpose};
  }

  R rule_;
  Buffer<std::byte> state_;
  Buffer<double> values_;
  Buffer<std::int32_t> played_{1, rule_.needs.others ? std::size_t{max_watched_seats} : 0};
  bool started_ = false;
};

}  // namespace hedgerow
