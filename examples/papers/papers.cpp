// Runs every scenario in this folder as an SDE and in rounds, and prints the results beside what theory
// predicts. It fails if the SDE misses a prediction. The predictions are for continuous time, so the rounds
// are only shown.

#include <boost/math/special_functions/beta.hpp>

#include <cstdio>

#include "api/hedgerow.hpp"
#include "framework/output/text_table.hpp"

namespace {

using hedgerow::Json;
using hedgerow::Result;

struct Estimate {
  double value, se;
};
using Reader = std::function<Estimate(const Result&)>;

struct Prediction {
  enum class Kind { equal, at_least, at_most, open } kind;
  double value = 0;
  double slack = 0;  ///< For a limit that a finite run only approaches.
};

struct Claim {
  std::string text, file;
  Reader read;
  Prediction prediction;
  std::vector<std::pair<std::string, Json>> settings{};
};

Prediction equal(double value, double slack = 0) { return {Prediction::Kind::equal, value, slack}; }
Prediction at_least(double value) { return {Prediction::Kind::at_least, value}; }
Prediction at_most(double value) { return {Prediction::Kind::at_most, value}; }
Prediction tends_to(double value) { return equal(value, 0.01); }
constexpr Prediction unknown{Prediction::Kind::open};

const hedgerow::Statistic& find(const Result& result, const std::string& name) {
  return (result.game.contains(name) ? result.game : result.groups[0].measures).at(name);
}

/// (mean + shift) factor, for a measure of the game or of the first group.
Reader mean(const std::string& name, int action = 0, double factor = 1, double shift = 0) {
  return [=](const Result& result) {
    const hedgerow::Statistic& found = find(result, name);
    return Estimate{(found.mean[action] + shift) * factor,
                    found.se.empty() ? 0 : std::abs(factor) * found.se[action]};
  };
}

/// The standard error is that of a normal sample.
Reader sd(const std::string& name) {
  return [=](const Result& result) {
    return Estimate{find(result, name).sd[0], find(result, name).se[0] / std::sqrt(2)};
  };
}

/// log x_2 - (log x_0 + log x_1) / 2, in a round.
Estimate lead_over_mixture(const Result& result) {
  const hedgerow::Statistic& logs = find(result, "log_strategy");
  const double rounds = result.scenario["rounds"];
  return {(logs.mean[2] - (logs.mean[0] + logs.mean[1]) / 2) / rounds,
          (logs.se[2] + (logs.se[0] + logs.se[1]) / 2) / rounds};
}

/// The log-odds are normal, so the log of the mean odds is their mean plus half their variance.
Estimate growth_of_mean_odds(const Result& result) {
  const hedgerow::Statistic& logs = find(result, "log_strategy");
  const double rounds = result.scenario["rounds"], variance = logs.sd[1] * logs.sd[1];
  return {(logs.mean[1] + variance / 2 - std::log(1e-30)) / rounds,
          logs.se[1] * std::sqrt(1 + variance / 2) / rounds};
}

/// The best payoff against the time average is the mean payoff plus the regret in a round.
Estimate best_against_average(const Result& result) {
  const Estimate payoff = mean("payoff")(result),
                 regret = mean("regret", 0, 1 / result.scenario["rounds"].get<double>())(result);
  return {payoff.value + regret.value, payoff.se + regret.se};
}

double normal_cdf(double z) { return std::erfc(-z / std::sqrt(2)) / 2; }

// With gap 1, rate 1/2 and noise 1 on each of two actions, the log-odds at time t are N(t / 2, t / 2).
std::vector<Claim> dominance_claims() {
  const double root5 = std::sqrt(5);
  return {
      {"potential game, no noise: Nash gap", "potential_game", mean("nash_gap"), tends_to(0)},
      {"P(dominated share < e^-3)", "extinction", mean("extinction", 1),
       equal(normal_cdf((5 - std::log(std::expm1(3))) / root5))},
      {"  the erfc bound", "extinction", mean("extinction", 1), at_least(normal_cdf(2 / root5))},
      {"dominated share at noise 10", "loud_noise", mean("dominated_share"), tends_to(0)},
      {"share dominated by a mixture", "dominated_by_a_mixture", mean("dominated_share"), tends_to(0)},
      {"a dominated mixture: rate of decay", "dominated_mixture", lead_over_mixture, equal(0.05 * 0.5)},
      {"iterated dominance: P(solved)", "iterated_dominance", mean("settled"), tends_to(1)},
      {"mean time to a share of 1%", "hitting_time", mean("first_passage", 1), equal(2 * std::log(99))},
      {"  the hitting-time bound", "hitting_time", mean("first_passage", 1), at_most(2 * std::log(100))},
      {"projection: P(share is exactly 0)", "exact_zeros", mean("extinction", 1),
       equal(normal_cdf(4 / root5))},
      {"  mean time to the first 0", "exact_zeros", mean("first_passage", 1), equal(2), {{"rounds", 40}}},
      {"P(dominated action leads): learning", "shocks_against_learning", mean("extinction"),
       equal(normal_cdf(-1))},
      {"  Stratonovich",
       "shocks_against_learning",
       mean("extinction"),
       equal(normal_cdf(-1)),
       {{"sde.model", "stratonovich"}}},
      {"  aggregate shocks",
       "shocks_against_learning",
       mean("extinction"),
       equal(normal_cdf(1)),
       {{"sde.model", "aggregate_shocks"}}},
  };
}

std::vector<Claim> stability_claims() {
  return {
      {"strict equilibrium: P(converge)", "strict_equilibrium", mean("final_strategy"), at_least(31.0 / 33)},
      {"  rate of convergence", "strict_equilibrium", mean("log_strategy", 1, -1.0 / 200, std::log(99)),
       tends_to(0.5)},
      {"P(the better of two equilibria)", "basin", mean("final_strategy"),
       equal(boost::math::ibeta(2, 4, 0.5))},
      {"limits are Nash: P(at equilibrium)", "limits_are_nash", mean("settled"), tends_to(1)},
      {"congestion: P(strict equilibrium)", "congestion", mean("settled"), tends_to(1)},
      {"  where (5.9) fails", "congestion", mean("settled"), tends_to(1), {{"agents.0.rate", 2}}},
      {"growth of mean odds, under (5.9)", "mean_odds", growth_of_mean_odds, equal(-0.5 * (1 - 0.5))},
      {"  where (5.9) fails", "mean_odds", growth_of_mean_odds, equal(-2 * (1 - 2)), {{"agents.0.rate", 2}}},
      {"dyadic game: P(stay with the stag)", "dyadic", mean("final_strategy"), tends_to(1)},
      {"minority game of 6: volatility", "minority", mean("volatility"), tends_to(0)},
      {"  of 5", "minority", mean("volatility"), tends_to(1.0 / 5), {{"agents.0.count", 5}}},
  };
}

std::vector<Claim> average_claims() {
  const double regret_bound = std::log(2) * std::sqrt(1001) + (std::sqrt(1001) - 1) / 2;
  return {
      {"regret under a decaying rate", "no_regret", mean("regret"), at_most(regret_bound)},
      {"zero-sum: mean time average", "time_averages", mean("average_strategy"), equal(0.5)},
      {"  its error, 1 / (2 sqrt t)", "time_averages", sd("average_strategy"),
       equal(0.5 / std::sqrt(1000), 0.001)},
      {"best reply to the average (Nash: -1/3)", "best_response", best_against_average, equal(0, 0.03)},
      {"stationary law: mean", "stationary_law", mean("final_strategy"), equal(2.0 / 3)},
      {"  standard deviation", "stationary_law", sd("final_strategy"), equal(std::sqrt(2.0 / 63))},
      {"  P(share < 1/2)", "stationary_law", mean("extinction"), equal(boost::math::ibeta(4, 2, 0.5))},
  };
}

std::vector<Claim> open_questions() {
  const Json bandits = {{"type", "exp3"}, {"rate", 0.02}, {"explore", 0.1}, {"count", 2}};
  const Json near_stag = {{"type", "hedge"}, {"rate", 0.02}, {"start", {0.99, 0.01}}, {"count", 2}};
  return {
      {"real choices: P(dominance-solved)", "real_choices", mean("settled"), unknown},
      {"  from one's own payoff alone",
       "real_choices",
       mean("settled"),
       unknown,
       {{"agents.0", bandits}, {"feedback.type", "bandit"}}},
      {"  P(stay at a strict equilibrium)",
       "real_choices",
       mean("final_strategy"),
       unknown,
       {{"game", "stag_hunt"}, {"agents.0", near_stag}, {"measure", {"final_strategy"}}}},
      {"recurrence: KL at t", "recurrence", mean("kl_divergence"), unknown},
      {"  at 4 t", "recurrence", mean("kl_divergence"), unknown, {{"rounds", 8000}}},
      {"  P(shares within 0.1 to 0.9) at t", "recurrence", mean("settled"), unknown},
      {"  at 4 t", "recurrence", mean("settled"), unknown, {{"rounds", 8000}}},
  };
}

bool holds(const Prediction& prediction, const Estimate& found) {
  const double room = 4 * found.se + prediction.slack, excess = found.value - prediction.value;
  return (prediction.kind == Prediction::Kind::at_least || excess <= room) &&
         (prediction.kind == Prediction::Kind::at_most || excess >= -room);
}

std::string text(const Prediction& prediction) {
  if (prediction.kind == Prediction::Kind::open) return "open";
  const char* sign = prediction.kind == Prediction::Kind::at_least  ? ">= "
                     : prediction.kind == Prediction::Kind::at_most ? "<= "
                     : prediction.slack > 0                         ? "-> "
                                                                    : "";
  return fmt::format("{}{:.4g}", sign, prediction.value);
}

std::string text(const Estimate& estimate) {
  return fmt::format("{:.4f} ± {:.4f}", estimate.value, estimate.se);
}

/// Claims that share a scenario share its runs.
class Laboratory {
 public:
  explicit Laboratory(std::filesystem::path folder) : folder_(std::move(folder)) {}

