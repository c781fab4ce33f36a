#pragma once

#include "framework/lanes/each_lane.hpp"

namespace hedgerow::inline HEDGEROW_ISA {

/// Sums over all the agents of each replicate, such as loads. Each slice has sums of its own, which are added
/// in a fixed order, so threads neither wait for each other nor change the bits.
template <class T>
class Tally {
 public:
  Tally(const Cohort& cohort, int rows)
      : sums_(cohort.slices, rows), slices_(cohort.slices), crowd_(cohort.crowd) {}

  /// The row that a block adds to, with add_over_packs.
  T* row(const Block& block, int index) const { return sums_.rows().row(block.slice, index); }

  /// The total of a row, which then starts again from 0. `at` is a spot of Cohort::whole().
  template <class Real>
  Like<Real, T> take(Spot<Real> at, int index) const {
    Like<Real, T> total = T{};
    for (int slice = 0; slice < slices_; ++slice) {
      const Rows<T> sums = sums_.rows().from_pack(slice).from_row(index);
      if (crowd_) {
        total += sum_lanes(sums.data);
        std::fill_n(sums.data, pack_width, T{});
      } else {
        total += std::exchange(at(sums)[0], T{});
      }
    }
    return total;
  }

 private:
  Buffer<T> sums_;
  int slices_;
  bool crowd_;
};

/// Stores what a replicate's agents share, so that each of their lanes finds it. `at` is a spot of
/// Cohort::whole(), and `rows` is shared by all packs.
template <class Real, class T>
void publish(const Cohort& cohort, Spot<Real> at, Rows<T> rows, int index, const Like<Real, T>& value) {
  if constexpr (Scalar<Real>) {
    if (cohort.crowd) {
      for (int lane = 0; lane < pack_width; lane += Traits<Wide>::width)
        Column<Wide, T>(rows.data + lane)[index] = value;
      return;
    }
  }
  at(rows)[index] = value;
}

}  // namespace hedgerow::inline HEDGEROW_ISA
