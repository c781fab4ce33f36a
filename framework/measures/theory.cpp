#include "framework/measures/theory.hpp"

#include <boost/math/special_functions/erf.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "framework/analysis/solve.hpp"
#include "framework/scores/score_form.hpp"

namespace hedgerow {
namespace {

using Map = ScoreForm::Map;
using Bound = std::optional<std::vector<double>>;

/// In extended precision, so that the C library's last bits, which depend on the processor, are rounded away.
double normal_cdf(double z) {
  return static_cast<double>(boost::math::erfc(-z / std::numbers::sqrt2_v<long double>) / 2);
}

/// One squad, as the theorems see it.
class Hypotheses {
 public:
  Hypotheses(const Plan& plan, const Squad& squad, Clock clock, std::int64_t rounds)
      : plan_(plan), squad_(squad), form_(squad.learner->score_form.get()), clock_(clock), rounds_(rounds) {}

  /// Expected regret against each fixed action: penalty's range / rate(T) + (what a round can cost) integral
  /// of rate.
  Bound regret() const {
    if (!sums_payoffs() || form_->map == Map::other || plan_.burn_in > 0 || !scoring().start.empty())
      return {};
    const bool logit = form_->map == Map::logit, bandit = scoring().importance_weighted;
    const bool losses =
        logit && scoring().baseline_is_top && !squad_.noise && squad_.feedback == Feedback::bandit;
    if (clock_ == Clock::continuous ? !sees_expected() : (bandit ? !losses : scoring().foregone != 1))
      return {};
    const Role& role = plan_.game->roles[squad_.role];
    const double n = squad_.actions, sd = squad_.noise.largest_sd(), range = role.high - role.low;
    double cost = sd * sd / 2 *
                  (!logit                                                       ? n
                   : clock_ == Clock::continuous && squad_.noise.mixing.empty() ? 1 - 1 / n
                                                                                : 1);
    if (clock_ == Clock::rounds) cost += range * range * (bandit ? n / 2 : logit ? 0.125 : n / 8);
    return {{(logit ? log(n) : (1 - 1 / n) / 2) / scoring().rate(horizon()) + cost * summed_rate()}};
  }

  /// At least this chance that each action is extinct at the end.
  Bound extinction() const {
    if (!gaussian_logit()) return {};
    return by_action(0, [&](const Elimination& dominated) {
      const auto [mean, sd] = lead(dominated);
      const double margin = mean + plan_.measured.log_extinct;
      if (sd == 0 || margin == -infinity) return margin >= 0 ? 1.0 : 0.0;
      return normal_cdf(margin / sd);
    });
  }

  /// The mean share of a dominated action is at most that of min(1, e^-lead).
  Bound dominated_share() const {
    if (!gaussian_logit()) return {};
    double total = 0;
    for (const Elimination& dominated : plan_.measured.solution->dominance.eliminated) {
      if (!is_own(dominated)) continue;
      if (dominated.step > 1) return {};
      const auto [mean, sd] = lead(dominated);
      if (sd == 0) {
        total += exp(-mean);
      } else {
        // Past 30 standard deviations the product is replaced by Mills's bound, which cannot overflow.
        const double z = mean / sd, tail = sd - z;
        total += normal_cdf(-z) + (tail < 30 ? exp(sd * sd / 2 - mean) * normal_cdf(-tail)
                                             : exp(-z * z / 2) / (tail * sqrt(2 * std::numbers::pi)));
      }
    }
    return {{min(total, 1.0)}};
  }

  /// By Wald's identity, the mean time for a dominated share to reach d is at most
  /// (theta'(1) - theta'(d) - first lead) / (rate gap). Rounds overshoot, so it holds in continuous time
  /// only.
  Bound first_passage() const {
    if (clock_ == Clock::rounds || !sums_payoffs() || !sees_expected() || scoring().rate.decay != 0)
      return {};
    const double level = plan_.measured.log_extinct;
    const double drop = form_->map == Map::logit ? -level : form_->slope(1) - form_->slope(exp(level));
    return by_action(horizon(), [&](const Elimination& dominated) {
      return std::clamp((drop - first_lead(dominated)) / (scoring().rate.scale * dominated.gap), 0.0,
                        horizon());
    });
  }

