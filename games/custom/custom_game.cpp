#include "games/custom/custom_game.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "framework/loop/tabulate.hpp"
#include "games/custom/batch_game.hpp"
#include "games/matrix/matrix_game.hpp"

namespace hedgerow {
namespace {

constexpr std::int64_t max_seats = 1'000'000, max_table_seats = 20, max_batch_actions = 1 << 20;

/// A custom game that is asked for each payoff as it is needed.
class AskedGame : public Game {
 public:
  AskedGame(std::shared_ptr<const CustomGame> custom, std::string place)
      : custom_(std::move(custom)), place_(std::move(place)) {
    roles = custom_->roles;
    for (Role& role : roles) {
      if (role.scale == 0) role.scale = role.high - role.low;
      seats += role.count;
    }
    reads_actions = true;
    usual_feedback = Feedback::sampled;
    approximation = "this game is too large for expected payoffs";
  }

  std::unique_ptr<Match> open(const Cohort& cohort, const Wants& wants) const override;

  /// Null unless the game takes many profiles at once.
  const BatchGame* batched() const { return dynamic_cast<const BatchGame*>(custom_.get()); }

  double payoff(const Role& role, int seat, std::span<const int> actions) const {
    return checked(custom_->payoff(seat, actions), role, seat, actions);
  }

  double checked(double paid, const Role& role, int seat, std::span<const int> actions) const {
    const bool bounded = role.low < role.high;
    const double low = bounded ? role.low : -max_magnitude, high = bounded ? role.high : max_magnitude;
    const double rounding = 1e-9 * max(abs(low), abs(high));
    if (paid >= low - rounding && paid <= high + rounding) return paid;
    throw InputError("{}: it pays seat {} {} for the actions [{:.200}]; payoffs must lie from {} to {}",
                     place_, seat, paid, fmt::to_string(fmt::join(actions, ", ")), low, high);
  }

  std::int64_t seats = 0;

 private:
  std::shared_ptr<const CustomGame> custom_;
  std::string place_;
};

class AskedMatch : public Match {
 public:
  AskedMatch(const AskedGame& game, int replicates)
      : game_(game), next_(replicates, std::vector<int>(game.seats)), settled_(next_) {}

  void collect(const Block& block, const Play& play) override {
    for (int pack = 0; pack < block.packs; ++pack) {
      for (int lane = 0; lane < std::ssize(next_); ++lane)
        next_[lane][block.seat + pack] = play.action.row(pack)[lane];
    }
  }

  void settle(std::int64_t) override { std::swap(next_, settled_); }
  bool keep(Archive& archive) override { return archive(settled_); }

  Rows<const double> pay(const Block& block, const Play&, Feedback kind, Rows<double> out) override {
    if (game_.batched() != nullptr) {
      for (int pack = 0; pack < block.packs; ++pack) pay_at_once(block, pack, kind, out);
      return out;
    }
    const Role& role = game_.roles[block.role];
    for (int lane = 0; lane < std::ssize(settled_); ++lane) {
      std::vector<int> actions = settled_[lane];
      for (int pack = 0; pack < block.packs; ++pack) {
        const int seat = static_cast<int>(block.seat) + pack;
        if (kind == Feedback::bandit) {
          out.row(pack)[lane] = game_.payoff(role, seat, actions);
          continue;
        }
        for (int a = 0; a < block.actions; ++a) {
          actions[seat] = a;
          out.row(pack, a)[lane] = game_.payoff(role, seat, actions);
        }
        actions[seat] = settled_[lane][seat];
      }
    }
    return out;
  }

 private:
  /// Asks about all of one seat's replicates in one call, and about all its actions too where that is small.
  void pay_at_once(const Block& block, int pack, Feedback kind, Rows<double> out) const {
    const int seat = static_cast<int>(block.seat) + pack, rows = kind == Feedback::bandit ? 1 : block.actions;
    const auto lanes = std::ssize(settled_);
    const auto step = static_cast<int>(std::max<std::int64_t>(1, max_batch_actions / (lanes * game_.seats)));
    for (int first = 0; first < rows; first += step) {
      std::vector<double> paid(std::min(step, rows - first) * lanes);
      std::vector<int> profiles;
      profiles.reserve(paid.size() * game_.seats);
      for (int i = 0; i < std::ssize(paid); ++i) {
        profiles.insert(profiles.end(), settled_[i % lanes].begin(), settled_[i % lanes].end());
        if (kind != Feedback::bandit) profiles[i * game_.seats + seat] = first + static_cast<int>(i / lanes);
      }
      game_.batched()->payoffs(seat, profiles, paid);
      for (int i = 0; i < std::ssize(paid); ++i) {
        out.row(pack, first + i / lanes)[i % lanes] =
            game_.checked(paid[i], game_.roles[block.role], seat,
                          std::span(profiles).subspan(i * game_.seats, game_.seats));
      }
    }
  }

  const AskedGame& game_;
  std::vector<std::vector<int>> next_, settled_;  ///< Actions, by replicate and seat.
};

std::unique_ptr<Match> AskedGame::open(const Cohort& cohort, const Wants& wants) const {
  if (wants.strategies) {
    throw InputError(
        "{}: {}, as it has more than {} payoffs; use 'sampled' feedback and no Nash gap, or fewer players",
        place_, approximation, max_custom_table);
  }
  return std::make_unique<AskedMatch>(*this, cohort.replicates);
}

}  // namespace

std::shared_ptr<const Game> derive_game(std::shared_ptr<const CustomGame> custom, const Node& keys) {
  if (custom->roles.empty()) keys.fail("it has no players; set `roles` in the game's constructor");
  double seats = 0, profiles = 1;
  for (const Role& role : custom->roles) {
    if (role.count < 1 || role.actions.empty())
      keys.fail("the role '{}' needs a seat and an action", role.name);
    seats += static_cast<double>(role.count);
    profiles *= std::pow(static_cast<double>(role.actions.size()), static_cast<double>(role.count));
  }
  if (seats > max_seats) keys.fail("it has more than the limit of {} seats; use fewer players", max_seats);

  const auto asked = std::make_shared<AskedGame>(std::move(custom), keys.path());
  if (seats <= max_table_seats && seats * profiles <= max_custom_table)
    return std::make_shared<MatrixGame>(tabulate(*asked, Isa::scalar), keys);
  for (const Role& role : asked->roles) {
    if (!(role.low < role.high) || !std::isfinite(role.high - role.low))
      keys.fail("it is too large to find its range of payoffs; set `low` and `high` of the role '{}'",
                role.name);
  }
  return asked;
}

}  // namespace hedgerow
