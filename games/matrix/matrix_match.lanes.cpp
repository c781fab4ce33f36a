#include "framework/feedback/shocked_match.hpp"
#include "framework/lanes/lookup.hpp"
#include "framework/loop/drawing.hpp"
#include "games/matrix/matrix_game.hpp"

namespace hedgerow {
namespace {

/// Everyone's move in one round: a pack for each player.
struct Moves {
  Buffer<double> strategies;
  Buffer<std::int32_t> actions;
};

/// One player's payoffs against the last of the others, for a fixed profile of the rest.
struct Slab {
  const double* payoffs;
  int rows, columns;
  std::ptrdiff_t row_step, column_step;
};

/// Passes `put` each row and its entry of slab x, for `count` rows at once: they share the loads of x, and
/// their sums do not wait for each other.
template <int count, class Real>
void multiply_rows(const Slab& slab, int first, Column<Real> x, auto put) {
  [&]<int... i>(std::integer_sequence<int, i...>) {
    const double* entry = slab.payoffs + first * slab.row_step;
    std::array<Real, count> sums{entry[i * slab.row_step] * x[0]...};
    for (int b = 1; b < slab.columns; ++b) {
      entry += slab.column_step;
      const Real share = x[b];
      ((sums[i] = fma(Real(entry[i * slab.row_step]), share, sums[i])), ...);
    }
    (put(first + i, sums[i]), ...);
  }(std::make_integer_sequence<int, count>{});
}

template <class Real>
void multiply(const Slab& slab, Column<Real> x, auto put) {
  constexpr int together = Scalar<Real> ? 8 : compiled_isa == Isa::avx512 ? 4 : 2;
  int a = 0;
  for (; a + together <= slab.rows; a += together) multiply_rows<together>(slab, a, x, put);
  if (together > 3 && a + 3 == slab.rows) return multiply_rows<3>(slab, a, x, put);
  for (; a + 2 <= slab.rows; a += 2) multiply_rows<2>(slab, a, x, put);
  if (a < slab.rows) multiply_rows<1>(slab, a, x, put);
}

class MatrixMatch final : public Match {
 public:
  MatrixMatch(const MatrixGame& game, const Cohort& cohort, const Wants& wants)
      : game_(game),
        cohort_(cohort),
        wants_(wants),
        players_(static_cast<int>(game.payoffs.players.size())),
        profile_(1, 1) {
    for (int player = 0; player < players_; ++player) {
      sizes_.push_back(static_cast<int>(game.payoffs.actions[player].size()));
      strides_.push_back(static_cast<int>(game.payoffs.stride(player)));
      const std::vector<double>& own = game.payoffs.payoffs[player];
      if (own.size() * sizeof(double) <= small_table_bytes) small_tables_.push_back(padded(own));
    }
    for (Moves* moves : {&settled_, &next_}) {
      *moves = {Buffer<double>(players_, wants.strategies ? std::ranges::max(sizes_) : 0),
                Buffer<std::int32_t>(players_, 1)};
    }
  }

  [[gnu::flatten]] void collect(const Block& block, const Play& play) override {
    const auto strategy = next_.strategies.rows().from_pack(block.seat);
    const auto action = next_.actions.rows().from_pack(block.seat);
    each_lane(block, [=, wants = wants_](auto at) {
      for (int a = 0; wants.strategies && a < at.block.actions; ++a) at(strategy)[a] = at(play.strategy)[a];
      if (wants.actions) at(action)[0] = at(play.action)[0];
    });
  }

  [[gnu::flatten]] void settle(std::int64_t round) override {
    std::swap(settled_, next_);
    if (single_population() && wants_.actions) {
      draw_actions(cohort_.whole(sizes_[0]), round, Purpose::game, strategy_of(1),
                   settled_.actions.rows().from_pack(1));
    }
    if (!wants_.actions) return;
    each_lane(cohort_.whole(), [this]<class Real>(Spot<Real> at) {
      Int<Real> profile = 0;
      for (int player = 0; player < players_; ++player)
        profile += at(settled_.actions.rows().from_pack(player))[0] * strides_[player];
      at(profile_.rows())[0] = profile;
    });
  }

