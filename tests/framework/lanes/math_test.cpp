#include "framework/lanes/math.hpp"

#include <doctest/doctest.h>

#include <random>

#include "framework/lanes/random.hpp"

#if __has_include(<Random123/philox.h>)
#include <Random123/philox.h>
#endif

namespace hedgerow::test {

TEST_CASE("exp, log and pow agree with the C library") {
  double worst_exp = 0, worst_log = 0, worst_pow = 0;
  for (int i = -7070; i < 7080; ++i) {
    const double x = i / 10.0 + 0.0123, y = std::exp(x / 100);
    worst_exp = max(worst_exp, abs(exp(x) / std::exp(x) - 1));
    worst_log = max(worst_log, abs(log(y) / std::log(y) - 1));
    for (const double power : {-3.0, -0.5, 0.37, 4.0}) {
      worst_pow = max(worst_pow, abs(pow(y, power) / std::pow(y, power) - 1));
    }
  }
  CHECK(worst_exp < 5e-16);
  CHECK(worst_log < 7e-16);
  CHECK(worst_pow < 2e-15);
}

TEST_CASE("exp, log and pow at their edges") {
  CHECK(exp(0.0) == 1);
  CHECK(exp(-1e300) == 0);
  CHECK(exp(-infinity) == 0);
  CHECK(exp(1e3) == infinity);
  CHECK(std::isnan(exp(log(-1.0))));
  CHECK(log(1.0) == 0);
  CHECK(log(0.0) == -infinity);
  CHECK(log(infinity) == infinity);
  CHECK(log(1e-320) == doctest::Approx(std::log(1e-320)).epsilon(1e-15));
  CHECK(pow(0.0, 0) == 1);
  CHECK(pow(0.0, 1.7) == 0);
  CHECK(pow(-2.0, 3) == -8);
}

TEST_CASE("philox gives Random123's published answer") {
  const auto ours = philox<std::uint64_t>({0, 0, 0, 0}, 0);
  const std::array<std::uint32_t, 4> theirs{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8};
  for (int i = 0; i < 4; ++i) CHECK(static_cast<std::uint32_t>(ours[i]) == theirs[i]);
}

#if __has_include(<Random123/philox.h>)
TEST_CASE("philox agrees with Random123") {
  std::mt19937 source(1);  // NOLINT(bugprone-random-generator-seed)
  const auto word = [&] { return static_cast<std::uint32_t>(source()); };
  for (int trial = 0; trial < 100; ++trial) {
    const philox4x32_ctr_t counter{{word(), word(), word(), word()}};
    const philox4x32_key_t key{{word(), word()}};
    const auto ours = philox<std::uint64_t>({counter[0], counter[1], counter[2], counter[3]},
                                            key[0] | std::uint64_t{key[1]} << 32);
    for (int i = 0; i < 4; ++i) CHECK(static_cast<std::uint32_t>(ours[i]) == philox4x32(counter, key)[i]);
  }
}
#endif

TEST_CASE("normal draws are Box-Muller's, and reach past 6.5 standard deviations") {
  CHECK(Draws<double>::normal_pair(0, 0)[0] == doctest::Approx(std::sqrt(64 * std::log(2.0))));
  for (std::uint32_t i = 1; i < 1000; ++i) {
    const std::uint32_t first = i * 4294967, second = i * 2654435761;
    const double radius = std::sqrt(-2 * std::log(first * 0x1p-32));
    const double angle = static_cast<std::int32_t>(second) * 0x1p-32 * std::numbers::pi;
    const auto [x, y] = Draws<double>::normal_pair(first, second);
    CHECK(abs(x - radius * std::cos(angle) * (second % 2 == 0 ? 1 : -1)) < 3e-6);
    CHECK(abs(y - radius * std::sin(angle)) < 3e-6);
  }
}

}  // namespace hedgerow::test
