#include "framework/loop/drawing.hpp"
#include "framework/scores/score_form.hpp"
#include "framework/sde/field.hpp"

namespace hedgerow::inline HEDGEROW_ISA {
namespace {

bool any_scoring(const Plan& plan, auto test) {
  return std::ranges::any_of(plan.squads, [&](const Squad& squad) {
    return squad.learner->score_form && test(squad.learner->score_form->scoring);
  });
}

Wants expected_payoffs(const Stage& stage) {
  const Game& game = *stage.plan.game;
  return {.actions = game.reads_actions,
          .strategies = true,
          .shock_scale = stage.limit.noisy && !game.strategic ? 1.0 : 0.0};
}

}  // namespace

Drift::Drift(const Stage& stage, bool step_bias)
    : stage_(stage),
      match_(stage.plan.game->open(stage.cohort, expected_payoffs(stage))),
      shares_(stage.rows()),
      offered_(stage.rows(stage.plan.tremble > 0 ||
                          any_scoring(stage.plan, [](const Scoring& s) { return s.explore > 0; }))),
      payoffs_(stage.rows()),
      estimates_(stage.rows(any_scoring(stage.plan, [](const Scoring& s) { return s.foregone != 1; }))),
      velocity_(
          stage.rows(step_bias || any_scoring(stage.plan, [](const Scoring& s) { return s.discount < 1; }))),
      scores_ahead_(stage.rows(step_bias)),
      found_(stage.blocks.size()),
      ahead_(step_bias ? std::make_unique<Drift>(stage, false) : nullptr) {
  for (const Squad& squad : stage.plan.squads) {
    const std::int64_t packs = stage.run.layout.packs(squad);
    actions_.emplace_back(packs, stage.plan.game->reads_actions ? 1 : 0);
    stationary_.push_back(squad.learner->score_form ? nullptr : squad.learner->roster(packs));
  }
}

Rows<std::int32_t> Drift::action(const Block& block) const {
  return actions_[block.squad].rows().from_pack(block.first_pack);
}

void Drift::start(const CohortRows& scores) {
  for (const Block& block : stage_.blocks) {
    if (const ScoreForm* form = stage_.form(block)) {
      form->start(block, context(block), scores(block));
    } else {
      stationary_[block.squad]->start(block, context(block));
    }
  }
  if (ahead_) ahead_->start(scores_ahead_);
}

void Drift::evaluate(const CohortRows& scores, Moment now) {
  now_ = now;
  stage_.each_block([&](const Block& block, unsigned) { offer(block, scores(block)); });
  match_->settle(now.round);
  stage_.each_block([&](const Block& block, unsigned) { pay(block, scores(block)); });
  if (ahead_) correct_step_bias(scores);
}

void Drift::offer(const Block& block, Rows<double> scores) {
  const Context known = context(block);
  Rows<double> strategy = shares_(block);
  const ScoreForm* form = stage_.form(block);
  if (form != nullptr) {
    form->choose(block, known, now_.time, scores, strategy);
  } else {
    const Request request{now_.round, known, strategy, {}};
    stationary_[block.squad]->play(block, nullptr, &request);
  }
  const double explore = form != nullptr ? form->scoring.explore : 0;
  const double trembles = stage_.plan.tremble;
  if (explore > 0 || trembles > 0) {
    std::copy_n(strategy.data, block.packs * strategy.stride, offered_(block).data);
    strategy = offered_(block);
  }
  if (explore > 0 || known.open) finish_strategies(block, strategy, explore, known.open);
  if (trembles > 0) tremble(block, strategy, trembles, known.open);
  if (action(block)) draw_actions(block, now_.round, Purpose::action, strategy, action(block));
  found_[block.index].offered = strategy;
  match_->collect(block, {strategy, action(block)});
}

void Drift::pay(const Block& block, Rows<const double> scores) {
  Found& found = found_[block.index];
  const Rows<const double> paid = match_->pay(block, play(block), Feedback::expected, payoffs_(block));
  // The rows seldom move, and writing them again would stall the reads that follow.
  if (found.payoffs.data != paid.data) found.velocity = found.estimates = found.payoffs = paid;
  const ScoreForm* form = stage_.form(block);
  if (form == nullptr) return;
  const Scoring& scoring = form->scoring;
  if (ahead_) found.velocity = found.estimates;
  if (scoring.foregone != 1) {
    const Rows<const double> top = scoring.baseline_is_top ? context(block).top : Rows<const double>{};
    each_lane(block, [&, out = estimates_(block)]<class Real>(Spot<Real> at) {
      const Real baseline = top ? at(top)[0] : scoring.baseline;
      for (int a = 0; a < at.block.actions; ++a) {
        const Real payoff = at(found.payoffs)[a], passed_up = 1.0 - at(found.offered)[a];
        const Real played = scoring.importance_weighted ? payoff - baseline : at(found.offered)[a] * payoff;
        at(out)[a] = fma(scoring.foregone * passed_up, payoff, played);
      }
    });
    found.velocity = found.estimates = estimates_(block);
  }
  if (scoring.discount < 1) {
    each_lane(block, [&, out = velocity_(block)]<class Real>(Spot<Real> at) {
      for (int a = 0; a < at.block.actions; ++a)
        at(out)[a] = fma(Real(scoring.discount - 1), at(scores)[a], at(found.estimates)[a]);
    });
    found.velocity = velocity_(block);
  }
}

/// Rounds are Euler steps of size 1, which follow the drift f - (df/dt) / 2 to one more order than they
/// follow f. The derivative along the flow is a finite difference.
void Drift::correct_step_bias(const CohortRows& scores) {
  static constexpr double lead = 0.25;
  stage_.each_block([&](const Block& block, unsigned) {
    each_lane(block, [y = scores(block), f = velocity(block), out = scores_ahead_(block)](auto at) {
      for (int a = 0; a < at.block.actions; ++a) at(out)[a] = at(y)[a] + lead * at(f)[a];
    });
  });
  ahead_->evaluate(scores_ahead_, {now_.round, now_.time + lead});
  stage_.each_block([&](const Block& block, unsigned) {
    each_lane(block, [f = velocity(block), later = ahead_->velocity(block), out = velocity_(block)](auto at) {
      for (int a = 0; a < at.block.actions; ++a)
        at(out)[a] = at(f)[a] - (0.5 / lead) * (at(later)[a] - at(f)[a]);
    });
    found_[block.index].velocity = velocity_(block);
  });
}

}  // namespace hedgerow::inline HEDGEROW_ISA
