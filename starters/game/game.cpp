#include <hedgerow_plugin.hpp>

#include <algorithm>

namespace {

/// The volunteer's dilemma (Diekmann 1985): all gain 1 if anyone volunteers, and each volunteer bears a cost.
class MyGame : public hedgerow::CustomGame {
 public:
  explicit MyGame(const hedgerow::Node& keys) : cost_(keys["cost"].number()) {
    roles = {{.name = "player",
              .count = keys["players"].whole(),
              .actions = {"volunteer", "wait"},
              .low = 0,
              .high = 1}};
  }

  double payoff(int seat, std::span<const int> actions) const override {
    if (actions[seat] == volunteer) return 1 - cost_;
    return std::ranges::count(actions, volunteer) > 0 ? 1 : 0;
  }

 private:
  static constexpr int volunteer = 0;
  double cost_;
};

}  // namespace

HEDGEROW_PLUGIN(types) {
  types.add(hedgerow::game_type<MyGame>("my_game", "the volunteer's dilemma",
                                        {{"players", hedgerow::Kind::whole, "how many play", "3", 2},
                                         {"cost", hedgerow::Kind::number, "of volunteering", "0.25", 0, 1}}));
}
