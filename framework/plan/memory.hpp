#pragma once

#include <string_view>

namespace hedgerow {

/// The bytes that this process may use: the machine's, or less under a container's or a shell's limit.
double memory_limit();

/// An InputError, which names `what` and the `remedy`, if `bytes` is more than that.
void require_memory(double bytes, std::string_view what, std::string_view remedy);

}  // namespace hedgerow
