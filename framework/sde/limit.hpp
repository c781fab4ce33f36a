#pragma once

#include "framework/plan/plan.hpp"

namespace hedgerow {

/// Which continuous-time limit of a plan to integrate, and how: the scenario's "sde", checked.
struct Limit {
  enum class Model { learning, aggregate_shocks, stratonovich };
  enum class Scheme { euler, heun, adaptive };

  Model model = Model::learning;
  Scheme scheme = Scheme::heun;
  std::int64_t steps = 1;   ///< In the first round.
  bool step_grows = false;  ///< Later rounds have as many fewer as their rates allow.
  /// Each step has `draws` draws of noise, or is split into `parts` steps. Both then follow one path.
  int draws = 1, parts = 1;
  bool noisy = true;  ///< False leaves out every kind of noise.
  bool sampling_noise = true, step_bias = false;
  std::int64_t pilot = 0;  ///< How many replicates the step error is estimated from.

  std::int64_t steps_in(std::int64_t round, const Plan& plan) const;

  /// Whether the drawing of actions adds noise to a squad's scores.
  bool samples(const Squad& squad) const;
  /// Whether the game's shocks are white noise. Where its payoffs change by round, a shock lasts a round.
  bool shocks(const Game& game) const { return noisy && game.shock_sd > 0 && game.strategic; }
  bool has_noise(const Squad& squad, const Game& game) const;
  /// Whether all of a squad's noise is its feedback noise, with constant standard deviations.
  bool is_additive(const Squad& squad, const Game& game) const;
};

/// The keys of "sde".
Parameters sde_parameters();

/// Checks that a plan has a limit, and fills in the defaults of the scenario's "sde".
Limit read_limit(const Node& scenario, const Plan& plan);

/// The same drift with no noise at all.
Limit noise_free(Limit limit, const Plan& plan);

}  // namespace hedgerow
