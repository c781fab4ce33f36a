#pragma once

#include "framework/contracts/block.hpp"

namespace hedgerow {

/// The uniform numbers from which an ensemble draws its first rounds' actions. They do not depend on who
/// plays, so runs of the same replicates can work them out once.
class Luck {
 public:
  /// Keeps what it has if it was last prepared for the same.
  void prepare(const Cohort& cohort, std::int64_t seats, std::int64_t rounds);

  /// Null for a round that it does not have.
  Rows<const double> of(const Block& block, std::int64_t round) const {
    return round < rounds_ ? uniforms_.rows().from_pack(round * seats_ + block.seat) : Rows<double>{};
  }

 private:
  template <Isa>
  void draw() const;

  Cohort cohort_;
  std::int64_t seats_ = 0, rounds_ = 0;
  Buffer<double> uniforms_;  ///< A pack for each round and seat.
};

}  // namespace hedgerow
