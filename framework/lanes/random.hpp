#pragma once

#include <array>
#include <cstdint>

#include "framework/lanes/math.hpp"

namespace hedgerow {

/// What a stream of draws is for. Streams with different purposes are independent.
enum class Purpose : std::uint8_t {
  action,
  noise,
  shock,
  start,
  strategy,
  learn,
  game,
  drop,
  ending,
  lineup
};

/// The seat number of draws that belong to no one agent.
inline constexpr std::uint32_t everyone = 0xFFFFFFFF;

/// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011). Each 32-bit word sits in the low half of a 64-bit
/// lane, where the multiplier wants it; the high halves are to be ignored.
template <class Word>
std::array<Word, 4> philox(const std::array<Word, 4>& counter, std::uint64_t key) {
  Word a = counter[0], b = counter[1], c = counter[2], d = counter[3];
  std::uint64_t low = key, high = key >> 32;
#pragma GCC unroll 10
  for (int round = 0; round < 10; ++round, low += 0x9E3779B9, high += 0xBB67AE85) {
    const Word first = multiply_low(a, 0xD2511F53), second = multiply_low(c, 0xCD9E8D57);
    a = (second >> 32) ^ b ^ low;
    b = second;
    c = (first >> 32) ^ d ^ high;
    d = first;
  }
  return {a, b, c, d};
}

/// A point on the unit circle, uniform if the bits are.
template <class Bits>
std::array<Like<Bits, float>, 2> direction(const Bits& bits) {
  // The high bits give an angle within a right angle of 0, and the lowest flips it to the other half.
  const auto angle = convert<float>(reinterpret<std::int32_t>(bits)) * (std::numbers::pi_v<float> * 0x1p-32F);
  const auto square = angle * angle;
  const auto cosine = series<7>(square, [](int k) { return (k % 2 == 0 ? 1 : -1) / factorial(2 * k); });
  const auto sine = series<6>(square, [](int k) { return (k % 2 == 0 ? 1 : -1) / factorial(2 * k + 1); });
  return {reinterpret<float>(reinterpret<std::uint32_t>(cosine) ^ (bits << 31)), angle * sine};
}

/// Strictly between 0 and 1 but for rounding, and never below 2^-32.
template <class Bits>
Like<Bits, float> fraction(const Bits& bits) {
  return (convert<float>(reinterpret<std::int32_t>(bits >> 1)) + 0.5F) * 0x1p-31F;
}

/// The draws of one agent in one round of one replicate, for one purpose. They depend on nothing else, so
/// the order in which agents are played cannot change them. A stream repeats after 2^24 calls.
template <class Real>
class Draws {
 public:
  using Word = Like<Real, std::uint64_t>;
  using Bits = Like<Real, std::uint32_t>;

  Draws(std::uint64_t seed, const Word& replicate, const Word& seat, std::int64_t round, Purpose purpose)
      : replicate_(replicate),
        seat_(seat),
        round_(static_cast<std::uint64_t>(round)),
        seed_(seed),
        purpose_(purpose) {}

  std::uint64_t seed() const { return seed_; }
  Word replicate() const { return replicate_; }
  Word seat() const { return seat_; }

  /// Moves each lane on to a later round.
  void postpone(const Word& rounds) { round_ += rounds; }
  /// Goes to where the stream is after this many calls.
  void seek(std::uint32_t calls) { calls_ = calls; }

  /// Four words of 32 random bits.
  std::array<Bits, 4> bits() {
    const auto words = next();
    const auto low = [](const Word& word) { return convert<std::uint32_t>(word); };
    return {low(words[0]), low(words[1]), low(words[2]), low(words[3])};
  }

  /// Strictly between 0 and 1, with 52 random bits.
  Real uniform() {
    const auto words = next();
    const Word mantissa = ((words[0] << 32) | (words[1] & 0xFFFFFFFF)) >> 12;
    return reinterpret<double>(mantissa | std::bit_cast<std::uint64_t>(1.0)) - (1 - 0x1p-53);
  }

  /// A whole number from 0 to count - 1.
  Int<Real> below(int count) { return min(convert<std::int32_t>(uniform() * count), count - 1); }

  /// Two standard normal draws from two words: Box-Muller in single precision, out to 6.66 standard
  /// deviations.
  static std::array<Real, 2> normal_pair(const Bits& first, const Bits& second) {
    const auto radius = sqrt(-2.0F * bounded_log(fraction(first)));
    const auto [x, y] = direction(second);
    return {convert<double>(radius * x), convert<double>(radius * y)};
  }

  Real normal() {
    const auto words = bits();
    return normal_pair(words[0], words[1])[0];
  }

 private:
  std::array<Word, 4> next() {
    const std::uint64_t call = static_cast<std::uint64_t>(purpose_) << 24 | (calls_++ & 0xFFFFFF);
    return philox<Word>({replicate_, seat_, round_, call}, seed_);
  }

  Word replicate_, seat_, round_;
  std::uint64_t seed_;
  Purpose purpose_;
  std::uint32_t calls_ = 0;
};

}  // namespace hedgerow
