#include "framework/sde/adaptive.hpp"

#include <fmt/format.h>

#include <boost/numeric/odeint/stepper/runge_kutta_dopri5.hpp>

#include <algorithm>

#include "framework/lanes/math.hpp"

namespace hedgerow {

struct Adaptive::Parts {
  System system;
  double next_length, length = 0;
  boost::numeric::odeint::runge_kutta_dopri5<State> stepper{};
  State from{}, from_velocity{}, to{}, to_velocity{}, error{}, between{};
};

Adaptive::Adaptive(System system, double first_step) : parts_(new Parts{std::move(system), first_step}) {}

Adaptive::~Adaptive() = default;

// Odeint's own controller uses the C library's pow, whose last bits depend on the processor.
double Adaptive::step(const State& y, const State& velocity, double time, double longest, double rate) {
  Parts& p = *parts_;
  p.from = p.to = p.error = p.between = y;
  p.from_velocity = p.to_velocity = velocity;
  for (;;) {
    p.length = std::min(p.next_length, longest);
    p.stepper.do_step(std::ref(p.system), p.from, p.from_velocity, time, p.to, p.to_velocity, p.length,
                      p.error);
    double excess = 1e-10;
    for (std::size_t i = 0; i < y.size(); ++i)
      excess = max(excess, rate * abs(p.error[i]) / (tolerance + 1e-13 * rate * abs(p.to[i])));
    const double proposal = p.length * std::clamp(0.9 * pow(excess, -0.2), 0.2, 5.0);
    if (!std::isfinite(excess) || (excess > 1 && time + proposal == time))
      throw std::runtime_error(
          fmt::format("the noise-free dynamics cannot be followed past time {:.6g}", time));
    // A step that was cut short says little about how long the next can be.
    p.next_length = excess <= 1 && p.length < p.next_length ? std::max(p.next_length, proposal) : proposal;
    if (excess <= 1) return p.length;
  }
}

const Adaptive::State& Adaptive::at(double part) {
  Parts& p = *parts_;
  if (part == 1) return p.to;
  p.stepper.calc_state(part * p.length, p.between, p.from, p.from_velocity, 0.0, p.to, p.to_velocity,
                       p.length);
  return p.between;
}

}  // namespace hedgerow
