#include "games/congestion/cost.hpp"

#include <algorithm>
#include <numeric>

#include "framework/input/formula.hpp"
#include "framework/plan/memory.hpp"

namespace hedgerow {

Cost::Cost(std::vector<double> coefficients, std::int64_t users)
    : coefficients_(std::move(coefficients)), differences_(coefficients_.size()) {
  // Horner's rule in the basis C(k, m), where (k + 1) C(k, m) = (m + 1) (C(k, m) + C(k, m + 1)).
  for (auto c = coefficients_.rbegin(); c != coefficients_.rend(); ++c) {
    for (std::size_t m = differences_.size() - 1; m > 0; --m) {
      differences_[m] =
          static_cast<double>(m + 1) * differences_[m] + static_cast<double>(m) * differences_[m - 1];
    }
    differences_[0] += *c;
  }
  // The later terms are 0, as there are fewer than `users` others.
  differences_.resize(std::min<std::size_t>(differences_.size(), users));
}

Cost::Cost(const std::function<double(double)>& of_load, std::int64_t users) {
  require_tables(1, users);
  table_.resize(users + 2);
  cumulative_.resize(users + 2);
  for (std::int64_t load = 1; load <= users; ++load) table_[load] = of_load(static_cast<double>(load));
  table_[users + 1] = table_[users];  // Only ever read and then discarded.
  std::partial_sum(table_.begin(), table_.end(), cumulative_.begin());
  table_[0] = of_load(0);
}

void Cost::require_tables(std::int64_t tables, std::int64_t users) {
  constexpr double entry_bytes = 2 * sizeof(double), least_user_bytes = 32;
  if (tables == 0) return;
  require_memory((static_cast<double>(tables) * entry_bytes + least_user_bytes) * static_cast<double>(users),
                 fmt::format("{} players and the tables of their costs", users),
                 "use fewer agents, or polynomial costs");
}

Cost Cost::read(const Node& node, std::int64_t users) {
  if (node.is(Kind::text)) {
    Formula formula(node, {"load"});
    // An empty resource is seen only by virtual feedback. One such as 1/load then shows its cost to one user.
    const double empty = std::abs(formula.unchecked({0})) <= max_magnitude ? 0 : 1;
    return {[&](double load) { return formula({load > 0 ? load : empty}); }, users};
  }
  const std::vector<double> coefficients =
      node.is(Kind::number) ? std::vector{node.number()} : node.numbers();
  if (coefficients.empty() || coefficients.size() > max_degree + 1) {
    node.fail("give from 1 to {} coefficients, lowest power first, or a formula in 'load'", max_degree + 1);
  }
  Cost cost(coefficients, users);
  const auto [least, most] = cost.range(users);
  if (!(std::max(-least, most) <= max_magnitude))
    node.fail("the cost passes the limit of {} at loads up to {}", max_magnitude, users);
  return cost;
}

std::pair<double, double> Cost::range(std::int64_t most) const {
  const auto& cost = *this;
  const auto last = static_cast<std::int32_t>(most);
  const bool rising = is_polynomial() && std::all_of(coefficients_.begin() + 1, coefficients_.end(),
                                                     [](double c) { return c >= 0; });
  double low = cost(1), high = max(low, cost(last));
  for (std::int32_t load = 2; !rising && load <= last; ++load) {
    low = min(low, cost(load));
    high = max(high, cost(load));
  }
  return {low, high};
}

}  // namespace hedgerow
