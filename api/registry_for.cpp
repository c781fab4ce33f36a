#include "api/hedgerow.hpp"
#include "framework/external/plugin.hpp"

namespace hedgerow {

Registry registry_for(const Scenario& scenario, const Permission& permission, Registry types) {
  Json copy;
  scenario.read(copy, [&](const Node& root) { load_plugins(root["plugins"], permission, types); });
  return types;
}

}  // namespace hedgerow
