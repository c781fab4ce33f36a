#include "framework/sde/integrate.hpp"

#include "framework/lanes/each_lane.hpp"
#include "framework/scores/score_form.hpp"
#include "framework/sde/adaptive.hpp"
#include "framework/sde/witness.hpp"

namespace hedgerow {
namespace {

/// to = from + span velocity + scale noise.
[[gnu::flatten]] void advance(const Block& block, Rows<const double> from, double span,
                              Rows<const double> velocity, double scale, Rows<const double> noise,
                              Rows<double> to) {
  each_lane(block, [=]<class Real>(Spot<Real> at) {
    for (int a = 0; a < at.block.actions; ++a) {
      const Real moved = fma(Real(span), at(velocity)[a], at(from)[a]);
      at(to)[a] = noise ? fma(Real(scale), at(noise)[a], moved) : moved;
    }
  });
}

/// Euler-Maruyama, or Heun's scheme, which averages the drift over the two ends of an Euler step. It holds
/// the noise at the step's start, as Ito's integral does, or averages that too, for Stratonovich's.
class FixedSteps {
 public:
  explicit FixedSteps(const Stage& stage)
      : stage_(stage),
        limit_(stage.limit),
        heun_(limit_.scheme == Limit::Scheme::heun),
        averages_noise_(
            limit_.model == Limit::Model::stratonovich &&
            std::ranges::any_of(stage.plan.squads,
                                [](const Squad& s) { return s.noise.scale != Noise::Scale::constant; })),
        scores_(stage.rows()),
        predicted_(stage.rows(heun_)),
        drift_(stage, limit_.step_bias),
        diffusion_(stage),
        witness_(stage, drift_, scores_) {}

  Summary integrate() {
    const std::int64_t rounds = stage_.plan.rounds;
    const std::int64_t rounds_a_report =
        std::clamp<std::int64_t>((1 << 20) / stage_.plan.agents / limit_.steps, 1, 256);
    drift_.start(scores_);
    for (std::int64_t round = 0, unreported = 0; round < rounds; ++round) {
      steps_ = limit_.steps_in(round, stage_.plan);
      span_ = 1 / static_cast<double>(steps_);
      scale_ = sqrt(span_ / limit_.draws);
      for (std::int64_t index = 0; index < steps_; ++index) step(round, index);
      draws_before_ += steps_ * limit_.draws;
      if (++unreported == rounds_a_report || round + 1 == rounds) {
        if (!stage_.run.progress.add(static_cast<double>(std::exchange(unreported, 0)))) return {};
      }
    }
    drift_.evaluate(scores_, {rounds - 1, static_cast<double>(rounds)});
    witness_.pass(rounds);
    return witness_.finish();
  }

 private:
  void step(std::int64_t round, std::int64_t index) {
    const auto after = [&](std::int64_t steps) {
      return Moment{round, static_cast<double>(round) + static_cast<double>(steps) * span_};
    };
    drift_.evaluate(scores_, after(index));
    witness_.pass(index == 0 ? round : -1);
    if (!heun_) return move(index, 1, 1, false);
    move(index, 0.5, averages_noise_ ? 0.5 : 1, true);
    drift_.evaluate(predicted_, after(index + 1));
    move(index, 0.5, averages_noise_ ? 0.5 : 0, false);
  }

  /// Adds these parts of a step's drift and noise to the scores. The prediction gets the whole of both.
  void move(std::int64_t index, double drift_part, double noise_part, bool predict) {
    witness_.add(drift_part * span_);
    for (int draw = 0; draw < (noise_part > 0 ? limit_.draws : 1); ++draw) {
      if (noise_part > 0)
        diffusion_.prepare(drift_, index * limit_.draws + draw, steps_ * limit_.draws, draws_before_);
      const double span = draw == 0 ? span_ : 0;
      stage_.each_block([&](const Block& block, unsigned worker) {
        if (stage_.form(block) == nullptr) return;
        const auto noise = noise_part > 0 ? diffusion_.draw(block, worker, drift_) : Rows<const double>{};
        const Rows<const double> velocity = drift_.velocity(block);
        const Rows<double> scores = scores_(block);
        if (predict)
          advance(block, draw == 0 ? scores : predicted_(block), span, velocity, scale_, noise,
                  predicted_(block));
        advance(block, scores, drift_part * span, velocity, noise_part * scale_, noise, scores);
      });
    }
  }

  const Stage& stage_;
  const Limit& limit_;
  const bool heun_, averages_noise_;
  std::int64_t steps_ = 1;         ///< In this round.
  std::int64_t draws_before_ = 0;  ///< In earlier rounds.
  double span_ = 1, scale_ = 1;    ///< Of a step, and of a draw of its noise.
  const CohortRows scores_, predicted_;
  Drift drift_;
  Diffusion diffusion_;
  Witness witness_;
};

/// The noise-free dynamics. All the replicates of a cohort take one path, so they share its steps.
class AdaptiveSteps {
 public:
  explicit AdaptiveSteps(const Stage& stage)
      : stage_(stage),
        plan_(stage.plan),
        scores_(stage.rows()),
        drift_(stage, stage.limit.step_bias),
        witness_(stage, drift_, scores_),
        solver_(
            [this](const State& y, State& velocity, double time) {
              evaluate(y, time);
              gather([&](const Block& block) { return drift_.velocity(block); }, velocity);
            },
            1 / static_cast<double>(stage.limit.steps)) {}

