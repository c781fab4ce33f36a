#include "framework/plan/memory.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "framework/input/error.hpp"

namespace hedgerow {

double memory_limit() {
  static const double limit = [] {
    double bytes = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGE_SIZE));
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
      if (rlimit own{}; getrlimit(resource, &own) == 0)
        bytes = std::min(bytes, static_cast<double>(own.rlim_cur));
    }
    if (double group = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> group) bytes = std::min(bytes, group);
    return bytes;
  }();
  return limit;
}

void require_memory(double bytes, std::string_view what, std::string_view remedy) {
  if (bytes <= memory_limit()) return;
  throw InputError("{} would take {:.1f} GiB of memory, and there is {:.1f} GiB; {}", what, bytes / 0x1p30,
                   memory_limit() / 0x1p30, remedy);
}

}  // namespace hedgerow
