#include "framework/plan/registry.hpp"

#include <algorithm>

namespace hedgerow {
namespace {

template <class Type>
void add_to(std::vector<Type>& types, Type type) {
  if (std::ranges::find(types, type.name, &Type::name) != types.end()) {
    throw InputError("the type name '{}' is taken; choose another", type.name);
  }
  types.push_back(std::move(type));
}

template <class Type>
const Type& find_in(const std::vector<Type>& types, const Node& name) {
  std::vector<std::string> names(types.size());
  std::ranges::transform(types, names.begin(), &Type::name);
  if (!name.given()) name.fail("this is missing; {}", suggest("", names));
  return types[name.choice(names)];
}

}  // namespace

Registry& Registry::add(AgentType type) {
  add_to(agents_, std::move(type));
  return *this;
}

Registry& Registry::add(GameType type) {
  add_to(games_, std::move(type));
  return *this;
}

const AgentType& Registry::agent(const Node& type) const { return find_in(agents_, type); }
const GameType& Registry::game(const Node& type) const { return find_in(games_, type); }

}  // namespace hedgerow
