#include <Eigen/Core>

#include "tests/support/runs.hpp"

namespace hedgerow::test {
namespace {

constexpr int rounds = 20000;
/// Four standard errors of a covariance of Gaussian variables of variance 1.
const double tolerance = 4 * std::sqrt(2.0 / rounds);

/// What two agents saw in a game that pays nothing: a row a round, and a column for each player's each
/// action.
Eigen::MatrixXd seen_noise;
Eigen::MatrixXi played;

template <Feedback kind>
class Watcher : public Agent {
 public:
  static constexpr Feedback feedback = kind;
  explicit Watcher(const Seat&) {}
  void strategy(const Turn&, std::span<double> shares) override {
    std::ranges::copy(std::array{0.64, 0.36, 0.0}, shares.begin());
  }
  void learn(const Observation& seen) override {
    const auto seat = static_cast<int>(seen.random.seat());
    played(seen.round, seat) = seen.action;
    seen_noise(seen.round, 3 * seat + seen.action) = seen.payoff;
    for (int a = 0; a < std::ssize(seen.payoffs); ++a) seen_noise(seen.round, 3 * seat + a) = seen.payoffs[a];
  }
};

Eigen::MatrixXd covariance(const char* noise, const char* agent = "full") {
  seen_noise.setZero(rounds, 6);
  played.setZero(rounds, 2);
  run(scenario(R"({"game": {"type": "zero_sum", "payoffs": [[0, 0, 0], [0, 0, 0], [0, 0, 0]]}})",
               {{"agents", {agent, agent}}, {"feedback.noise", parse_json(noise)}, {"rounds", rounds}}),
      builtins()
          .add(agent_type<Watcher<Feedback::sampled>>("full"))
          .add(agent_type<Watcher<Feedback::bandit>>("bandit")));
  return seen_noise.transpose().lazyProduct(seen_noise) / rounds;
}

double gap(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b) { return (a - b).cwiseAbs().maxCoeff(); }

Eigen::MatrixXd diagonal(double a, double b, double c) {
  return (Eigen::VectorXd(6) << a, b, c, a, b, c).finished().asDiagonal();
}

double share_beyond(double level) { return (seen_noise.array().abs() > level).cast<double>().mean(); }

}  // namespace

TEST_CASE("noise has the given spread and shape, and is independent between actions, players and rounds") {
  const auto near = [](double share, double expected) {
    return abs(share - expected) < 4 * std::sqrt(expected / (6 * rounds));
  };
  CHECK(gap(covariance("1"), diagonal(1, 1, 1)) < tolerance);
  CHECK(near(share_beyond(2), 0.0455003));
  CHECK(abs(seen_noise.mean()) < 4 / std::sqrt(6.0 * rounds));
  for (const int lag : {1, 2, 4, 128}) {
    const Eigen::MatrixXd lagged =
        seen_noise.topRows(rounds - lag).transpose().lazyProduct(seen_noise.bottomRows(rounds - lag));
    CHECK(lagged.cwiseAbs().maxCoeff() / rounds < tolerance);
  }

  CHECK(gap(covariance(R"({"distribution": "uniform"})"), diagonal(1, 1, 1)) < tolerance);
  CHECK(share_beyond(std::numbers::sqrt3) == 0);
  CHECK(near(share_beyond(1), 1 - 1 / std::numbers::sqrt3));

  // With 5 degrees of freedom, the two-sided 5% and 1% points are 2.5706 and 4.0321, and the variance is 5/3.
  covariance(R"({"distribution": "student_t", "dof": 5})");
  CHECK(near(share_beyond(2.5706 * std::sqrt(0.6)), 0.05));
  CHECK(near(share_beyond(4.0321 * std::sqrt(0.6)), 0.01));
}

TEST_CASE("noise may differ by action") {
  CHECK(gap(covariance("[1, 0.5, 0]"), diagonal(1, 0.25, 0)) < tolerance);
  CHECK(gap(covariance("[1, 0.5, 0]", "bandit"), diagonal(0.64, 0.25 * 0.36, 0)) < tolerance);
  CHECK(gap(covariance("1", "bandit"), diagonal(0.64, 0.36, 0)) < tolerance);
}

TEST_CASE("noise may be correlated across actions and players") {
  Eigen::Matrix3d actions;
  actions << 1, 0.4, -0.3, 0.4, 0.25, 0, -0.3, 0, 1;
  for (const double players : {0.0, 0.7, -0.6, -1.0}) {
    const std::string noise = fmt::format(R"({{"sd": [1, 0.5, 1], "player_correlation": {},
        "action_correlation": [[1, 0.8, -0.3], [0.8, 1, 0], [-0.3, 0, 1]]}})",
                                          players);
    Eigen::MatrixXd expected(6, 6);
    expected << actions, players * actions, players * actions, actions;
    CHECK(gap(covariance(noise.c_str()), expected) < tolerance);
  }
  covariance(R"({"action_correlation": 1})");
  CHECK(gap(seen_noise.col(0), seen_noise.col(2)) < 1e-12);
  CHECK_CONTAINS(refusal([] { covariance(R"({"action_correlation": -0.9})"); }), "not positive semidefinite");
}

TEST_CASE("noise may depend on the state") {
  CHECK(gap(covariance(R"({"scale": "sqrt_share"})"), diagonal(0.64, 0.36, 0)) < tolerance);
  CHECK(gap(covariance(R"({"scale": "other_share"})"), diagonal(0.36 * 0.36, 0.64 * 0.64, 1)) < tolerance);
  CHECK(gap(covariance(R"({"scale": "unplayed"})"), diagonal(0.36, 0.64, 1)) < tolerance);
  for (int round = 0; round < 100; ++round) CHECK(seen_noise(round, played(round, 0)) == 0);
  const Eigen::MatrixXd named = seen_noise;
  covariance(R"({"formula": "1 - played"})");
  CHECK(gap(seen_noise, named) == 0);
  CHECK(played.maxCoeff() == 1);  // An action without a share is never drawn.
}

}  // namespace hedgerow::test
