#include "games/congestion/congestion_match.hpp"
#include "games/minority/minority_game.hpp"

namespace hedgerow {
namespace {

class MinorityMatch final : public CongestionMatch {
 public:
  MinorityMatch(const MinorityGame& game, const Cohort& cohort, const Wants& wants)
      : CongestionMatch(game, cohort, wants), game_(game), histories_(1, 2) {
    each_lane(cohort.whole(), [&](auto at) {
      publish(cohort, at, histories_.rows(), 0, at.draws(0, Purpose::start).below(game.signals));
    });
  }

  [[gnu::flatten]] void settle(std::int64_t round) override {
    CongestionMatch::settle(round);
    if (!wants_.actions || game_.signals == 1) return;
    each_lane(cohort_.whole(), [=, this]<class Real>(Spot<Real> at) {
      const Real lean = any(excess(at) == 0.0) ? with_coins(at, round) : excess(at);
      const Int<Real> history = at(histories_.rows())[round & 1];
      const Int<Real> winner = convert<std::int32_t>(select(lean < 0.0, 1.0, 0.0));
      publish(cohort_, at, histories_.rows(), static_cast<int>(~round & 1),
              (history + history + winner) & (game_.signals - 1));
    });
  }

  Context context(const Block&, std::int64_t round) const override {
    return {.signal = histories_.shared().from_row(game_.signals > 1 ? round & 1 : 0)};
  }

  [[gnu::flatten]] void measure(int index, Rows<double> out) const override {
    if (index == 0) return CongestionMatch::measure(index, out);
    each_lane(cohort_.whole(), [=, this](auto at) {
      at(out)[0] = index == 1 ? excess(at) * excess(at) / static_cast<double>(game_.users)
                              : convert<double>(at(loads())[0]);
    });
  }

  bool keep(Archive& archive) override { return CongestionMatch::keep(archive) && archive(histories_); }

 private:
  /// The sum of the actions, less what that is at capacity.
  template <class Real>
  Real excess(Spot<Real> at) const {
    return 2.0 * (convert<double>(at(loads())[0]) - game_.capacity);
  }

  /// The excess, or a random sign where that is 0.
  template <class Real>
  [[gnu::flatten, gnu::noinline]] Real with_coins(Spot<Real> at, std::int64_t round) const {
    return select(excess(at) == 0.0, at.draws(round, Purpose::game).uniform() - 0.5, excess(at));
  }

  const MinorityGame& game_;
  /// Of even rounds and of odd ones. A bit is 1 where +1 won; the latest is lowest.
  Buffer<std::int32_t> histories_;
};

}  // namespace

template <>
std::unique_ptr<Match> open_minority_match<compiled_isa>(const MinorityGame& game, const Cohort& cohort,
                                                         const Wants& wants) {
  return std::make_unique<MinorityMatch>(game, cohort, wants);
}

}  // namespace hedgerow
