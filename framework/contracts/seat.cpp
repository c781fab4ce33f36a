#include "framework/contracts/seat.hpp"

#include <algorithm>
#include <numeric>

namespace hedgerow {

std::vector<double> Seat::strategy(const Node& node) const {
  if (node.is(Kind::text)) {
    std::vector<double> shares(actions);
    shares[node.choice(action_names)] = 1;
    return shares;
  }
  std::vector<double> shares = node.numbers();
  if (std::ssize(shares) != actions) {
    node.fail("found {} shares, but this seat has {} actions; give one share an action", shares.size(),
              actions);
  }
  if (std::ranges::min(shares) < 0) node.fail("a share cannot be negative");
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  // Thirds typed as 0.33 are still thirds.
  if (std::abs(total - 1) > 0.011) node.fail("the shares add up to {:g}; they must add up to 1", total);
  for (double& share : shares) share /= total;
  return shares;
}

}  // namespace hedgerow
