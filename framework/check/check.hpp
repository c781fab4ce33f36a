#pragma once

#include <nlohmann/json.hpp>

#include "framework/plan/registry.hpp"

namespace hedgerow {

struct Verdict {
  enum class Outcome { passed, failed, skipped };

  std::string check;  ///< valid, repeatable, independent or extreme.
  Outcome outcome = Outcome::skipped;
  std::string detail;  ///< Why it failed, or was skipped.
};

/// How one agent fared.
struct Checkup {
  std::string agent;
  std::vector<Verdict> verdicts;

  /// Whether nothing failed.
  bool sound() const;
};

/// A small scenario to try an agent in. The agent's keys are merged into its first group.
struct Trial {
  enum class Use {
    all,      ///< For every check but `extreme`. Its game must not be anonymous, so its layout is fixed.
    valid,    ///< For that check alone.
    extreme,  ///< Likewise.
  };

  std::string name;  ///< Such as "with payoffs near 1e100".
  Use use;
  Json scenario;
};

/// Checks that an agent offers valid strategies, repeats itself given the seed, plays a replicate alike
/// whatever others are played beside it, and survives extreme payoffs. A trial that it refuses with an
/// InputError is left out.
Checkup examine(const Node& agent, const Registry& registry, const std::vector<Trial>& trials);

void to_json(Json& json, const Checkup& checkup);
std::string summary(const Checkup& checkup);

}  // namespace hedgerow
