#pragma once

#include "framework/contracts/rule_learner.hpp"

namespace hedgerow {

/// The minority game's player (Arthur 1994; Challet and Zhang 1997). It holds a few random tables from the
/// public signal to an action, scores each by what it would have earned, and follows the best. A coin decides
/// whether a table displaces an equal one. All agents share a round's coin, which couples them no more than
/// their own coins would, because the order of each one's tables is random.
///
/// Entries and scores are kept relative to the first table's. The scores are floats, which count whole
/// payoffs exactly up to a lead of 2^24. `textbook` fixes two tables and two actions when compiling.
template <bool textbook = false>
class Inductive : public Rule {
 public:
  static Parameters parameters() {
    return {{"tables", Kind::whole, "how many strategy tables it holds", "2", 1, 256}};
  }

  Inductive(const Seat& seat, const Node& keys)
      : Rule(seat, {.feedback = Feedback::virtual_, .own_action = false}),
        tables_(static_cast<int>(keys["tables"].whole())),
        signals_(seat.signals),
        unit_(std::ldexp(1.0, -std::ilogb(seat.spread()))) {
    if (actions > 128)
      keys.fail("an inductive agent can have at most 128 actions, and this seat has {}", actions);
  }

  template <class Real>
  void start(const LaneTurn<Real>& turn) const {
    Draws<Real> draws = turn.draws();
    // An entry takes the leading digit, in base n, of a random word; exact bits last longer than others.
    const std::uint32_t n = choices();
    const int digits =
        (std::has_single_bit(n) ? 32 : 16) / static_cast<int>(max<std::uint32_t>(1, std::bit_width(n - 1)));
    Int<Real> first = 0;
    for (int row = 0, rows = signals_ * tables(); row < rows;) {
      for (auto word : draws.bits()) {
        for (int digit = 0; digit < digits && row < rows; ++digit, ++row, word *= n) {
          const Int<Real> entry = reinterpret<std::int32_t>(((word >> 16) * n) >> 16);
          turn[entries_][row] = convert<std::int8_t>(row % tables() == 0 ? first = entry : entry - first);
        }
      }
    }
  }

  template <class Real>
  Int<Real> action(const LaneTurn<Real>& turn) const {
    Like<Real, float> best = 0.0F;
    Int<Real> offset = 0;
    for (int table = 1; table < tables(); ++table) {
      const auto lead = turn[leads_][table - 1];
      offset = select(lead - best > handicap(turn.round, table), entry(turn, table), offset);
      best = max(best, lead);
    }
    return entry(turn, 0) + offset;
  }

  template <class Real>
  void learn(const LaneObservation<Real>& seen) const {
    for (int table = 1; table < tables(); ++table) {
      auto& lead = seen[leads_][table - 1];
      if (choices() == 2) {
        lead = fma(convert<float>(entry(seen, table)), seen.advantage(1, unit_), lead);
        continue;
      }
      const Int<Real> first = entry(seen, 0), own = first + entry(seen, table);
      for (int a = 1; a < choices(); ++a) {
        const auto gain = seen.advantage(a, unit_);
        lead += select(own == a, gain, 0.0F) - select(first == a, gain, 0.0F);
      }
    }
  }

 private:
  int tables() const { return textbook ? 2 : tables_; }
  int choices() const { return textbook ? 2 : actions; }

  template <class Real>
  Int<Real> entry(const LaneTurn<Real>& turn, int table) const {
    return turn.by_signal(entries_, tables(), table);
  }

  /// By a fair coin, 0 or a hair below: what a table's lead must exceed the best by.
  static float handicap(std::int64_t round, int table) {
    const std::uint64_t mixed = static_cast<std::uint64_t>(round * 256 + table) * 0x9E3779B97F4A7C15;
    return -1e-30F * static_cast<float>((mixed ^ mixed >> 31) * 0xBF58476D1CE4E5B9 >> 63);
  }

  int tables_, signals_;
  double unit_;  ///< A power of two that brings payoffs near 1.
  Array<float> leads_ = array<float>(tables_ - 1);
  Array<std::int8_t> entries_ = array<std::int8_t>(std::ptrdiff_t{signals_} * tables_);
};

inline namespace HEDGEROW_ISA {

inline AgentType inductive_type() {
  return {"inductive", "follows the best of its random strategy tables (Challet-Zhang)",
          Inductive<>::parameters(), [](const Seat& seat, const Node& keys) {
            return seat.actions == 2 && keys["tables"].whole() == 2
                       ? rule_learner(Inductive<true>(seat, keys))
                       : rule_learner(Inductive<>(seat, keys));
          }};
}

}  // namespace HEDGEROW_ISA
}  // namespace hedgerow
