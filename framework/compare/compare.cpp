#include "framework/compare/compare.hpp"

#include "framework/plan/memory.hpp"

namespace hedgerow {
namespace {

constexpr int deals = 100;
constexpr std::int64_t fewest_replicates = 10, most_replicates = 10'000'000;
constexpr double most_coefficients = 16, close_distance = 0.02;

void multiply(Json& value, double factor) {
  if (value.is_number()) value = value.get<double>() * factor;
  if (!value.is_array()) return;
  for (Json& item : value) multiply(item, factor);
}

void amplify(Json& owner, const char* key) {
  if (!owner.contains(key)) return;
  multiply(owner[key].is_object() ? owner[key]["sd"] : owner[key], std::numbers::sqrt2);
}

/// Twice the rounds at half the rate. Given noise grows by sqrt 2 and forgetting halves, which keeps their
/// limit.
Json refined(Json scenario) {
  for (const char* key : {"rounds", "burn_in"}) scenario[key] = 2 * scenario[key].get<std::int64_t>();
  amplify(scenario["feedback"], "noise");
  amplify(scenario["game"], "shocks");
  for (Json& group : scenario["agents"]) {
    if (group.contains("feedback")) amplify(group["feedback"], "noise");
    for (const char* key : {"discount", "phi"}) {
      if (group.contains(key) && group[key].is_number()) group[key] = (1 + group[key].get<double>()) / 2;
    }
    if (!group.contains("rate")) continue;
    Json& rate = group["rate"];
    if (rate.is_null())
      throw InputError("sde.refine: the seats of {} get different rates; give it a 'rate'",
                       group["name"].dump());
    const double decay = rate.is_object() ? rate["decay"].get<double>() : 0;
    multiply(rate.is_object() ? rate["scale"] : rate, pow(2.0, decay - 1));
  }
  scenario["measure"] = {"final_strategy"};
  scenario["record"] = scenario["sde"]["step"] = nullptr;
  return scenario;
}

/// The SDE's draws must be independent of the rounds', or the two would agree more than their laws do.
Plan reseeded(Plan plan) {
  plan.seed ^= 0xD1B54A32D192ED03;
  return plan;
}

Distances from_rounds(const Summary& rounds, const Summary& limit, const Plan& plan, Limit::Scheme scheme) {
  // A limit that takes one path has no sample of its own, to be unlike the rounds' by chance.
  return distances(rounds, limit, scheme == Limit::Scheme::adaptive ? 0 : deals, plan.seed);
}

Comparison::Verdict judge(const Distance& distance, const Plan& plan, const Limit& limit) {
  using enum Comparison::Verdict;
  if (plan.replicates < fewest_replicates && limit.scheme != Limit::Scheme::adaptive) return undecided;
  if (distance.value <= distance.floor + 3 * distance.se + 1e-9) return indistinguishable;
  return distance.value - distance.floor < close_distance ? close : different;
}

double actions_of(const Plan& plan, bool every_agent) {
  double actions = 0;
  for (const Group& group : plan.groups)
    actions += static_cast<double>(group.actions.size()) * static_cast<double>(every_agent ? group.count : 1);
  return actions;
}

/// Hands out the options of each run in turn, so that progress goes once from 0 to 1.
class Shares {
 public:
  Shares(const Options& options, int runs) : options_(options), runs_(runs) {}
  Options next() {
    Options part = options_;
    if (part.progress) part.progress = [*this](double done) { options_.progress((begun_ + done) / runs_); };
    ++begun_;
    return part;
  }

 private:
  const Options& options_;
  int runs_, begun_ = 0;
};

Comparison side_by_side(const Json& filled, const Plan& plan, const Limit& limit, Shares& shares,
                        unsigned threads) {
  Plan calm = plan;
  calm.measured.of_game = {};
  calm.recorded = {};
  const Limit ode = noise_free(limit, plan);
  std::vector<Path> played_paths = blank_paths(plan), limit_paths = played_paths;
  const Summary played = play_plan(plan, shares.next(), played_paths);
  const Summary diffused = integrate(reseeded(plan), limit, shares.next(), limit_paths);
  const Summary flowed = integrate(calm, ode, shares.next());

  const Distances to_sde = from_rounds(played, diffused, plan, limit.scheme);
  Comparison comparison{run_result(filled, plan, played, std::move(played_paths)),
                        sde_result(filled, reseeded(plan), limit, diffused, std::move(limit_paths), threads),
                        Result(filled, calm, flowed, {}),
                        to_sde,
                        distances(played, flowed, 0, plan.seed),
                        judge(to_sde.mean, plan, limit)};
  if (actions_of(plan, true) <= most_coefficients)
    comparison.start = first_coefficients(plan, limit, 1 << 14);
  return comparison;
}

}  // namespace

std::pair<Plan, Limit> plan_comparison(const Node& scenario, const Registry& registry, unsigned threads) {
  const bool counted = scenario["replicates"].given();
  scenario.fill("samples", "20");
  Plan plan = make_plan(scenario, registry, threads);
  if (!counted)
    scenario.json()["replicates"] = plan.replicates = std::clamp<std::int64_t>(32768 / plan.agents, 16, 2048);
  if (plan.replicates > most_replicates)
    scenario["replicates"].fail("the limit for a comparison is {}", most_replicates);
  const double numbers =
      4 * actions_of(plan, false) * static_cast<double>(std::min(plan.samples, plan.rounds) + 2);
  require_memory((numbers * sizeof(double) + 2 * deals) * static_cast<double>(plan.replicates),
                 "every replicate's strategies", "use fewer replicates or samples");
  plan.measured.final_strategy = plan.measured.each_strategy = true;

  scenario.fill("sde", "{}");
  scenario["sde"].fill("step_bias", "true");
  const Limit limit = read_limit(scenario, plan);
  if (scenario["sde"]["refine"].whole() > 0 && !plan.game->strategic)
    scenario["sde"]["refine"].fail(
        "this game's payoffs change by round, so its rounds cannot be cut shorter");
  return {std::move(plan), limit};
}

Comparison compare(const Scenario& scenario, const Registry& registry, const Options& options) {
  Json filled;
  return scenario.read(filled, [&](const Node& root) {
    const auto [plan, limit] = plan_comparison(root, registry, options.threads);
    std::vector<std::pair<Plan, Limit>> finer;
    for (Json next = filled; std::ssize(finer) < root["sde"]["refine"].whole();) {
      next = refined(std::move(next));
      finer.push_back(plan_comparison(Node(next, root.folder()), registry, options.threads));
    }

    Shares shares(options, 3 + 2 * static_cast<int>(finer.size()));
    Comparison comparison = side_by_side(filled, plan, limit, shares, options.threads);
    if (!finer.empty()) comparison.refinements.push_back({plan.rounds, comparison.to_sde.mean});
    for (const auto& [fine, its_limit] : finer) {
      const Summary played = play_plan(fine, shares.next());
      const Summary diffused = integrate(reseeded(fine), its_limit, shares.next());
      comparison.refinements.push_back(
          {fine.rounds, from_rounds(played, diffused, fine, its_limit.scheme).mean});
    }
    return comparison;
  });
}

}  // namespace hedgerow
