#pragma once

// Copies of what an agent is shown, which Python may keep as long as it likes.

#include <boost/container/small_vector.hpp>

#include "framework/contracts/agent.hpp"

namespace hedgerow::python {

struct OwnTurn {
  explicit OwnTurn(const Turn& turn, int action_count)
      : round(turn.round),
        signal(turn.signal),
        actions(action_count),
        open(turn.open),
        random(turn.random),
        others(turn.others.begin(), turn.others.end()) {}

  bool is_open(int action) { return Turn{round, signal, open, random}.is_open(action); }

  std::int64_t round;
  int signal, actions;
  std::int32_t open;
  Random random;
  boost::container::small_vector<int, 4> others;
  int member = 0;  ///< Its place in a batch.
};

struct OwnObservation : OwnTurn {
  explicit OwnObservation(const Observation& seen, int action_count)
      : OwnTurn(seen, action_count),
        action(seen.action),
        chance(seen.chance),
        payoff(seen.payoff),
        payoffs(seen.payoffs.begin(), seen.payoffs.end()) {}

  int action;
  double chance, payoff;
  boost::container::small_vector<double, 4> payoffs;
};

/// Those of a batch's members, in order. Never empty.
template <class Own>
struct Several {
  std::vector<Own> all;
};

}  // namespace hedgerow::python