  [[gnu::flatten]] Rows<const double> pay(const Block& block, const Play& play, Feedback kind,
                                          Rows<double> out) override {
    const std::span<const double> payoffs =
        (small_tables_.empty() ? game_.payoffs.payoffs : small_tables_)[block.seat];
    const Rows<std::int32_t> profile = profile_.rows();
    if (kind == Feedback::expected && players_ == 2) {
      pay_against_one(block, out);
    } else if (kind == Feedback::expected) {
      pay_against_all(block, out);
    } else if (kind == Feedback::bandit) {
      each_lane(block, [=](auto at) { at(out)[0] = look_up(payoffs, at(profile)[0]); });
    } else {
      each_lane(block, [=, stride = strides_[block.seat]](auto at) {
        const auto others = at(profile)[0] - at(play.action)[0] * stride;
        for (int a = 0; a < at.block.actions; ++a) at(out)[a] = look_up(payoffs, others + a * stride);
      });
    }
    return out;
  }

  void measure(int, Rows<double> out) const override {
    each_lane(cohort_.whole(),
              [&](auto at) { at(out)[0] = gather(game_.potential.data(), at(profile_.rows())[0]); });
  }

  bool keep(Archive& archive) override { return archive(settled_.strategies, settled_.actions, profile_); }

 private:
  bool single_population() const { return std::ssize(game_.roles) < players_; }
  Rows<double> strategy_of(int player) const {
    return settled_.strategies.rows().from_pack(single_population() ? 0 : player);
  }

  [[gnu::flatten, gnu::noinline]] void pay_against_one(const Block& block, Rows<double> out) const {
    const int own = static_cast<int>(block.seat), other = 1 - own;
    const Slab slab{game_.payoffs.payoffs[own].data(), block.actions, sizes_[other], strides_[own],
                    strides_[other]};
    each_lane(block, [=, x = strategy_of(other)](auto at) {
      multiply(slab, at(x), [&](int a, const auto& sum) { at(out)[a] = sum; });
    });
  }

  [[gnu::flatten, gnu::noinline]] void pay_against_all(const Block& block, Rows<double> out) const {
    const int own = static_cast<int>(block.seat), last = own == players_ - 1 ? own - 1 : players_ - 1;
    const double* payoffs = game_.payoffs.payoffs[own].data();
    each_lane(block, [=, this]<class Real>(Spot<Real> at) {
      for (int a = 0; a < at.block.actions; ++a) at(out)[a] = last < 0 ? payoffs[a] : 0.0;
      if (last < 0) return;
      Slab slab{payoffs, at.block.actions, sizes_[last], strides_[own], strides_[last]};
      const Column<Real> x = at(strategy_of(last));
      // An odometer over the profiles of the players before `last`.
      std::array<int, 64> digits;
      for (int player = 0; player < last; ++player) digits[player] = 0;
      for (bool more = true; more;) {
        Real weight = 1.0;
        for (int player = 0; player < last; ++player) {
          if (player != own) weight *= at(strategy_of(player))[digits[player]];
        }
        multiply(slab, x, [&](int a, const Real& sum) { at(out)[a] = fma(weight, sum, at(out)[a]); });
        more = false;
        for (int player = last - 1; player >= 0 && !more; --player) {
          if (player == own) continue;
          more = ++digits[player] < sizes_[player];
          slab.payoffs += strides_[player] * (more ? 1 : 1 - std::exchange(digits[player], 0));
        }
      }
    });
  }

  const MatrixGame& game_;
  Cohort cohort_;
  Wants wants_;
  int players_;
  std::vector<int> sizes_, strides_;
  std::vector<std::vector<double>> small_tables_;  ///< By player. Empty for a large game.
  Moves settled_, next_;
  Buffer<std::int32_t> profile_;  ///< The number of the settled round's profile.
};

}  // namespace

template <>
std::unique_ptr<Match> open_matrix_match<compiled_isa>(const MatrixGame& game, const Cohort& cohort,
                                                       const Wants& wants) {
  return with_shocks(std::make_unique<MatrixMatch>(game, cohort, wants), game.shocks, wants);
}

}  // namespace hedgerow
