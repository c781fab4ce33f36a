#pragma once

#include "framework/contracts/block.hpp"
#include "framework/feedback/noise.hpp"

namespace hedgerow::inline HEDGEROW_ISA {

/// Independent draws of mean 0 and variance 1, `rows` of them for each lane and round.
///
/// The generator gives four at a time, so a stream is laid over four rounds, and none is wasted where those
/// can be kept: when the same block comes every round. For a block with few live lanes, the lanes run across
/// rounds instead. The values are the same in each case.
class StandardDraws {
 public:
  /// Blocks have at most `packs` packs.
  StandardDraws(const Noise& noise, int packs, Purpose purpose);

  static constexpr std::int64_t own_seat = -1;

  /// Each lane's own draws, or those of `seat` in its replicate. They last until the next call.
  Rows<const double> operator()(const Block& block, std::int64_t round, int rows,
                                std::int64_t seat = own_seat);

 private:
  static constexpr int span = 4, few_lanes = 8;

  struct Stream {
    std::int64_t number;  ///< The round, over `span`.
    std::int64_t seat;
    bool along_lanes = false;  ///< Each lane takes the next number.
  };
  /// Writes draws `first` to `last` - 1 of a stream to those rows of `out`, and maybe a neighbour of each
  /// end.
  void fill(const Block& block, const Stream& stream, int first, int last, Rows<double> out) const;
  Rows<const double> across_rounds(const Block& block, std::int64_t round, int rows);

  Noise::Distribution distribution_;
  double dof_;
  Purpose purpose_;
  Buffer<std::uint32_t> words_;
  Buffer<double> draws_, ahead_;
  int last_block_ = -1;
  std::int64_t kept_ = -1, kept_ahead_ = -1;  ///< The first stream that each buffer holds whole.
};

}  // namespace hedgerow::inline HEDGEROW_ISA
