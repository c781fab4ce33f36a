#include "framework/scores/scoring.hpp"

namespace hedgerow {

Parameters rate_and_start() {
  return {Rate::parameter(),
          {"start", Kind::list | Kind::text,
           "the first mixed strategy, which sets the first scores (default: uniform)"}};
}

Parameters scoring_parameters() {
  return rate_and_start() +
         Parameters{{"discount", Kind::number, "multiplies the scores each round; below 1, the agent forgets",
                     "1", 0, 1}};
}

Scoring read_rate_and_start(const Seat& seat, const Node& keys, Rate fallback) {
  Scoring scoring{.rate = Rate::read(keys, fallback)};
  if (keys["start"].given()) {
    scoring.start = seat.strategy(keys["start"]);
    if (scoring.rate.scale < 1e-120)
      keys["start"].fail("at rate 0 play is always uniform; give a rate above 0");
  }
  return scoring;
}

Scoring read_scoring(const Seat& seat, const Node& keys, double tuning) {
  const double discount = keys["discount"].number(), scale = tuning / seat.spread();
  Scoring scoring =
      read_rate_and_start(seat, keys, discount == 1 ? Rate{scale, 0.5} : Rate{scale * sqrt(1 - discount)});
  scoring.discount = discount;
  return scoring;
}

}  // namespace hedgerow
