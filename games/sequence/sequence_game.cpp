#include "games/sequence/sequence_game.hpp"

#include <algorithm>

#include "games/matrix/matrix_types.hpp"

namespace hedgerow {

SequenceGame::SequenceGame(const Node& keys, std::int64_t rounds) : bernoulli(keys["bernoulli"].given()) {
  const auto sources = {"payoffs", "file", "formulas", "bernoulli"};
  if (std::ranges::count_if(sources, [&](const char* key) { return keys[key].given(); }) != 1) {
    keys.fail("give one of 'payoffs', 'file', 'formulas' and 'bernoulli'");
  }
  Role role{.name = "player"};
  if (bernoulli) {
    by_round = keys["bernoulli"].numbers();
    if (by_round.empty() || std::ranges::min(by_round) < 0 || std::ranges::max(by_round) > 1) {
      keys["bernoulli"].fail("give each arm's chance of paying 1, from 0 to 1");
    }
    role = {role.name, 1, numbered(by_round.size()), 0, 1};
  } else if (keys["formulas"].given()) {
    read_formulas(keys["formulas"], rounds, role);
  } else {
    read_rows(keys, rounds, role);
  }
  role.scale = role.high - role.low;
  shocks.push_back(read_shocks(keys, static_cast<int>(role.actions.size()), 1));
  shock_sd = shocks[0].largest_sd();
  roles.push_back(std::move(role));
  strategic = false;
}

void SequenceGame::read_rows(const Node& keys, std::int64_t rounds, Role& role) {
  PayoffTable matrix = read_matrix(keys);
  if (matrix.payoffs.size() != 1 || matrix.actions.size() != 2)
    keys["file"].fail("a stream has one number a cell, and a row a round");
  if (std::ssize(matrix.actions[0]) < rounds && !keys["repeat"].flag()) {
    keys.fail(R"(the table has {} rows, for {} rounds; add "repeat": true, or lower 'rounds')",
              matrix.actions[0].size(), rounds);
  }
  by_round = std::move(matrix.payoffs[0]);
  role.actions = std::move(matrix.actions[1]);
  role.low = std::ranges::min(by_round);
  role.high = std::ranges::max(by_round);
}

void SequenceGame::read_formulas(const Node& list, std::int64_t rounds, Role& role) {
  if (list.items().empty()) list.fail("give a formula in t for each action");
  role.low = infinity;
  role.high = -infinity;
  for (const Node& text : list.items()) {
    Formula& formula = formulas.emplace_back(text, std::vector<std::string>{"t"});
    for (std::int64_t round = 0; round < rounds; ++round) {
      const double payoff = formula({static_cast<double>(round)});
      role.low = min(role.low, payoff);
      role.high = max(role.high, payoff);
    }
  }
  role.actions = numbered(formulas.size());
}

std::unique_ptr<Match> SequenceGame::open(const Cohort& cohort, const Wants& wants) const {
  return dispatch(cohort.isa, [&]<Isa isa>() { return open_sequence_match<isa>(*this, cohort, wants); });
}

GameType sequence_type() {
  return {"sequence",
          "one agent against a stream of payoffs",
          {{"payoffs", Kind::list, "a row for each round, with a payoff for each action"},
           {"file", Kind::text, "those rows in a CSV file"},
           {"repeat", Kind::flag, "start the rows again when they run out", "false"},
           {"formulas", Kind::list, "for each action, its payoff as a formula in the round t"},
           {"bernoulli", Kind::list, "for each action, its chance of paying 1 rather than 0"},
           shocks_parameter()},
          [](const Node& keys, const Setting& setting) {
            return std::make_shared<SequenceGame>(keys, setting.rounds);
          }};
}

}  // namespace hedgerow
