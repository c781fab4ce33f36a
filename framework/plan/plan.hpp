#pragma once

#include <memory>
#include <string>
#include <vector>

#include "framework/feedback/noise.hpp"
#include "framework/plan/registry.hpp"

namespace hedgerow {

inline constexpr std::int64_t max_rounds = 4'000'000'000, max_replicates = 4'000'000'000;

/// Agents that are reported together.
struct Group {
  std::string name;
  std::int64_t count = 0;
  std::vector<std::string> actions;
};

/// Consecutive seats with one role, one learner and one feedback.
struct Squad {
  int group = 0, role = 0;
  std::int64_t first_seat = 0, count = 0;
  int actions = 0;
  std::shared_ptr<Json> keys;  ///< What the learner was made from.
  std::shared_ptr<const Learner> learner;
  Feedback feedback = Feedback::bandit;  ///< The payoffs that are worked out for it.
  Noise noise;
  std::int64_t delay = 0;  ///< How many rounds late its feedback comes.
  double drop = 0;         ///< The chance that a round's feedback is lost.

  bool learns() const { return learner->needs.feedback != Feedback::none; }
  /// The payoffs that its regret is measured on.
  Feedback hindsight() const { return feedback == Feedback::expected ? feedback : Feedback::sampled; }
};

struct Solution;

/// Which measures were asked for.
struct Measured {
  bool final_strategy = false, average_strategy = false, payoff = false, regret = false;
  bool social_cost = false, nash_gap = false, average_nash_gap = false;
  std::vector<int> of_game;  ///< Places in Game::measures.

  bool log_strategy = false, extinction = false, first_passage = false;
  double log_extinct = 0;  ///< The log of the share at or below which an action counts as extinct.
  double settled_within = 0;
  bool dominated_share = false, kl_divergence = false, settled = false, bounds = false;
  std::shared_ptr<const Solution> solution;  ///< Of the game, where a measure needs it.
  bool each_strategy = false;                ///< Readings of strategies keep every replicate's own mean.
};

/// Whose own paths are kept.
struct Recorded {
  std::vector<std::int64_t> replicates, seats;  ///< Sorted.
  std::int64_t every = 1;
};

/// A scenario, checked and resolved. Immutable.
struct Plan {
  Isa isa = Isa::scalar;
  std::uint64_t seed = 0;
  std::int64_t rounds = 0, burn_in = 0, replicates = 0, agents = 0;
  std::int64_t samples = 0;  ///< Intervals in the time series; 0 for no series.
  std::shared_ptr<const Game> game;
  std::vector<Group> groups;
  std::vector<Squad> squads;  ///< In seat order.
  Measured measured;
  Recorded recorded;
  std::vector<std::string> notes;  ///< What a reader of the result should know.
  double tremble = 0;              ///< The chance that an action is replaced by another.
  /// The chance that a replicate ends after each round past the burn-in. Its later rounds are left out of
  /// `payoff` and `regret`, and of no other measure.
  double ending = 0;
  bool by_replicate = false;  ///< A cohort's readings of groups keep each replicate's own value.

  /// How many rounds of a replicate count.
  std::int64_t length(std::uint32_t replicate) const;
  /// Whether any agent sees the others' actions.
  bool watched() const;

  /// Whether measures are read after this many rounds.
  bool reads_after(std::int64_t played) const {
    return played == rounds || (samples > 0 && played % ((rounds + samples - 1) / samples) == 0);
  }
  bool needs_payoff() const {
    return measured.payoff || measured.social_cost || !recorded.replicates.empty();
  }
  Wants wants() const;
};

/// The top-level keys of a scenario.
Parameters scenario_parameters();
/// The keys of `record`, where it is an object.
Parameters record_parameters();

/// Checks a whole scenario and fills in its defaults.
Plan make_plan(const Node& scenario, const Registry& registry, unsigned threads = 0);

/// Checks the keys of one game, and returns its type.
const GameType& declare_game_keys(const Node& keys, const Registry& registry);
/// Checks the keys of a scenario, its groups and its game, and returns the game's type.
const GameType& declare_game(const Node& scenario, const Registry& registry);

/// Just the game of a scenario, which need list no agents.
std::shared_ptr<const Game> make_game(const Node& scenario, const Registry& registry, unsigned threads = 0);

}  // namespace hedgerow