  std::vector<std::string> row(const Claim& claim) {
    hedgerow::Scenario scenario = hedgerow::Scenario::load(folder_ / (claim.file + ".json"));
    for (const auto& [key, value] : claim.settings) scenario.set(key, value);
    if (!runs_.contains(scenario.json))
      runs_.try_emplace(scenario.json, sde(scenario, types_), run(scenario, types_));
    const auto& [limit, rounds] = runs_.at(scenario.json);
    const Estimate found = claim.read(limit);
    const bool open = claim.prediction.kind == Prediction::Kind::open,
               met = open || holds(claim.prediction, found);
    const bool in_rounds =
        limit.scenario["sde"]["model"] != "aggregate_shocks";  // Learners' rounds have no such model.
    misses += met ? 0 : 1;
    return {claim.text,
            text(claim.prediction),
            text(found),
            in_rounds ? text(claim.read(rounds)) : "",
            open  ? ""
            : met ? "yes"
                  : "NO",
            claim.file};
  }

  int misses = 0;

 private:
  std::filesystem::path folder_;
  hedgerow::Registry types_ = hedgerow::builtins();
  std::map<Json, std::pair<Result, Result>> runs_;
};

}  // namespace

int main(int count, char** words) try {
  Laboratory laboratory(count > 1 ? words[1] : "examples/papers");
  std::vector<std::vector<std::string>> rows{
      {"claim", "prediction", "SDE", "rounds", "SDE agrees", "scenario"}};
  for (const auto& claims : {dominance_claims(), stability_claims(), average_claims(), open_questions()}) {
    for (const Claim& claim : claims) rows.push_back(laboratory.row(claim));
  }
  std::fputs(hedgerow::text_table(rows, "").c_str(), stdout);
  return laboratory.misses == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
