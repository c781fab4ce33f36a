#include "framework/check/watched.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

namespace hedgerow {
namespace {

class WatchedRoster : public Roster {
 public:
  WatchedRoster(const Learner& learner, std::int64_t packs, Transcript& transcript)
      : roster_(learner.roster(packs)), picks_action_(learner.picks_action), transcript_(transcript) {}

  void start(const Block& block, const Context& context) override { roster_->start(block, context); }

  void play(const Block& block, const Lesson* lesson, const Request* request) override {
    roster_->play(block, lesson, request);
    for (int pack = 0; request != nullptr && pack < block.packs; ++pack) {
      for (int lane = 0; lane < block.live(pack); ++lane) {
        std::vector<double>& moves = transcript_[{block.replicate_of(lane), block.seat_of(pack, lane)}];
        if (picks_action_) {
          moves.push_back(action(*request, block.actions, pack, lane));
        } else {
          std::ranges::copy(strategy(*request, block.actions, pack, lane), std::back_inserter(moves));
        }
      }
    }
  }

 private:
  static int action(const Request& request, int actions, int pack, int lane) {
    const int picked = request.action.row(pack)[lane];
    if (picked >= 0 && picked < actions) return picked;
    throw std::runtime_error(fmt::format("picked action {} in round {}; actions run from 0 to {}", picked,
                                         request.round, actions - 1));
  }

  static std::vector<double> strategy(const Request& request, int actions, int pack, int lane) {
    std::vector<double> shares(actions);
    for (int a = 0; a < actions; ++a) shares[a] = request.strategy.row(pack, a)[lane];
    if (std::ranges::min(shares) >= 0 && abs(std::accumulate(shares.begin(), shares.end(), 0.0) - 1) < 1e-6)
      return shares;
    throw std::runtime_error(
        fmt::format("offered the strategy [{}] in round {}; shares must be at least 0 and add up to 1",
                    fmt::join(shares, ", "), request.round));
  }

  std::unique_ptr<Roster> roster_;
  bool picks_action_;
  Transcript& transcript_;
};

class WatchedLearner : public Learner {
 public:
  WatchedLearner(std::shared_ptr<const Learner> learner, Transcript& transcript)
      : Learner(*learner), learner_(std::move(learner)), transcript_(transcript) {}

  std::unique_ptr<Roster> roster(std::int64_t packs) const override {
    return std::make_unique<WatchedRoster>(*learner_, packs, transcript_);
  }

 private:
  std::shared_ptr<const Learner> learner_;
  Transcript& transcript_;
};

}  // namespace

AgentType watched(AgentType type, Transcript& transcript) {
  type.make = [make = std::move(type.make), &transcript](const Seat& seat, const Node& keys) {
    return std::make_shared<WatchedLearner>(make(seat, keys), transcript);
  };
  return type;
}

}  // namespace hedgerow
