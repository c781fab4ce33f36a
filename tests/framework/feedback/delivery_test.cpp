#include "tests/support/runs.hpp"

namespace hedgerow::test {
namespace {

struct Diary {
  Seat seat;
  std::vector<std::vector<int>> told;  ///< Turn::others, by round.
  /// For each lesson: the rounds played so far, its round, its own action, the payoff, and the first other's
  /// action.
  std::vector<std::vector<double>> lessons;
};
Diary diary;

/// Plays its actions in turn, and keeps the diary.
struct Diarist : Agent {
  explicit Diarist(const Seat& seat) { diary = {seat}; }
  void strategy(const Turn& turn, std::span<double> shares) override {
    diary.told.emplace_back(turn.others.begin(), turn.others.end());
    shares[turn.round % shares.size()] = 1;
  }
  void learn(const Observation& seen) override {
    diary.lessons.push_back({1.0 * std::ssize(diary.told), 1.0 * seen.round, 1.0 * seen.action, seen.payoff,
                             1.0 * seen.others[0]});
  }
};

void observe(const std::string& text, Settings settings = {}) {
  run(scenario(text, settings), builtins().add(agent_type<Diarist>("diarist")));
}

const std::string dilemma =
    R"({"game": "prisoners_dilemma", "agents": ["tit_for_tat", {"type": "diarist"}], "rounds": 5})";

TEST_CASE("an agent sees the others' last actions, and its own table if that is revealed") {
  const std::string three = R"({"game": {"type": "normal_form", "payoffs": [
      [[[0, 0], [0, 0], [0, 0]], [[0, 0], [0, 0], [0, 0]]], [[[1, 2], [3, 4], [5, 6]], [[7, 8], [9, 10], [11, 12]]], [[[0, 0], [0, 0], [0, 0]], [[0, 0], [0, 0], [0, 0]]]]},
      "agents": ["defector", "diarist", "alternator"], "rounds": 2})";
  observe(three);
  CHECK(diary.told == std::vector<std::vector<int>>{{}, {1, 0}, {1, 1}});
  CHECK(diary.seat.others == std::vector{2, 2});
  CHECK(diary.seat.table == nullptr);
  observe(three, {{"feedback.reveal", true}});
  CHECK(*diary.seat.table == Matrix{{1, 2, 7, 8}, {3, 4, 9, 10}, {5, 6, 11, 12}});
}

TEST_CASE("delayed feedback comes whole, and late") {
  observe(dilemma, {{"agents.1.feedback.delay", 2}});
  CHECK(diary.lessons == Matrix{{3, 0, 0, 3, 0}, {4, 1, 1, 5, 0}, {5, 2, 0, 0, 1}});
  // Hedge has had 3 of 10 lessons, in each of which defecting gained 2.
  const Result result =
      play(dilemma, {{"agents", parse_json(R"([{"type": "hedge", "rate": 0.1}, "cooperator"])")},
                     {"rounds", 10},
                     {"replicates", 40},
                     {"feedback.delay", 7}});
  CHECK(means(result, "final_strategy")[0] == doctest::Approx(1 / (1 + std::exp(0.6))).epsilon(1e-12));
}

TEST_CASE("dropped feedback is never seen") {
  observe(dilemma, {{"feedback.drop", 0.3}, {"rounds", 2000}});
  CHECK(abs(std::ssize(diary.lessons) - 1400) < 4 * std::sqrt(2000 * 0.3 * 0.7));
  // A grudger stays nice only if it misses all three defections.
  const Result result = play(
      dilemma,
      {{"agents", {"grudger", "defector"}}, {"rounds", 3}, {"replicates", 4000}, {"feedback.drop", 0.6}});
  CHECK(errors_from(result.groups[0].measures.at("final_strategy"), 0.216) < 4);
}

TEST_CASE("a tremble plays one of the other actions") {
  const Result result = play(
      R"({"game": "rock_paper_scissors", "agents": [{"type": "fixed", "strategy": "rock"}, {"type": "fixed", "strategy": "paper"}],
                                 "tremble": 0.2, "rounds": 50, "replicates": 200})");
  CHECK(distance(means(result, "average_strategy"), {0.8, 0.1, 0.1}) < 1e-12);
  CHECK(errors_from(result.groups[0].measures.at("payoff"), -0.49) < 4);
}

}  // namespace
}  // namespace hedgerow::test
