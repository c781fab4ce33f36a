#pragma once

#include "agents/exp3.hpp"
#include "agents/parts.hpp"

namespace hedgerow {

/// EXP3 with implicit exploration (Neu 2015): the estimate divides by p + gamma in place of p. The small bias
/// bounds regret with high probability, and not only on average.
class Exp3Ix : public ScoreRule<Logit> {
 public:
  static Parameters parameters() {
    return Exp3::parameters() +
           Parameters{{"gamma", Kind::number,
                       "added to the probability (default: sqrt(log n / (4 n (1 + t))))", "", 0, 1}};
  }

  Exp3Ix(const Seat& seat, const Node& keys)
      : ScoreRule(seat, Exp3::read(seat, keys)),
        gamma_(keys["gamma"].given() ? Rate{keys["gamma"].number()}
                                     : Rate{Exp3::tuning(seat.actions) / 2, 0.5}) {}

  template <class Real>
  void learn(const LaneObservation<Real>& seen) const {
    seen[divisor_][0] = seen.chance() + gamma_(static_cast<double>(seen.round));
    Lesson biased = seen.lesson;
    biased.chance = as_rows(seen, divisor_);
    ScoreRule::learn(LaneObservation<Real>{seen, biased, false});
  }

 private:
  Rate gamma_;
  Array<double> divisor_ = array(1);
};

}  // namespace hedgerow
