#pragma once

// How the loop sees agents: a block at a time. Write an Agent (agent.hpp) or a Rule (rule.hpp), and the
// framework turns it into this.

#include <functional>
#include <memory>
#include <stdexcept>

#include "framework/contracts/archive.hpp"
#include "framework/contracts/block.hpp"
#include "framework/contracts/feedback.hpp"
#include "framework/contracts/seat.hpp"

namespace hedgerow {

class ScoreForm;

/// What a kind of agent asks of the loop.
struct Needs {
  /// What it is defined for. One that needs every action's payoff accepts any kind that shows them.
  Feedback feedback = Feedback::sampled;
  bool own_action = true;  ///< Whether it reads the action that it played, or that action's chance.
  double explore = 0;      ///< The share of uniform play that the loop mixes into its strategy.
  bool others = false;     ///< Whether it reads Context::played. Only for a seat whose `others` is not empty.
  bool stationary = false;  ///< It offers one strategy for ever, and so is its own continuous-time limit.
};

/// An agent could not go on. The loop turns whatever a Roster throws into this.
class AgentFailure : public std::runtime_error {
 public:
  /// `name` is what the scenario calls the agent.
  AgentFailure(std::int64_t failed_seat, const std::string& why, const std::string& name = "an agent")
      : std::runtime_error(name + " in seat " + std::to_string(failed_seat) + " failed: " + why),
        seat(failed_seat),
        reason(why) {}

  /// Call this in a catch block, to throw what was caught as the failure of an agent.
  [[noreturn]] static void blame(std::int64_t seat, const std::string& name);

  std::int64_t seat;
  std::string reason;
};

/// What a block learns from a round. Lessons come in order. Under delayed feedback each comes late, with all
/// its parts as they were in its own round, and the first few requests come with none.
struct Lesson {
  std::int64_t round = 0;
  Context context;
  Rows<const double> payoffs;  ///< A row an action, or one row for an agent that needs only its own payoff.
  Rows<const std::int32_t> action;
  Rows<const double> chance;  ///< Of that action, exploration included. Null for agents that pick their own.
  /// Null unless feedback can be lost. A lane that is not 0 here must be told nothing of this lesson.
  Rows<const std::int32_t> dropped;
};

/// A call for a block's next move.
struct Request {
  std::int64_t round = 0;
  Context context;
  Rows<double> strategy;      ///< To be filled in. It may be null for agents that pick their own action.
  Rows<std::int32_t> action;  ///< To be filled in by those agents.
};

/// The state of one squad of agents in one cohort. Different blocks may be played at the same time.
class Roster {
 public:
  virtual ~Roster() = default;
  /// Saves every block between two rounds, or restores them after `start`. False if it cannot.
  virtual bool keep(Archive& /*archive*/) { return false; }
  /// Comes first, once for each block.
  virtual void start(const Block& block, const Context& context) = 0;
  /// Learns from the last round and then chooses for the next. Either may be null.
  virtual void play(const Block& block, const Lesson* lesson, const Request* request) = 0;
  /// A block's scores. Only where the learner has a score form.
  virtual Rows<const double> scores(const Block& /*block*/) const { return {}; }
};

/// A kind of agent with its parameters, in one seat. Immutable.
class Learner {
 public:
  virtual ~Learner() = default;
  virtual std::unique_ptr<Roster> roster(std::int64_t packs) const = 0;

  Needs needs;
  bool picks_action =
      false;  ///< It names an action, where others offer a strategy for the loop to draw from.
  double bytes_per_pack = 0;                    ///< The memory that its roster takes.
  std::shared_ptr<const ScoreForm> score_form;  ///< Null unless it is a score rule.
};

/// What a scenario can name under "agents".
struct AgentType {
  std::string name, help;
  Parameters parameters;
  /// `keys` has been checked against `parameters`, and outlives the learner.
  std::function<std::shared_ptr<const Learner>(const Seat& seat, const Node& keys)> make;
};

}  // namespace hedgerow
