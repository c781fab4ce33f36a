#include "framework/feedback/noise_source.hpp"

#include "framework/lanes/each_lane.hpp"

namespace hedgerow::inline HEDGEROW_ISA {
namespace {

/// Draws of mean 0 and variance 1 from two random words. Student's t gives one; the others give two.
template <class Real, class Bits>
std::array<Real, 2> standard_pair(Noise::Distribution distribution, const Bits& first, const Bits& second) {
  if (distribution == Noise::Distribution::gaussian) return Draws<Real>::normal_pair(first, second);
  const auto uniform = [](const Bits& bits) {
    return (convert<double>(reinterpret<std::int32_t>(bits)) + 0.5) * (std::numbers::sqrt3 * 0x1p-31);
  };
  return {uniform(first), uniform(second)};
}

/// Bailey's polar method (1994), scaled to variance 1.
template <class Bits>
auto student(double dof, const Bits& first, const Bits& second) {
  const auto growth = bounded_exp(bounded_log(convert<double>(fraction(first))) * (-2 / dof));
  return sqrt(max((dof - 2) * (growth - 1.0), 0.0)) * convert<double>(direction(second)[0]);
}

template <class Real>
Real state_scale(Noise::Scale scale, Spot<Real> at, int a, const Play& play, const Real& payoff) {
  switch (scale) {
    case Noise::Scale::unplayed:
      return convert<double>(select(at(play.action)[0] == a, 0, 1));
    case Noise::Scale::share:
      return at(play.strategy)[a];
    case Noise::Scale::sqrt_share:
      return sqrt(at(play.strategy)[a]);
    case Noise::Scale::other_share:
      return 1.0 - at(play.strategy)[a];
    case Noise::Scale::payoff:
      return abs(payoff);
    default:
      return 1.0;
  }
}

}  // namespace

/// out[a] = base[a] + weight * (standard draw), for `rows` rows.
struct NoiseSource::Layer {
  int rows;
  Rows<const double> base;
  Rows<double> out;
  const double* weights;
  bool one_weight = true;
  std::optional<std::uint32_t> seat{};  ///< Whose draws to use, if not each lane's own.
};

NoiseSource::NoiseSource(const Noise& noise, int packs, Purpose purpose)
    : noise_(noise),
      purpose_(purpose),
      alike_(std::ranges::count(noise.sd, noise.largest_sd()) == std::ssize(noise.sd)),
      out_(packs, noise.sd.size()),
      draws_(packs, noise.sd.size()),
      mixed_(packs, noise.mixing.empty() ? 0 : noise.sd.size()),
      zeros_(1, noise.sd.size()) {}

[[gnu::flatten, gnu::noinline]] void NoiseSource::add_draws(const Block& block, std::int64_t round,
                                                            const Layer& layer) const {
  each_lane(block, [=, &layer, distribution = noise_.distribution, dof = noise_.dof,
                    purpose = purpose_]<class Real>(Spot<Real> at) {
    Draws<Real> draws = layer.seat ? at.draws_of(*layer.seat, round, purpose) : at.draws(round, purpose);
    int a = 0;
    const auto put = [&](const Real& z) {
      if (a < layer.rows)
        at(layer.out)[a] = fma(z, Real(layer.weights[layer.one_weight ? 0 : a]), at(layer.base)[a]);
      ++a;
    };
    const auto use = [&](const auto& first, const auto& second) {
      if (distribution == Noise::Distribution::student_t) return put(student(dof, first, second));
      const auto [x, y] = standard_pair<Real>(distribution, first, second);
      put(x);
      put(y);
    };
    while (a < layer.rows) {
      const auto words = draws.bits();
      use(words[0], words[1]);
      if (a < layer.rows) use(words[2], words[3]);
    }
  });
}

Rows<const double> NoiseSource::correlated_draws(const Block& block, std::int64_t round) {
  const int rows = block.actions;
  const Rows<double> draws = draws_.rows();
  const double correlation = noise_.player_correlation, own = sqrt(1 - correlation);
  add_draws(block, round, {rows, zeros_.shared(), draws, &own});
  if (correlation > 0) {
    const double common = sqrt(correlation);
    add_draws(block, round, {rows, draws, draws, &common, true, everyone});
  } else if (correlation < 0) {
    // Taking away part of the players' mean draw leaves variance 1 and this correlation.
    const auto players = static_cast<double>(noise_.players);
    const double common = (sqrt(max(0.0, 1 + (players - 1) * correlation)) - own) / players;
    for (std::uint32_t seat = 0; seat < noise_.players; ++seat) {
      add_draws(block, round, {rows, draws, draws, &common, true, seat});
    }
  }
  if (!mixed_) return draws;
  each_lane(block, [=, mixed = mixed_.rows(), mixing = noise_.mixing.data()]<class Real>(Spot<Real> at) {
    for (int a = 0; a < rows; ++a) {
      Real sum = 0.0;
      for (int b = 0; b < rows; ++b) sum = fma(Real(mixing[a * rows + b]), at(draws)[b], sum);
      at(mixed)[a] = sum;
    }
  });
  return mixed_.rows();
}

void NoiseSource::scale_by_formula(const Block& block, std::int64_t round, const Play& play,
                                   Rows<const double> payoffs) {
  const Rows<double> draws = mixed_ ? mixed_.rows() : draws_.rows();
  for (int pack = 0; pack < block.packs; ++pack) {
    for (int a = 0; a < block.actions; ++a) {
      for (int lane = 0; lane < block.live(pack); ++lane) {
        const double played = play.action && play.action.row(pack)[lane] == a ? 1 : 0;
        draws.row(pack, a)[lane] *=
            (*noise_.formula)({play.strategy.row(pack, a)[lane], played, payoffs.row(pack, a)[lane],
                               static_cast<double>(a), static_cast<double>(round)});
      }
    }
  }
}

Rows<const double> NoiseSource::add(const Block& block, std::int64_t round, const Play& play,
                                    Rows<const double> payoffs) {
  if (!noise_) return payoffs;
  const Rows<double> out = out_.rows();
  if (!mixed_ && noise_.player_correlation == 0 && noise_.scale == Noise::Scale::constant) {
    add_draws(block, round, {block.actions, payoffs, out, noise_.sd.data(), false});
    return out;
  }
  const Rows<const double> draws = correlated_draws(block, round);
  if (noise_.formula) scale_by_formula(block, round, play, payoffs);
  each_lane(block, [=, scale = noise_.scale, sd = noise_.sd.data()]<class Real>(Spot<Real> at) {
    for (int a = 0; a < at.block.actions; ++a) {
      const Real payoff = at(payoffs)[a];
      at(out)[a] = fma(at(draws)[a], sd[a] * state_scale(scale, at, a, play, payoff), payoff);
    }
  });
  return out;
}

Rows<const double> NoiseSource::add_to_played(const Block& block, std::int64_t round, const Play& play,
                                              Rows<const double> payoff) {
  if (!noise_) return payoff;
  const Rows<double> out = out_.rows();
  if (alike_ && noise_.player_correlation == 0 && noise_.scale == Noise::Scale::constant) {
    add_draws(block, round, {1, payoff, out, noise_.sd.data()});
    return out;
  }
  // The law depends on the action, so draw for all of them and keep the one played.
  each_lane(block, [=](auto at) {
    for (int a = 0; a < at.block.actions; ++a) at(out)[a] = at(payoff)[0];
  });
  return pick_played(block, add(block, round, play, out), play.action, out);
}

}  // namespace hedgerow::inline HEDGEROW_ISA
