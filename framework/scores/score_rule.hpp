#pragma once

#include "framework/contracts/rule.hpp"
#include "framework/scores/choice_maps.hpp"
#include "framework/scores/score_form.hpp"

namespace hedgerow {

/// An agent that keeps a score for each action (see Scoring) and plays them through a choice map.
template <class ChoiceMap>
class ScoreRule : public Rule {
 public:
  using Map = ChoiceMap;

  ScoreRule(const Seat& seat, Scoring scoring, ChoiceMap choice_map = {})
      : Rule(seat, scoring.needs()), scoring_(std::move(scoring)), choice_map_(std::move(choice_map)) {
    // Most maps reach a share of 0 only at an infinite score.
    for (const double share : scoring_.start) first_slopes_.push_back(choice_map_.slope(max(share, 1e-100)));
  }

  template <class Real>
  void start(const LaneTurn<Real>& turn) const {
    if (turn.context.habit && first_slopes_.empty() && scoring_.rate.scale > 0) {
      const Real habit = convert<double>(turn.at(turn.context.habit)[0]);
      const Real behind = (choice_map_.slope(1e-3 / actions) - choice_map_.slope(1)) / multiplier(turn, 0);
      for (int a = 0; a < actions; ++a) turn[scores_][a] = select(habit == a, 0.0, behind);
    }
    for (int a = 0; a < std::ssize(first_slopes_); ++a)
      turn[scores_][a] = first_slopes_[a] / multiplier(turn, 0);
  }

  template <class Real>
  void strategy(const LaneTurn<Real>& turn, Column<Real> shares) const {
    strategy_at(static_cast<double>(turn.round), turn, shares);
  }

  template <class Real>
  void strategy_at(double time, const LaneTurn<Real>& turn, Column<Real> shares) const {
    const Column<Real> y = turn[scores_];
    const int n = actions;
    if (turn.has_closures()) track_closures(turn);
    // Q ignores a common shift, and scores near 0 do not swallow small payoffs.
    Real top = y[0];
    for (int a = 1; a < n; ++a) top = max(top, y[a]);
    const Real rate = multiplier(turn, time);
    for (int a = 0; a < n; ++a) shares[a] = rate * (y[a] -= top);
    choice_map_(shares, n);
  }

  template <class Real>
  void learn(const LaneObservation<Real>& seen) const {
    const Column<Real> y = seen[scores_];
    const int n = actions;
    const Real discount = scoring_.discount;
    const double foregone = scoring_.foregone;
    if (foregone == 1) {
      for (int a = 0; a < n; ++a) y[a] = fma(discount, y[a], seen.payoffs()[a]);
      return;
    }
    const Real played = convert<double>(seen.action()), own = played_estimate(seen);
    for (int a = 0; a < n; ++a) {
      y[a] = fma(discount, y[a],
                 select(played == a, own, foregone == 0 ? Real(0.0) : foregone * seen.payoffs()[a]));
    }
  }

  const Scoring& scoring() const { return scoring_; }
  const ChoiceMap& choice_map() const { return choice_map_; }

 private:
  template <class Real>
  Real multiplier(const LaneTurn<Real>& turn, double time) const {
    const Real rate = scoring_.multiplier(time);
    return scoring_.rate.derived ? rate * turn.sensitivity() : rate;
  }

  template <class Real>
  Real played_estimate(const LaneObservation<Real>& seen) const {
    if (!scoring_.importance_weighted) return seen.payoff();
    const Real baseline = scoring_.baseline_is_top ? seen.top(scoring_.baseline) : scoring_.baseline;
    return (seen.payoff() - baseline) / seen.chance();
  }

  /// Sinks the scores of closed actions, and lets one that has opened enter at the best score.
  template <class Real>
  void track_closures(const LaneTurn<Real>& turn) const {
    constexpr double sunk = -1e300, still_sunk = -1e250;
    const Column<Real> y = turn[scores_];
    Real best = sunk;
    for (int a = 0; a < actions; ++a) best = max(best, select(turn.is_open(a), y[a], sunk));
    best = select(best < still_sunk, 0.0, best);
    for (int a = 0; a < actions; ++a)
      y[a] = select(turn.is_open(a), select(y[a] < still_sunk, best, y[a]), sunk);
  }

  Scoring scoring_;
  ChoiceMap choice_map_;
  std::vector<double> first_slopes_;
  Array<double> scores_ = array(actions);  ///< The first array, so a pack's state starts with its scores.
};

/// A ScoreRule that replaces none of its members, so that its Scoring and choice map say all that it does.
template <class R, class Base = ScoreRule<typename R::Map>>
concept PlainScoreRule =
    std::same_as<decltype(&R::template start<double>), decltype(&Base::template start<double>)> &&
    std::same_as<decltype(&R::template strategy<double>), decltype(&Base::template strategy<double>)> &&
    std::same_as<decltype(&R::template learn<double>), decltype(&Base::template learn<double>)>;

inline namespace HEDGEROW_ISA {

template <class ChoiceMap>
class ScoreRuleForm final : public ScoreForm {
 public:
  explicit ScoreRuleForm(const ScoreRule<ChoiceMap>& rule)
      : ScoreForm(rule.scoring(), std::same_as<ChoiceMap, Logit>                    ? Map::logit
                                  : std::same_as<ChoiceMap, Regularizer<Quadratic>> ? Map::projection
                                                                                    : Map::other),
        rule_(rule) {}

  void start(const Block& block, const Context& context, Rows<double> scores) const override {
    each_lane(block, [&](auto at) { rule_.start(turn(at, context, scores)); });
  }

  [[gnu::flatten]] void choose(const Block& block, const Context& context, double time, Rows<double> scores,
                               Rows<double> shares) const override {
    each_lane(block, [=, this, &context](auto at) {
      rule_.strategy_at(time, turn(at, context, scores), at(shares));
    });
  }

  void estimate(const Block& block, const Lesson& lesson, Rows<double> out) const override {
    each_lane(block, [&]<class Real>(Spot<Real> at) {
      for (int a = 0; a < at.block.actions; ++a) at(out)[a] = 0.0;
      rule_.learn(LaneObservation<Real>{turn(at, lesson.context, out), lesson, true});
    });
  }

  double slope(double share) const override { return rule_.choice_map().slope(share); }

 private:
  template <class Real>
  static LaneTurn<Real> turn(Spot<Real> at, const Context& context, Rows<double> scores) {
    return {at, reinterpret_cast<std::byte*>(scores.row(at.pack)), context, 0, Purpose::strategy};
  }

  const ScoreRule<ChoiceMap>& rule_;
};

/// RuleLearner looks for this. The rule must outlive its form.
template <PlainScoreRule R>
std::shared_ptr<const ScoreForm> score_form_of(const R& rule) {
  return std::make_shared<ScoreRuleForm<typename R::Map>>(rule);
}

}  // namespace HEDGEROW_ISA
}  // namespace hedgerow
