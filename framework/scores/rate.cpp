#include "framework/scores/rate.hpp"

namespace hedgerow {

Parameter Rate::parameter() {
  return {
      "rate", Kind::number | Kind::object,
      R"(multiplies raw scores; {"scale": c, "decay": g} is c (1 + t)^-g (default: from the payoff range))",
      "", 0};
}

Rate Rate::read(const Node& keys, Rate fallback) {
  const Node rate = keys["rate"];
  if (rate.is(Kind::number)) return {rate.number()};
  keys.fill("rate", "{}");
  const Node schedule = keys["rate"];
  schedule.declare({{"scale", Kind::number, "the rate in round 0", "", 0},
                    {"decay", Kind::number, "the power of time that it falls with", "", 0, 10}});
  const bool derived = !schedule["scale"].given();
  return {schedule.number_or("scale", fallback.scale),
          schedule.number_or("decay", derived ? fallback.decay : 0), derived};
}

}  // namespace hedgerow
