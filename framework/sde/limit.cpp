#include "framework/sde/limit.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "framework/scores/score_form.hpp"

namespace hedgerow {
namespace {

constexpr double max_steps =
    2e9;  // Draws are keyed by 32 bits of the step, and the error estimate halves it.

std::vector<std::string> model_names() { return {"learning", "aggregate_shocks", "stratonovich"}; }
std::vector<std::string> scheme_names() { return {"euler", "heun", "adaptive"}; }

void check_squad(const Squad& squad, const Plan& plan, const Limit& limit) {
  if (squad.learner->needs.stationary) return;
  const auto refuse = [&](std::string_view why) {
    throw InputError("agents: '{}' {}", plan.groups[squad.group].name, why);
  };
  if (!squad.learner->score_form) {
    refuse(
        "has no continuous-time limit: only an agent that adds payoffs to scores, and plays those through a "
        "choice map, has one; use such an agent, or `hedgerow run`");
  }
  if (squad.feedback == Feedback::virtual_ && plan.game->anonymous)
    refuse("has 'virtual' feedback, which has no limit here; use 'sampled' or 'expected'");
  if (squad.delay > 0 || squad.drop > 0)
    refuse("has late or lost feedback, which the limit leaves out; remove 'delay' and 'drop'");
  const Scoring& scoring = squad.learner->score_form->scoring;
  if (limit.samples(squad) && scoring.importance_weighted && scoring.explore == 0) {
    refuse(R"(divides by chances that can vanish, so its noise has no bound; give it some "explore", or set )"
           R"("sde": {"sampling_noise": false})");
  }
  if (limit.model == Limit::Model::learning) return;
  if (limit.samples(squad) || squad.noise.scale == Noise::Scale::unplayed) {
    refuse(
        R"(gets noise from the actions drawn, which only the model "learning" has; use 'expected' feedback )"
        R"(with noise that does not depend on them, or set "sde": {"sampling_noise": false})");
  }
  if (plan.game->shock_sd > 0 && !plan.game->strategic)
    refuse(R"(meets shocks that last a whole round; with this model, give them as feedback "noise")");
}

/// Enough steps in a round that the drift moves the rate-weighted scores little in one, and so does the
/// noise.
double steps_needed(std::int64_t round, const Plan& plan, const Limit& limit) {
  const bool euler = limit.scheme == Limit::Scheme::euler;
  const auto time = static_cast<double>(round);
  double steps = 1;
  for (const Squad& squad : plan.squads) {
    if (!squad.learner->score_form) continue;
    const Scoring& scoring = squad.learner->score_form->scoring;
    const Role& role = plan.game->roles[squad.role];
    const double rate = std::max(scoring.multiplier(time), scoring.multiplier(time + 1));
    const double size = std::max(-role.low, role.high);
    const double sd = squad.noise.largest_sd() * (squad.noise.scale == Noise::Scale::payoff ? size : 1);
    double variance = sd * sd + plan.game->shock_sd * plan.game->shock_sd;
    const double stakes = role.scale + (scoring.importance_weighted ? 0 : (1 - scoring.foregone) * size);
    if (limit.samples(squad)) {
      variance += stakes * stakes / 4;
      if (scoring.importance_weighted) variance *= squad.actions / scoring.explore;
      steps = std::max(steps, 4.0);  // With fewer, the noise of a round's draws would be far from Gaussian.
    }
    const bool second_order = !euler && limit.is_additive(squad, *plan.game);
    steps = std::max({steps, std::max(rate * stakes, 1 - scoring.discount) / (euler ? 0.01 : 0.1),
                      rate * rate * variance / (second_order ? 0.1 : 0.02)});
  }
  return steps;
}

double round_up(double steps) { return std::max(1.0, std::ceil(steps - 1e-6)); }

void read_scheme(const Node& keys, const Plan& plan, Limit& limit) {
  const auto any_squad = [&](auto test) { return std::ranges::any_of(plan.squads, test); };
  const bool smooth = plan.game->strategic &&
                      !any_squad([&](const Squad& squad) { return limit.has_noise(squad, *plan.game); });
  keys.fill("scheme", smooth ? R"("adaptive")" : R"("heun")");
  limit.scheme = static_cast<Limit::Scheme>(keys["scheme"].choice(scheme_names()));
  if (limit.scheme == Limit::Scheme::adaptive && !smooth)
    keys["scheme"].fail("it needs a game with no noise, whose payoffs do not change by round; use 'heun'");
  if (limit.scheme == Limit::Scheme::euler && limit.model == Limit::Model::stratonovich &&
      any_squad([](const Squad& squad) { return squad.noise.scale != Noise::Scale::constant; })) {
    keys["scheme"].fail("Euler-Maruyama gives Ito's integral, not Stratonovich's; use 'heun'");
  }
}

void read_step(const Node& keys, const Plan& plan, Limit& limit) {
  const bool given = keys["step"].given();
  if (given && keys["step"].number() == 0) keys["step"].fail("it must be above 0");
  keys.fill("step_grows", given ? "false" : "true");
  limit.step_grows = keys["step_grows"].flag();
  const double first = steps_needed(0, plan, limit), last = steps_needed(plan.rounds - 1, plan, limit);
  const double steps = round_up(given              ? 1 / keys["step"].number()
                                : limit.step_grows ? first
                                                   : std::max(first, last));
  const double later = limit.scheme == Limit::Scheme::adaptive ? 0
                       : limit.step_grows                      ? steps * last / first
                                                               : steps;
  if (!(steps + later * static_cast<double>(plan.rounds - 1) <= max_steps)) {
    keys.fail(
        "a step of {:.3g} would take more than the limit of {} steps; give a larger 'step', a lower rate or "
        "fewer rounds",
        1 / steps, max_steps);
  }
  limit.steps = static_cast<std::int64_t>(steps);
  keys.json()["step"] = 1 / steps;
}

}  // namespace

std::int64_t Limit::steps_in(std::int64_t round, const Plan& plan) const {
  if (!step_grows) return parts * steps;
  const double fall = round_up(steps_needed(round, plan, *this)) / round_up(steps_needed(0, plan, *this));
  return parts * static_cast<std::int64_t>(round_up(static_cast<double>(steps) * fall));
}

bool Limit::samples(const Squad& squad) const {
  const ScoreForm* form = squad.learner->score_form.get();
  return noisy && sampling_noise && form != nullptr &&
         (squad.feedback != Feedback::expected || form->scoring.foregone != 1);
}

bool Limit::has_noise(const Squad& squad, const Game& game) const {
  return noisy && squad.learner->score_form && (squad.noise || shocks(game) || samples(squad));
}

bool Limit::is_additive(const Squad& squad, const Game& game) const {
  return !samples(squad) && !shocks(game) && squad.noise.scale == Noise::Scale::constant;
}

Parameters sde_parameters() {
  return {{.name = "model",
           .kind = Kind::text,
           .help = "noise on learners' scores, on the growth of populations, or as a Stratonovich integral",
           .fallback = "\"learning\"",
           .choices = model_names()},
          {"step", Kind::number,
           "in rounds, lowered to divide one (default: from the rates, payoffs and noise)", "", 0},
          {"step_grows", Kind::flag,
           "lengthen the step as the rates fall (default: true unless the step is given)"},
          {.name = "scheme",
           .kind = Kind::text,
           .help = "how to integrate (default: heun, or adaptive where there is no noise)",
           .choices = scheme_names()},
          {"sampling_noise", Kind::flag, "include the noise that drawing actions creates", "true"},
          {"step_bias", Kind::flag,
           "correct the drift for rounds being whole steps (default: true in compare)", "false"},
          {"error_replicates", Kind::whole,
           "how many replicates estimate the step error; 0 for no estimate (default: a few)", "", 0,
           max_replicates},
          {"refine", Kind::whole, "compare also halves the rounds' own step this many times", "0", 0, 10}};
}

Limit read_limit(const Node& scenario, const Plan& plan) {
  scenario.fill("sde", "{}");
  const Node keys = scenario["sde"];
  keys.declare(sde_parameters());
  Limit limit{.model = static_cast<Limit::Model>(keys["model"].choice(model_names())),
              .sampling_noise = keys["sampling_noise"].flag(),
              .step_bias = keys["step_bias"].flag()};
  for (const Squad& squad : plan.squads) check_squad(squad, plan, limit);
  read_scheme(keys, plan, limit);
  read_step(keys, plan, limit);
  const std::int64_t few =
      std::clamp<std::int64_t>(plan.replicates / 32, plan.agents > 64 ? 1 : pack_width, 128);
  keys.fill("error_replicates", std::to_string(std::min(few, plan.replicates)));
  limit.pilot = keys["error_replicates"].whole();
  return limit;
}

Limit noise_free(Limit limit, const Plan& plan) {
  limit.noisy = limit.step_bias = false;
  if (plan.game->strategic) limit.scheme = Limit::Scheme::adaptive;
  return limit;
}

}  // namespace hedgerow
