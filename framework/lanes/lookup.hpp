#pragma once

#include <span>
#include <vector>

#include "framework/lanes/lanes.hpp"

namespace hedgerow {

/// The most that `look_up` can hold in registers on any instruction set.
inline constexpr std::size_t small_table_bytes = 256;

/// A table with zeros added up to a whole number of the widest registers.
template <class T>
std::vector<T> padded(std::vector<T> table) {
  constexpr std::size_t width = 64 / sizeof(T);
  table.resize((table.size() + width - 1) / width * width);
  return table;
}

template <Scalar T>
T look_up(std::span<const T> table, std::int32_t index) {
  return table[index];
}

#ifdef HEDGEROW_SIMD
/// `gather`, but several times quicker for a padded table that fits a few registers.
template <class T>
Lanes<T> look_up(std::span<const T> table, const Lanes<std::int32_t>& index) {
  using Index = hwy::MakeSigned<T>;
  constexpr int width = per_register<T>;
  const auto size = static_cast<Index>(table.size());
  if (size > 4 * width || size % width != 0) return gather(table.data(), index);
  const Lanes<Index> whole = convert<Index>(index), within = whole & Index{width - 1};
  const auto from = [&](Index first) {
    const auto entries = hn::LoadU(Tag<T>{}, table.data() + first);
    return by_register<Lanes<T>>(
        [&](int i) { return hn::TableLookupLanes(entries, hn::IndicesFromVec(Tag<T>{}, within.part[i])); });
  };
  Lanes<T> found = from(0);
  for (Index first = width; first < size; first += width) found = select(whole < first, found, from(first));
  return found;
}
#endif

}  // namespace hedgerow
