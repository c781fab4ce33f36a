#include "framework/loop/luck.hpp"

#include <algorithm>

namespace hedgerow {

void Luck::prepare(const Cohort& cohort, std::int64_t seats, std::int64_t rounds) {
  constexpr std::int64_t packs_in_cache = 2048;
  rounds = cohort.crowd ? 0 : std::min(rounds, packs_in_cache / seats);
  const bool same = cohort.seed == cohort_.seed && cohort.first_replicate == cohort_.first_replicate &&
                    cohort.replicates == cohort_.replicates;
  if (same && seats == seats_ && rounds == rounds_) return;
  uniforms_ = Buffer<double>(rounds * seats, 1);
  cohort_ = cohort;
  seats_ = seats;
  rounds_ = rounds;
  dispatch(cohort.isa, [&]<Isa isa>() { draw<isa>(); });
}

}  // namespace hedgerow
