#pragma once

#include "framework/analysis/payoff_table.hpp"
#include "framework/output/files.hpp"

namespace hedgerow {

struct Plan;

/// flow.csv and equilibria.csv, for a game whose strategies can be drawn: one or two seats, with two or three
/// actions each. For other games there are none. The flow is that of the replicator dynamics.
std::vector<File> portrait_files(const PayoffTable& table);

/// The same with the agents' own noise-free flow at their last rates, where all of them keep scores.
std::vector<File> portrait_files(const Plan& plan);

}  // namespace hedgerow
