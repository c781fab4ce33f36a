#pragma once

// All that a program needs:
//
//     auto types = hedgerow::builtins().add(hedgerow::agent_type<MyAgent>("mine"));
//     hedgerow::Result result = hedgerow::run(hedgerow::Scenario::load("study.json"), types);

#include "framework/contracts/agent.hpp"
#include "framework/loop/run.hpp"
#include "framework/output/result_files.hpp"
#include "framework/output/result_text.hpp"

namespace hedgerow {

std::string_view version();

/// Every built-in agent and game.
Registry builtins(Isa isa = best_isa());

/// Plays a scenario that names only built-in types.
Result run(const Scenario& scenario, const Options& options = {});

}  // namespace hedgerow
