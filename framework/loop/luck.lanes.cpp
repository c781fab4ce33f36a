#include "framework/loop/luck.hpp"

#include "framework/lanes/each_lane.hpp"

namespace hedgerow {

template <>
void Luck::draw<compiled_isa>() const {
  Block seats = cohort_.whole();
  seats.seat = 0;
  seats.packs = static_cast<int>(seats_);
  for (std::int64_t round = 0; round < rounds_; ++round) {
    each_lane(seats, [=, out = uniforms_.rows().from_pack(round * seats_)](auto at) {
      at(out)[0] = at.draws(round, Purpose::action).uniform();
    });
  }
}

}  // namespace hedgerow
