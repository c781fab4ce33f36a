#pragma once

// All that a plug-in needs. Build it with hedgerow_add_plugin in CMake, and have one of its files say:
//
//     HEDGEROW_PLUGIN(types) { types.add(hedgerow::agent_type<MyAgent>("mine")); }

#include "framework/contracts/agent.hpp"
#include "framework/contracts/rule_agent.hpp"
#include "framework/contracts/rule_learner.hpp"
#include "framework/plan/registry.hpp"
#include "framework/scores/score_rule.hpp"
#include "games/custom/custom_game.hpp"

#ifndef HEDGEROW_ABI
#error "build a plug-in with hedgerow_add_plugin in CMake"
#endif

#define HEDGEROW_QUOTE(word) #word
#define HEDGEROW_STAMP(isa) "hedgerow plug-in for <" HEDGEROW_ABI "> on <" HEDGEROW_QUOTE(isa) ">"

/// Starts the function that adds a plug-in's types to a Registry. The stamp is read before any code is
/// loaded.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define HEDGEROW_PLUGIN(registry)                                                \
  extern "C" [[gnu::visibility("default")]] const char hedgerow_plugin_stamp[] = \
      HEDGEROW_STAMP(HEDGEROW_ISA);                                              \
  extern "C" [[gnu::visibility("default")]] void hedgerow_plugin(hedgerow::Registry& registry)
// NOLINTEND(bugprone-macro-parentheses)
