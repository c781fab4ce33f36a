#include "api/hedgerow.hpp"
#include "framework/external/external_type.hpp"
#include "framework/external/plugin.hpp"
#include "framework/external/submission.hpp"
#include "framework/plan/replaced.hpp"

namespace hedgerow {

Registry registry_for(const Scenario& scenario, const Permission& permission, Registry types) {
  Json copy;
  scenario.read(copy, [&](const Node& root) { load_plugins(root["plugins"], permission, types); });
  return replaced(replaced(types, external_type(permission)), plugin_type(permission));
}

}  // namespace hedgerow
