#include <random>

#include "tests/support/runs.hpp"

namespace hedgerow::test {
namespace {

const Matrix biased{{0, -0.5, 1}, {0.5, 0, -0.1}, {-1, 0.1, 0}};
const std::vector<double> thirds(3, 1.0 / 3);

TEST_CASE("alpha-rank is right at any alpha") {
  CHECK(distance(alpha_rank(biased, 0.1, 50), {0.212955528, 0.677147168, 0.109897304}) < 1e-9);
  for (const double alpha : {0.0, 1e-20, 100.0, 1e6, 1e100})
    CHECK(distance(alpha_rank(biased, alpha, 50), thirds) < 1e-8);
  CHECK(distance(alpha_rank({{3, 0}, {5, 1}}, 1e100, 50), {0, 1}) < 1e-15);
}

TEST_CASE("the Moran process has the known chances of fixation") {
  // With constant fitness r, one mutant takes over with the chance (1 - 1/r) / (1 - 1/r^m).
  const Moran constant = moran({{1, 1}, {0, 0}}, std::log(2.0), 10);
  CHECK(constant.fixation[0][1] == doctest::Approx(512.0 / 1023).epsilon(1e-12));
  CHECK(constant.fixation[1][1] == doctest::Approx(0.1).epsilon(1e-12));
  CHECK(distance(constant.shares, {512.0 / 513, 1.0 / 513}) < 1e-12);
  // Among three, a lone defector earns 5 against 1.5, and two earn 3 against 0.
  CHECK(moran({{3, 0}, {5, 1}}, 1, 3).fixation[1][0] ==
        doctest::Approx(1 / (1 + std::exp(-3.5) + std::exp(-6.5))).epsilon(1e-12));
  // Strong selection picks the risk-dominant convention, though neither can ever be invaded.
  CHECK(distance(moran({{4, 0}, {3, 3}}, 1e9, 50).shares, {0, 1}) < 1e-15);
}

TEST_CASE("the replicator follows the logistic curve, and finds a mixed equilibrium") {
  CHECK(replicator({{7, 7}, {2, 2}}, 3).shares.back()[0] ==
        doctest::Approx(1 / (1 + std::exp(-3))).epsilon(1e-4));
  CHECK(distance(replicator({{0, 2}, {1, 0}}, 1000).shares.back(), {2.0 / 3, 1.0 / 3}) < 1e-9);
  CHECK(distance(replicator(biased, 20000).average, {0.0625, 0.625, 0.3125}) < 2e-3);
}

TEST_CASE("Nash averaging takes the equilibrium of greatest entropy") {
  CHECK(distance(nash_average(biased).value().weights, {0.0625, 0.625, 0.3125}) < 1e-9);
  CHECK(distance(nash_average(zero_matrix(3)).value().weights, thirds) < 1e-9);
  // Scissors entered twice.
  const Matrix twice{{0, -1, 1, 1}, {1, 0, -1, -1}, {-1, 1, 0, 0}, {-1, 1, 0, 0}};
  CHECK(distance(nash_average(twice).value().weights, {1.0 / 3, 1.0 / 3, 1.0 / 6, 1.0 / 6}) < 1e-9);
  // The first two tie, and the third beats any mix of them with less than 3/4 on the first.
  CHECK(distance(nash_average({{0, 0, 1}, {0, 0, 0}, {0, 3, 0}}).value().weights, {0.75, 0.25, 0}) < 1e-9);
  CHECK(distance(nash_average({{3, 0}, {5, 1}}).value().ratings, {-5, 0}) < 1e-9);
}

TEST_CASE("Nash averaging gives an equilibrium of degenerate games at any scale") {
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const int n = 1 + trial % 25;
    const double scale = std::pow(1e9, trial % 3 - 1);
    Matrix payoffs = zero_matrix(n);
    for (auto& row : payoffs)
      std::ranges::generate(
          row, [&] { return random() % 8 == 0 ? scale * static_cast<double>(random() % 3) : 0; });
    const NashAverage nash = nash_average(payoffs).value();
    CHECK(std::accumulate(nash.weights.begin(), nash.weights.end(), 0.0) == doctest::Approx(1).epsilon(1e-9));
    for (int i = 0; i < n; ++i) {
      double lead = 0;
      for (int j = 0; j < n; ++j) lead += (payoffs[i][j] - payoffs[j][i]) * nash.weights[j];
      CHECK((nash.weights[i] >= 0 && lead < 1e-8 * scale && abs(lead - nash.ratings[i]) < 1e-8 * scale));
    }
  }
}

}  // namespace
}  // namespace hedgerow::test
