#pragma once

#include <concepts>
#include <span>

#include "framework/contracts/game.hpp"

namespace hedgerow {

/// A game that says only what is paid. Its constructor takes `(const Node& keys, const Setting&)`, or
/// `(const Node& keys)`, or nothing, and sets `roles`.
///
/// One with at most `max_custom_table` payoffs is written out once, and is then a normal-form game in every
/// way. A larger one is asked as play goes on, has no expected payoffs, and must set each role's low and
/// high.
class CustomGame {
 public:
  virtual ~CustomGame() = default;
  /// What `seat` is paid when every seat plays its entry of `actions`. It must depend on nothing else.
  virtual double payoff(int seat, std::span<const int> actions) const = 0;

  std::vector<Role> roles;  ///< In seat order.
};

/// Over all seats and profiles.
inline constexpr double max_custom_table = 1 << 20;

/// Derives all that the loop asks of a game. `keys` names it in messages.
std::shared_ptr<const Game> derive_game(std::shared_ptr<const CustomGame> custom, const Node& keys);

/// Lets scenarios name the game class T.
template <std::derived_from<CustomGame> T>
GameType game_type(std::string name, std::string help = {}, Parameters parameters = {}) {
  const auto make = [](const Node& keys, const Setting& setting) {
    if constexpr (std::constructible_from<T, const Node&, const Setting&>) {
      return derive_game(std::make_shared<T>(keys, setting), keys);
    } else if constexpr (std::constructible_from<T, const Node&>) {
      return derive_game(std::make_shared<T>(keys), keys);
    } else {
      return derive_game(std::make_shared<T>(), keys);
    }
  };
  return {std::move(name), std::move(help), std::move(parameters), make};
}

}  // namespace hedgerow