  Summary integrate() {
    drift_.start(scores_);
    drift_.evaluate(scores_, {0, 0});
    witness_.pass(0);
    while (round_ < plan_.rounds) {
      std::int64_t stop = round_ + 1;
      while (!reports_actions(plan_) && stop % 256 != 0 && stop != plan_.burn_in && !plan_.reads_after(stop))
        ++stop;
      while (drift_.now().time < static_cast<double>(stop)) step(stop);
      if (!stage_.run.progress.add(static_cast<double>(stop - std::exchange(round_, stop)))) return {};
    }
    return witness_.finish();
  }

 private:
  using State = Adaptive::State;

  void step(std::int64_t stop) {
    const double time = drift_.now().time, left = static_cast<double>(stop) - time;
    gather(scores_, y_);
    gather([&](const Block& block) { return drift_.velocity(block); }, velocity_);
    // A passage is found on the line between two points, so then those must be close.
    const double longest =
        plan_.measured.first_passage ? min(left, 1 / static_cast<double>(stage_.limit.steps)) : left;
    const double span = solver_.step(y_, velocity_, time, longest, largest_rate(time));
    if (witness_.has_sums()) {
      constexpr double wing = 0.3872983346207417;  // Gauss-Legendre quadrature on three points.
      for (const auto& [part, weight] : {std::pair{0.5 - wing, 5.0}, {0.5, 8.0}, {0.5 + wing, 5.0}}) {
        evaluate(solver_.at(part), time + part * span);
        witness_.add(weight / 18 * span);
      }
    }
    const bool arrived = span == left || time + span >= static_cast<double>(stop);
    evaluate(solver_.at(1), arrived ? static_cast<double>(stop) : time + span);
    witness_.pass(arrived ? stop : -1);
  }

  double largest_rate(double time) const {
    double rate = 0;
    for (const Squad& squad : plan_.squads) {
      if (const auto& form = squad.learner->score_form)
        rate = std::max({rate, form->scoring.multiplier(time), form->scoring.multiplier(time + 1)});
    }
    return rate;
  }

  /// Calls `visit(place in a State, value)` for each score of the cohort, in the array `rows(block)`.
  void each_score(const auto& rows, auto visit) const {
    std::size_t place = 0;
    for (const Block& block : stage_.blocks) {
      if (stage_.form(block) == nullptr) continue;
      each_agent_of(block, [&, own = rows(block)](int pack, int lane) {
        for (int a = 0; a < block.actions; ++a) visit(place++, own.row(pack, a)[lane]);
      });
    }
  }

  void gather(const auto& rows, State& state) const {
    state.clear();
    each_score(rows, [&](std::size_t, double value) { state.push_back(value); });
  }

  void evaluate(const State& y, double time) {
    each_score(scores_, [&](std::size_t place, double& score) { score = y[place]; });
    drift_.evaluate(scores_, {std::min(static_cast<std::int64_t>(time), plan_.rounds - 1), time});
  }

  const Stage& stage_;
  const Plan& plan_;
  const CohortRows scores_;
  Drift drift_;
  Witness witness_;
  Adaptive solver_;
  State y_, velocity_;
  std::int64_t round_ = 0;
};

}  // namespace

template <>
Summary integrate_cohort<compiled_isa>(const Run& run, const Limit& limit, const Cohort& cohort) {
  const Stage stage{run, limit, cohort};
  return limit.scheme == Limit::Scheme::adaptive ? AdaptiveSteps(stage).integrate()
                                                 : FixedSteps(stage).integrate();
}

template <>
FirstDraws first_draws<compiled_isa>(const Run& run, const Limit& limit, const Cohort& cohort) {
  const Stage stage{run, limit, cohort};
  const CohortRows scores = stage.rows();
  Drift drift(stage, limit.step_bias);
  Diffusion diffusion(stage);
  drift.start(scores);
  drift.evaluate(scores, {0, 0});
  diffusion.prepare(drift, 0, limit.steps, 0);

  std::size_t size = 0, first = 0;
  for (const Squad& squad : run.plan.squads) size += squad.count * squad.actions;
  FirstDraws draws{std::vector<double>(size * cohort.replicates),
                   std::vector<double>(size * cohort.replicates)};
  for (const Block& block : stage.blocks) {
    const Rows<const double> noise = diffusion.draw(block, 0, drift), velocity = drift.velocity(block);
    each_agent_of(block, [&](int pack, int lane) {
      const std::size_t place = (block.replicate_of(lane) - block.replicate) * size + first +
                                std::size_t{block.seat_of(pack, lane) - block.seat} * block.actions;
      for (int a = 0; a < block.actions && stage.form(block) != nullptr; ++a) {
        draws.drift[place + a] = velocity.row(pack, a)[lane];
        draws.noise[place + a] = noise ? noise.row(pack, a)[lane] : 0;
      }
    });
    first += static_cast<std::size_t>(block.crowd ? block.size() : block.packs) * block.actions;
  }
  return draws;
}

}  // namespace hedgerow
