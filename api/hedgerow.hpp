#pragma once

// All that a program needs:
//
//     auto types = hedgerow::builtins().add(hedgerow::agent_type<MyAgent>("mine"));
//     hedgerow::Result result = hedgerow::run(hedgerow::Scenario::load("study.json"), types);

#include "api/check.hpp"
#include "framework/compare/compare.hpp"
#include "framework/contracts/agent.hpp"
#include "framework/external/permission.hpp"
#include "framework/loop/run.hpp"
#include "framework/output/result_files.hpp"
#include "framework/output/result_text.hpp"
#include "framework/sde/sde.hpp"
#include "framework/tournament/replay.hpp"
#include "framework/tournament/tournament.hpp"
#include "games/custom/custom_game.hpp"

namespace hedgerow {

std::string_view version();

/// Every built-in agent and game.
Registry builtins(Isa isa = best_isa());

/// `types`, and all that a scenario brings with it: its plug-ins, and leave to start its programs. Nothing is
/// loaded or started without `permission`, for which `allow_code` will do.
Registry registry_for(const Scenario& scenario, const Permission& permission, Registry types = builtins());

/// Plays a scenario that names only built-in types.
Result run(const Scenario& scenario, const Options& options = {});

}  // namespace hedgerow