  /// In a zero-sum game, the most by which this player raises the mean of the sum of KL(x*, X) / rate.
  std::optional<double> divergence(const std::vector<double>& equilibrium) const {
    if (!gaussian_logit() || scoring().rate.decay != 0) return {};
    const Role& role = plan_.game->roles[squad_.role];
    const double rate = scoring().rate.scale, sd = squad_.noise.largest_sd(), range = role.high - role.low;
    const double growth = clock_ == Clock::continuous ? sd * sd * (1 - 1.0 / squad_.actions) / 2
                                                      : sd * sd / 2 + range * range / 8;
    double first = 0;
    for (std::size_t a = 0; a < equilibrium.size(); ++a)
      first += equilibrium[a] > 0 ? equilibrium[a] * log(equilibrium[a] / first_share(a)) : 0;
    return first / rate + rate * growth * horizon();
  }

  const Scoring& scoring() const { return form_->scoring; }

 private:
  double horizon() const { return static_cast<double>(rounds_); }

  /// It plays the plain sum of what it sees, with bounded Gaussian noise, in a game of fixed stakes.
  bool sums_payoffs() const {
    const Noise& noise = squad_.noise;
    return form_ != nullptr && scoring().discount == 1 && scoring().rho == 0 && scoring().experience == 1 &&
           scoring().explore == 0 && scoring().rate.scale > 0 && plan_.game->shock_sd == 0 &&
           plan_.tremble == 0 && squad_.delay == 0 && squad_.drop == 0 && !plan_.game->crowds_only &&
           squad_.feedback != Feedback::virtual_ && noise.distribution == Noise::Distribution::gaussian &&
           noise.scale == Noise::Scale::constant;
  }
  bool sees_expected() const { return squad_.feedback == Feedback::expected && scoring().foregone == 1; }
  bool gaussian_logit() const {
    return sums_payoffs() && sees_expected() && form_->map == Map::logit && squad_.noise.mixing.empty();
  }

  double summed_rate() const {
    const auto [scale, decay, derived] = scoring().rate;
    const double integral =
        decay == 1 ? log(1 + horizon()) : (pow(1 + horizon(), 1 - decay) - 1) / (1 - decay);
    // A sum over rounds passes the integral by at most the fall in the rate.
    return scale * integral + (clock_ == Clock::rounds ? scale - scoring().rate(horizon()) : 0);
  }

  double first_share(std::size_t a) const {
    return scoring().start.empty() ? 1.0 / squad_.actions : max(scoring().start[a], 1e-100);
  }
  bool is_own(const Elimination& dominated) const {
    return static_cast<std::int64_t>(dominated.player) == squad_.first_seat;
  }

  /// The rate-weighted score of the dominating strategy less that of the dominated action, at the start.
  double first_lead(const Elimination& dominated) const {
    double lead = -form_->slope(first_share(dominated.action));
    for (const auto& [action, weight] : dominated.mixture) lead += weight * form_->slope(first_share(action));
    return lead;
  }

  /// At the end, that lead is at least a normal variable with this mean and standard deviation.
  std::pair<double, double> lead(const Elimination& dominated) const {
    const auto square = [&](std::size_t a, double weight) {
      return squad_.noise ? pow(weight * squad_.noise.sd[a], 2) : 0;
    };
    double variance = square(dominated.action, 1);
    for (const auto& [action, weight] : dominated.mixture) variance += square(action, weight);
    const double rate = scoring().rate(horizon());
    return {rate * (first_lead(dominated) / scoring().rate.scale + dominated.gap * horizon()),
            rate * sqrt(variance * horizon())};
  }

  /// `bound` for each action that is dominated in the whole game, and `trivial` for the rest.
  Bound by_action(double trivial, auto bound) const {
    Bound bounds;
    if (!plan_.measured.solution) return bounds;
    for (const Elimination& dominated : plan_.measured.solution->dominance.eliminated) {
      if (!is_own(dominated) || dominated.step > 1) continue;
      if (!bounds) bounds.emplace(squad_.actions, trivial);
      (*bounds)[dominated.action] = bound(dominated);
    }
    return bounds;
  }

