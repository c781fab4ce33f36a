#include "framework/analysis/dominance.hpp"

#include <numeric>
#include <optional>

#include "framework/analysis/resolution.hpp"
#include "framework/analysis/zero_sum.hpp"

namespace hedgerow {
namespace {

/// What the other players do: the number of their profile with this player's action 0.
using Situations = std::vector<std::size_t>;

/// Tests one player's actions. An action is undominated just when it is a best reply to some belief about the
/// others (Pearce, 1984). The belief's support is kept, and settles later steps for as long as it survives.
class PlayerDominance {
 public:
  PlayerDominance(const PayoffTable& table, std::size_t player, Work& work)
      : table_(table),
        player_(player),
        stride_(table.stride(player)),
        tie_(resolution(table.payoffs[player])),
        work_(work),
        beliefs_(table.actions[player].size()) {}

  /// Appends to `result.eliminated` what is dominated among `result.undominated`.
  void eliminate(std::size_t step, Dominance& result) {
    ActionSets others = result.undominated;
    actions_ = std::exchange(others[player_], {0});
    if (actions_.size() == 1) return;
    situations_ = profiles_of(table_, others);
    if (work_.spend(3.0 * double(actions_.size() * situations_.size()))) find_best_replies();
    for (const std::size_t action : actions_) {
      if (work_.left() < 0 || has_belief(action)) continue;
      Elimination found{.player = player_, .action = action, .step = step, .gap = tie_};
      find_pure(found);
      if (found.mixture.empty() && !find_mixed(found)) result.complete = false;
      if (!found.mixture.empty()) result.eliminated.push_back(std::move(found));
    }
  }

 private:
  double payoff(std::size_t action, std::size_t situation) const {
    return table_.payoffs[player_][situation + action * stride_];
  }

  bool has_belief(std::size_t action) const {
    const auto survives = [&](std::size_t s) { return std::ranges::binary_search(situations_, s); };
    return !beliefs_[action].empty() && std::ranges::all_of(beliefs_[action], survives);
  }

  void find_best_replies() {
    best_.assign(situations_.size(), -std::numeric_limits<double>::infinity());
    for (const std::size_t action : actions_) {
      for (std::size_t s = 0; s < best_.size(); ++s)
        best_[s] = std::max(best_[s], payoff(action, situations_[s]));
    }
    for (const std::size_t action : actions_) {
      if (has_belief(action)) continue;
      for (std::size_t s = 0; s < best_.size(); ++s) {
        if (best_[s] - payoff(action, situations_[s]) > tie_) continue;
        beliefs_[action] = {situations_[s]};
        break;
      }
    }
  }

  void find_pure(Elimination& found) {
    // The situation that ruled out the last rival usually rules out the next, so each scan starts there.
    std::size_t s = 0;
    for (const std::size_t rival : actions_) {
      double gap = std::numeric_limits<double>::infinity();
      std::size_t seen = 0;
      for (; seen < situations_.size(); ++seen, s = s + 1 < situations_.size() ? s + 1 : 0) {
        gap = std::min(gap, payoff(rival, situations_[s]) - payoff(found.action, situations_[s]));
        if (gap <= found.gap) break;
      }
      work_.spend(2.0 * double(seen + 1));
      if (gap <= found.gap) continue;
      found.gap = gap;
      found.mixture = {{rival, 1.0}};
    }
  }

  /// Solves the zero-sum game of gains over the action, on a growing set of situations: few of them usually
  /// matter, which keeps the linear programs small. False where it could not decide.
  bool find_mixed(Elimination& found) {
    std::vector<std::size_t> rivals = actions_;
    std::erase(rivals, found.action);
    std::vector<double> gaps(best_.size());
    for (std::size_t s = 0; s < gaps.size(); ++s) gaps[s] = best_[s] - payoff(found.action, situations_[s]);
    Situations tried;
    add_tightest(gaps, std::numeric_limits<double>::infinity(), tried);
    while (true) {
      const auto game = minimax(gains(rivals, found.action, tried), rivals.size(), work_);
      if (!game) return false;
      decltype(found.mixture) mixture;
      for (std::size_t i = 0; i < rivals.size(); ++i) {
        if (game->row[i] > 0) mixture.emplace_back(rivals[i], game->row[i]);
      }
      if (game->value > tie_) {
        gaps = gaps_of(mixture, found.action);
        if (add_tightest(gaps, game->value - tie_, tried)) continue;
        if (const double gap = std::ranges::min(gaps); gap > tie_) {
          found.gap = gap;
          found.mixture = std::move(mixture);
          return true;
        }
      }
      beliefs_[found.action].clear();
      for (std::size_t s = 0; s < tried.size(); ++s) {
        if (game->column[s] > 0) beliefs_[found.action].push_back(tried[s]);
      }
      return true;
    }
  }

