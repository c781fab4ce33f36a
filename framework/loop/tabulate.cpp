#include "framework/loop/tabulate.hpp"

#include <algorithm>

namespace hedgerow {
namespace {

constexpr int max_players = 24;

/// The players and actions of a game, with room for its payoffs, and a one-pack block for each seat.
std::pair<PayoffTable, std::vector<Block>> outline(const Game& game) {
  PayoffTable table;
  std::vector<Block> blocks;
  double profiles = 1;
  for (const Role& role : game.roles) {
    for (std::int64_t i = 0; i < role.count; ++i) {
      table.players.push_back(role.count == 1 ? role.name : fmt::format("{} {}", role.name, i));
      table.actions.push_back(role.actions);
      blocks.push_back({.seat = static_cast<std::uint32_t>(blocks.size()),
                        .actions = static_cast<int>(role.actions.size()),
                        .role = static_cast<int>(&role - game.roles.data())});
      profiles *= static_cast<double>(role.actions.size());
      if (blocks.size() > max_players || profiles * static_cast<double>(blocks.size()) > max_table_entries) {
        throw InputError(
            "game: written out, it passes the limit of {} players or {} payoffs; use fewer players",
            max_players, max_table_entries);
      }
    }
  }
  table.payoffs.assign(blocks.size(), std::vector<double>(table.profiles()));
  return {std::move(table), std::move(blocks)};
}

}  // namespace

PayoffTable tabulate(const Game& game, Isa isa) {
  if (game.table() != nullptr) return *game.table();
  if (!game.strategic)
    throw InputError("game: its payoffs change with time, so it has no equilibria to find");
  auto [table, blocks] = outline(game);

  // Each lane plays one profile.
  const auto match = game.open({.isa = isa, .replicates = pack_width}, {.actions = true, .shock_scale = 0});
  const Buffer<std::int32_t> actions(blocks.size(), 1);
  const Buffer<double> out(1, std::ranges::max(blocks, {}, &Block::actions).actions);
  const auto play_of = [&](const Block& block) {
    return Play{.action = actions.rows().from_pack(block.seat)};
  };
  for (std::size_t first = 0; first < table.profiles(); first += pack_width) {
    for (const Block& block : blocks) {
      const std::size_t stride = table.stride(block.seat);
      for (int lane = 0; lane < pack_width; ++lane) {
        actions.rows().row(block.seat)[lane] =
            static_cast<std::int32_t>((first + lane) / stride % block.actions);
      }
      match->collect(block, play_of(block));
    }
    match->settle(0);
    for (const Block& block : blocks) {
      std::copy_n(match->pay(block, play_of(block), Feedback::bandit, out.rows()).data,
                  std::min<std::size_t>(pack_width, table.profiles() - first),
                  &table.payoffs[block.seat][first]);
    }
  }
  return std::move(table);
}

}  // namespace hedgerow