  const Plan& plan_;
  const Squad& squad_;
  const ScoreForm* form_;
  Clock clock_;
  std::int64_t rounds_;
};

Statistic exact(const std::vector<double>& values, bool by_action) {
  return {values, std::vector<double>(values.size()), {}, by_action};
}

using Theorem = Bound (Hypotheses::*)() const;
constexpr std::array<std::pair<std::string_view, Theorem>, 4> theorems{
    {{"regret", &Hypotheses::regret},
     {"extinction", &Hypotheses::extinction},
     {"dominated_share", &Hypotheses::dominated_share},
     {"first_passage", &Hypotheses::first_passage}}};

/// A group's bound is the mean of its agents', where all of them have one.
std::optional<Statistic> group_bound(const Plan& plan, Clock clock, const Sample& measured) {
  const auto theorem = std::ranges::find(theorems, measured.measure, [](auto& named) { return named.first; });
  if (theorem == theorems.end() || measured.group < 0) return {};
  std::vector<double> mean(measured.value.mean.size());
  for (const Squad& squad : std::ranges::equal_range(plan.squads, measured.group, {}, &Squad::group)) {
    const Bound own = (Hypotheses(plan, squad, clock, measured.round).*theorem->second)();
    if (!own || !std::ranges::all_of(*own, [](double value) { return std::isfinite(value); })) return {};
    const double weight =
        static_cast<double>(squad.count) / static_cast<double>(plan.groups[squad.group].count);
    for (std::size_t a = 0; a < mean.size(); ++a) mean[a] += weight * (*own)[a];
  }
  return exact(mean, measured.value.by_action);
}

/// After each point of a series, the bound for a run that ended there.
void add_series_bounds(Result& result, const Plan& plan, Clock clock) {
  for (Sample& sample : std::exchange(result.series, {})) {
    const auto bound = group_bound(plan, clock, sample);
    const Sample& kept = result.series.emplace_back(std::move(sample));
    if (bound) result.series.push_back({kept.round, kept.group, kept.measure + "_bound", *bound});
  }
}

void add_divergence_bound(Result& result, const Plan& plan, Clock clock) {
  if (!plan.measured.kl_divergence || !plan.measured.solution->constant_sum || plan.squads.size() != 2)
    return;
  double sum = 0, largest_rate = 0;
  for (const Squad& squad : plan.squads) {
    const Hypotheses own(plan, squad, clock, plan.rounds);
    const auto part = own.divergence(plan.measured.solution->equilibria[0].strategies[squad.first_seat]);
    if (!part) return;
    sum += *part;
    largest_rate = max(largest_rate, own.scoring().rate.scale);
  }
  if (std::isfinite(largest_rate * sum))
    result.game["kl_divergence_bound"] = exact({largest_rate * sum}, false);
}

}  // namespace

void add_equilibria(Result& result, const Plan& plan, const Summary& summary) {
  if (!plan.measured.settled && !plan.measured.kl_divergence) return;
  Json& listed = result.details["equilibria"];
  for (const Equilibrium& equilibrium : plan.measured.solution->equilibria)
    listed.push_back({{"strategies", equilibrium.strategies}});
  if (!plan.measured.settled) return;

  const std::vector<double>& places =
      std::ranges::find(summary.result, "settled", &Reading::name)->values[0].each;
  Json& settled_at = result.details["settled_at"];
  for (const double place : places) settled_at.push_back(place < 0 ? Json() : Json(static_cast<int>(place)));
  for (std::size_t index = 0; index < listed.size(); ++index) {
    const auto count = static_cast<double>(std::ranges::count(places, static_cast<double>(index)));
    const Moments moments = Moments::from_sums(static_cast<double>(places.size()), 0, count, count);
    listed[index]["settled"] = Statistic::of({.values = {{moments, moments}}});
  }
}

void add_bounds(Result& result, const Plan& plan, Clock clock) {
  add_series_bounds(result, plan, clock);
  if (!plan.measured.bounds) return;
  for (int group = 0; group < std::ssize(plan.groups); ++group) {
    Statistics& measures = result.groups[group].measures;
    for (const auto& [name, value] : Statistics(measures)) {
      if (const auto bound = group_bound(plan, clock, {plan.rounds, group, name, value}))
        measures[name + "_bound"] = *bound;
    }
  }
  add_divergence_bound(result, plan, clock);
}

}  // namespace hedgerow
