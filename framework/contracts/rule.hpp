#pragma once

#include "framework/contracts/learner.hpp"
#include "framework/lanes/each_lane.hpp"

namespace hedgerow {

/// Names one of a rule's state arrays.
template <class T>
struct Array {
  std::ptrdiff_t offset = 0;  ///< In bytes, within a pack's state.
};

/// The base of an agent that is written once, as a template over its number type, and runs on SIMD lanes.
/// The object holds only parameters; the framework stores each agent's state, which starts as zeros.
///
///     static Parameters parameters();                                                 // optional
///     MyRule(const Seat&, const Node& keys);
///     template <class Real> void start(const LaneTurn<Real>&) const;                  // optional
///     template <class Real> void strategy(const LaneTurn<Real>&, Column<Real> shares) const;
///     template <class Real> void learn(const LaneObservation<Real>&) const;
///
/// In place of `strategy`, `Int<Real> action(const LaneTurn<Real>&) const` picks an open action outright.
/// Use `select` for `if`, the maths of framework/lanes, and no allocation.
class Rule {
 public:
  static Parameters parameters() { return {}; }
  template <class Turn>
  void start(const Turn&) const {}

  std::ptrdiff_t bytes_per_pack() const { return bytes_; }

  int actions;
  Needs needs;

 protected:
  Rule(const Seat& seat, Needs wanted) : actions(seat.actions), needs(wanted) {}

  /// Declares `rows` values of T for each agent: double, float, or an integer of up to 32 bits.
  template <class T = double>
  Array<T> array(std::ptrdiff_t rows) {
    const std::ptrdiff_t cache_lines = (rows * pack_width * sizeof(T) + 63) / 64;
    return {std::exchange(bytes_, bytes_ + 64 * cache_lines)};
  }

 private:
  std::ptrdiff_t bytes_ = 0;
};

/// What some lanes of a rule know when they choose. It mirrors Turn, and `turn[array]` is their state.
template <class Real>
struct LaneTurn {
  Spot<Real> at;
  std::byte* state;  ///< Of the whole pack.
  const Context& context;
  std::int64_t round;
  Purpose purpose;

  template <class T>
  Column<Real, T> operator[](Array<T> array) const {
    return Column<Real, T>(reinterpret_cast<T*>(state + array.offset) + at.lane);
  }

  /// This round's draws, from their beginning: keep the object to draw more than once.
  Draws<Real> draws() const { return at.draws(round, purpose); }

  Int<Real> signal() const { return context.signal ? at(context.signal)[0] : 0; }

  /// For a rule with Needs::others: what the k-th other seat played last, as in Turn::others. Do not call it
  /// when choosing for round 0.
  Int<Real> other(int k = 0) const {
    return at(context.played)[k < std::int64_t{at.block.seat_of(at.pack, 0)} ? k : k + 1];
  }

  /// Row `signal * rows_per_signal + row` of an array of integers.
  template <class T>
  Int<Real> by_signal(Array<T> array, int rows_per_signal, int row) const {
    const std::int32_t* signals =
        context.signal ? context.signal.data + (at.block.crowd ? 0 : at.lane) : nullptr;
    if (Scalar<Real> || at.block.crowd || signals == nullptr) {
      return convert<std::int32_t>((*this)[array][(signals ? *signals : 0) * rows_per_signal + row]);
    }
    const T* values = reinterpret_cast<const T*>(state + array.offset) + at.lane;
    alignas(64) std::int32_t found[Traits<Real>::width];
    for (std::ptrdiff_t lane = 0; lane < Traits<Real>::width; ++lane) {
      found[lane] =
          values[(signals[lane] * rows_per_signal + row) * pack_width + lane];  // NOLINT(*-char-misuse)
    }
    return Column<Real, std::int32_t>(found)[0];
  }

  /// Whether the game ever closes an action. Only then may is_open be called.
  bool has_closures() const { return static_cast<bool>(context.open); }
  auto is_open(int action) const { return convert<double>((at(context.open)[0] >> action) & 1) > 0.0; }

  /// What a rate derived from Seat::scale must be multiplied by to suit each lane's own stakes.
  Real sensitivity() const { return context.sensitivity ? at(context.sensitivity)[0] : 1.0; }
  /// Each lane's own top payoff, given Seat::high.
  Real top(double high) const { return context.top ? at(context.top)[0] : high; }
};

/// What some lanes of a rule see after a round. It mirrors Observation.
template <class Real>
struct LaneObservation : LaneTurn<Real> {
  const Lesson& lesson;
  bool every_action;

  Int<Real> action() const { return this->at(lesson.action)[0]; }
  Real chance() const { return lesson.chance ? this->at(lesson.chance)[0] : 1.0; }
  Real payoff() const {
    return every_action ? pick(payoffs(), this->at.block.actions, action()) : payoffs()[0];
  }
  /// Only for a rule that needs every action's payoff.
  Column<Real, const double> payoffs() const { return this->at(lesson.payoffs); }

  /// (payoffs()[a] - payoffs()[0]) * unit, as a float. Worked out once where a whole crowd sees the same.
  Like<Real, float> advantage(int a, double unit) const {
    const auto from = [&](auto values) { return convert<float>((values[a] - values[0]) * unit); };
    if (this->at.block.crowd && lesson.payoffs.stride == 0) {
      return from(Column<double, const double>(lesson.payoffs.data));
    }
    return from(payoffs());
  }
};

template <class R>
concept PicksAction = requires(const R rule, const LaneTurn<double> turn) {
  { rule.action(turn) } -> std::same_as<std::int32_t>;
};

template <class R>
concept IsRule = std::derived_from<R, Rule> && requires(const R rule, const LaneObservation<double> seen) {
  rule.learn(seen);
} && (PicksAction<R> || requires(const R rule, const LaneTurn<double> turn, Column<double> shares) {
                   rule.strategy(turn, shares);
                 });

}  // namespace hedgerow
