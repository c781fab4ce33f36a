#include "framework/lanes/rows.hpp"

#include <sys/mman.h>

#include <new>

namespace hedgerow {

Zeros allocate_zeros(std::size_t bytes) {
  const bool large = bytes >= std::size_t{4} << 20;
  const std::size_t alignment = large ? std::size_t{2} << 20 : 64;
  std::size_t room = bytes + alignment;
  // calloc leaves a large array untouched, so each page is first written by the thread that uses it.
  Zeros zeros{{std::calloc(room, 1), &std::free}};
  if (!zeros.owner) throw std::bad_alloc();
  zeros.start = zeros.owner.get();
  std::align(alignment, bytes, zeros.start, room);
#ifdef MADV_HUGEPAGE
  if (large) madvise(zeros.start, bytes, MADV_HUGEPAGE);
#endif
  return zeros;
}

}  // namespace hedgerow
