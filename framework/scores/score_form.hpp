#pragma once

#include "framework/scores/scoring.hpp"

namespace hedgerow {

/// A score rule taken apart, so that it can work on scores held elsewhere and at any time between rounds.
/// This is all that its continuous-time limit needs. Arrays have a row an action.
class ScoreForm {
 public:
  /// The choice maps for which theory gives bounds.
  enum class Map { logit, projection, other };

  ScoreForm(const Scoring& kept, Map choice) : scoring(kept), map(choice) {}
  virtual ~ScoreForm() = default;

  /// Sets the first scores, which must be zeros.
  virtual void start(const Block& block, const Context& context, Rows<double> scores) const = 0;
  /// The strategy at a time, before exploration. It shifts the scores so that the largest is 0.
  virtual void choose(const Block& block, const Context& context, double time, Rows<double> scores,
                      Rows<double> shares) const = 0;
  /// What a round adds to the scores. The lesson has every action's payoff, of which the rule reads its due.
  virtual void estimate(const Block& block, const Lesson& lesson, Rows<double> out) const = 0;
  /// theta'(share), for the penalty theta behind the choice map.
  virtual double slope(double share) const = 0;

  /// What multiplies one lane's scores at a time.
  double multiplier(double time, const Context& context, int pack, int lane) const {
    const bool own = scoring.rate.derived && context.sensitivity;
    return scoring.multiplier(time) * (own ? context.sensitivity.row(pack)[lane] : 1);
  }

  const Scoring& scoring;
  const Map map;
};

}  // namespace hedgerow
