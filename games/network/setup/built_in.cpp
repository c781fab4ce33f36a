#include "games/network/setup/built_in.hpp"

#include <fmt/format.h>

#include <cstdlib>

namespace hedgerow::network {
namespace {

Delay linear(double constant, double slope) { return {Delay::Polynomial{{constant, slope}}}; }

Place place(std::string name, double x, double y) { return {std::move(name), true, Point{x, y}}; }

constexpr int block = 4;

/// A gravity model: trips fall with distance, and each zone sends about as many at any size.
std::vector<Pair> grid_demand(int size) {
  std::vector<int> zones;
  for (int node = 0; node < size * size; ++node) {
    if (node / size % block == 0 && node % size % block == 0) zones.push_back(node);
  }
  const auto pull = [&](int from, int to) {
    const double blocks =
        (std::abs(from / size - to / size) + std::abs(from % size - to % size)) / double{block};
    return from == to ? 0 : 1 / (blocks * blocks * blocks);
  };
  std::vector<Pair> entries;
  for (const int from : zones) {
    double total = 0;
    for (const int to : zones) total += pull(from, to);
    for (const int to : zones) entries.push_back({from, to, 4000 * pull(from, to) / total});
  }
  return entries;
}

}  // namespace

Network pigou() {
  Network network{.nodes = {place("start", 0, 0), place("end", 1, 0)},
                  .links = {{0, 1, linear(0, 0.001), "narrow"}, {0, 1, linear(1, 0), "wide"}}};
  network.set_demand({{0, 1, 1000}});
  return network;
}

Network braess() {
  Network network{
      .nodes = {place("start", 0, 0), place("north", 1, 1), place("south", 1, -1), place("end", 2, 0)},
      .links = {{0, 1, linear(0, 0.01)},
                {1, 3, linear(45, 0)},
                {0, 2, linear(45, 0)},
                {2, 3, linear(0, 0.01)},
                {1, 2, linear(0, 0), "shortcut"}}};
  network.name_links();
  network.set_demand({{0, 3, 4000}});
  return network;
}

Network grid_city(int size) {
  Network network;
  const auto street = [&](int a, int b, int line) {
    const Delay delay = line % block == 0 ? Delay{Delay::Bpr{1}, 1200} : Delay{Delay::Bpr{1.5}, 400};
    network.links.push_back({a, b, delay});
    network.links.push_back({b, a, delay});
  };
  for (int y = 0; y < size; ++y) {
    for (int x = 0; x < size; ++x) {
      network.nodes.push_back(place(fmt::format("x{}y{}", x, y), x, y));
      if (x > 0) street(y * size + x - 1, y * size + x, y);
      if (y > 0) street((y - 1) * size + x, y * size + x, x);
    }
  }
  network.name_links();
  network.set_demand(grid_demand(size));
  return network;
}

}  // namespace hedgerow::network
