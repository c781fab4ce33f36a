#include <hedgerow_plugin.hpp>

using namespace hedgerow;

namespace {

/// Exponential weights that forget: x = softmax(rate Y), and then Y = memory Y + every action's payoff.
///
/// `Real` holds many agents at once. So write `select(condition, a, b)` for `if`, use hedgerow's maths
/// functions, and keep all state in arrays.
class MyRule : public Rule {
 public:
  static Parameters parameters() {
    return {{"rate", Kind::number, "multiplies the scores (default: from the payoff range)", "", 0},
            {"memory", Kind::number, "the share of a score that lasts a round", "0.95", 0, 1}};
  }

  MyRule(const Seat& seat, const Node& keys)
      : Rule(seat, {.feedback = Feedback::sampled, .own_action = false}),
        rate_(keys.number_or("rate", 1 / seat.spread())),
        memory_(keys["memory"].number()) {}

  template <class Real>
  void strategy(const LaneTurn<Real>& turn, Column<Real> shares) const {
    const auto scores = turn[scores_];
    Real top = scores[0];
    for (int a = 1; a < actions; ++a) top = max(top, scores[a]);
    for (int a = 0; a < actions; ++a) shares[a] = rate_ * (scores[a] - top);
    Logit{}(shares, actions);
  }

  template <class Real>
  void learn(const LaneObservation<Real>& seen) const {
    const auto scores = seen[scores_];
    for (int a = 0; a < actions; ++a) scores[a] = memory_ * scores[a] + seen.payoffs()[a];
  }

 private:
  double rate_, memory_;
  Array<double> scores_ = array(actions);
};

}  // namespace

HEDGEROW_PLUGIN(types) { types.add(rule_type<MyRule>("my_rule", "exponential weights that forget")); }