  std::vector<double> gains(const std::vector<std::size_t>& rivals, std::size_t action,
                            const Situations& tried) const {
    std::vector<double> matrix;
    for (const std::size_t rival : rivals) {
      for (const std::size_t s : tried) {
        const double gain = payoff(rival, s) - payoff(action, s);
        matrix.push_back(std::abs(gain) <= tie_ ? 0 : gain);
      }
    }
    return matrix;
  }

  std::vector<double> gaps_of(const decltype(Elimination::mixture)& mixture, std::size_t action) {
    std::vector<double> gaps(situations_.size());
    for (const auto& [rival, weight] : mixture) {
      for (std::size_t s = 0; s < gaps.size(); ++s) {
        gaps[s] += weight * (payoff(rival, situations_[s]) - payoff(action, situations_[s]));
      }
    }
    work_.spend(2.0 * double(mixture.size() * gaps.size()));
    return gaps;
  }

  /// Up to doubles `tried`, a sorted set, with the situations whose gaps are furthest below `bound`.
  /// False if there are no new ones.
  bool add_tightest(const std::vector<double>& gaps, double bound, Situations& tried) {
    std::vector<std::pair<double, std::size_t>> fresh;
    for (std::size_t s = 0; s < gaps.size(); ++s) {
      if (gaps[s] < bound && !std::ranges::binary_search(tried, situations_[s]))
        fresh.emplace_back(gaps[s], situations_[s]);
    }
    work_.spend(10.0 * double(gaps.size()));
    const std::size_t count = std::min(fresh.size(), std::max<std::size_t>(8, tried.size()));
    std::ranges::partial_sort(fresh, fresh.begin() + count);
    for (std::size_t i = 0; i < count; ++i) tried.push_back(fresh[i].second);
    std::ranges::sort(tried);
    return count > 0;
  }

  const PayoffTable& table_;
  std::size_t player_, stride_;
  double tie_;
  Work& work_;
  std::vector<Situations> beliefs_;  ///< By action
  std::vector<std::size_t> actions_;
  Situations situations_;
  std::vector<double> best_;  ///< The best payoff in each situation
};

}  // namespace

std::vector<std::size_t> profiles_of(const PayoffTable& table, const ActionSets& actions) {
  std::vector<std::size_t> profiles{0};
  for (std::size_t player = 0; player < actions.size(); ++player) {
    for (const std::size_t earlier : std::exchange(profiles, {})) {
      for (const std::size_t action : actions[player]) {
        profiles.push_back(earlier * table.actions[player].size() + action);
      }
    }
  }
  return profiles;
}

Dominance iterated_dominance(const PayoffTable& table, Work work) {
  Dominance result;
  std::vector<PlayerDominance> players;
  for (std::size_t player = 0; player < table.actions.size(); ++player) {
    auto& actions = result.undominated.emplace_back(table.actions[player].size());
    std::iota(actions.begin(), actions.end(), 0);
    players.emplace_back(table, player, work);
  }
  for (std::size_t step = 1; work.left() >= 0; ++step) {
    const std::size_t before = result.eliminated.size();
    result.complete = true;
    for (PlayerDominance& player : players) player.eliminate(step, result);
    const auto fresh = std::span(result.eliminated).subspan(before);
    if (fresh.empty()) break;
    const auto key = [](const Elimination& e) { return std::pair(e.player, e.action); };
    for (std::size_t player = 0; player < players.size(); ++player) {
      std::erase_if(result.undominated[player], [&](std::size_t action) {
        return std::ranges::binary_search(fresh, std::pair(player, action), {}, key);
      });
    }
  }
  result.complete &= work.left() >= 0;
  return result;
}

}  // namespace hedgerow
