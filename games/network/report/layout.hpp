#pragma once

#include <array>
#include <cstddef>
#include <utility>
#include <vector>

namespace hedgerow::report {

using Position = std::array<double, 2>;

/// Places a graph's nodes so that distances on the page follow hops, whichever way the edges point. Time and
/// memory grow with the nodes plus the edges.
std::vector<Position> lay_out(std::size_t nodes, const std::vector<std::pair<int, int>>& edges);

}  // namespace hedgerow::report
