#include "framework/loop/rounds.hpp"

#include <chrono>
#include <cstring>

#include "framework/contracts/distant_roster.hpp"
#include "framework/feedback/courier.hpp"
#include "framework/feedback/noise_source.hpp"
#include "framework/loop/drawing.hpp"
#include "framework/loop/ledger.hpp"
#include "framework/measures/gauges.hpp"
#include "framework/measures/tracker.hpp"

namespace hedgerow {
namespace {

/// A squad's agents in this cohort, and their last move.
struct Players {
  std::unique_ptr<Roster> roster;
  Buffer<double> strategy, chance;
  Buffer<std::int32_t> action;
  std::unique_ptr<Courier> courier;  ///< Null where feedback is prompt and sure.
  DistantRoster* distant = dynamic_cast<DistantRoster*>(roster.get());
};

/// One thread's room for the block that it is on.
class Scratch {
 public:
  explicit Scratch(const Run& run) : rows_(kinds + 2, run.layout.block_rows()) {
    for (const Squad& squad : run.plan.squads)
      noises_.emplace_back(squad.noise, run.layout.block_packs(squad), Purpose::noise);
  }

  Rows<double> payoffs(const Block& block, Feedback kind) const {
    return area(static_cast<int>(kind), block);
  }
  Rows<double> strategy(const Block& block) const { return area(kinds, block); }
  Rows<double> spare(const Block& block) const { return area(kinds + 1, block); }
  NoiseSource& noise(const Block& block) { return noises_[block.squad]; }

 private:
  static constexpr int kinds = static_cast<int>(Feedback::none);
  Rows<double> area(int index, const Block& block) const {
    return {rows_.rows().row(index), block.actions * pack_width};
  }

  Buffer<double> rows_;
  std::vector<NoiseSource> noises_;
};

/// The round loop. Pass t goes once over every block, which learns from round t - 1 and chooses for round t;
/// then the game settles round t. So threads meet once a round, and each agent is in cache once a round.
class Rounds {
 public:
  Rounds(const Run& run, const Cohort& cohort)
      : run_(run),
        cohort_(cohort),
        plan_(run.plan),
        wants_(plan_.wants()),
        blocks_(run.layout.blocks(cohort)),
        match_(plan_.game->open(cohort, wants_)),
        tracker_(plan_, run.layout, cohort, blocks_),
        gauges_(plan_, run.layout, cohort, blocks_),
        recorder_(run.paths, cohort, blocks_),
        played_(2, plan_.watched() ? plan_.agents : 0) {
    for (const Squad& squad : plan_.squads) {
      const std::int64_t packs = run.layout.packs(squad);
      players_.push_back(
          {blaming(squad, squad.first_seat, [&] { return squad.learner->roster(packs); }),
           Buffer<double>(packs, run.layout.keeps_strategy(squad) ? squad.actions : 0),
           Buffer<double>(packs, Layout::keeps_chance(squad) ? 1 : 0), Buffer<std::int32_t>(packs, 1),
           squad.delay > 0 || squad.drop > 0 ? std::make_unique<Courier>(squad, packs, plan_.agents)
                                             : nullptr});
    }
    for (unsigned worker = 0; worker < (run.team ? run.team->size() : 1); ++worker)
      scratch_.emplace_back(run);
    std::ranges::copy_if(blocks_, std::back_inserter(distant_blocks_),
                         [&](const Block& block) { return players_[block.squad].distant != nullptr; });
  }

  Summary play() {
    Summary summary;
    const std::int64_t rounds_a_report = std::clamp<std::int64_t>((1 << 20) / plan_.agents, 1, 256);
    std::int64_t unreported = 0;
    Bookmark bookmark(run_.ledger, cohort_, summary, [this](Archive& archive) { return keep(archive); });
    for (round_ = bookmark.resume() ? round_ + 1 : 0;; ++round_) {
      reading_ = plan_.reads_after(round_);
      pass();
      if (reading_) tracker_.read(round_, scratch_[0].spare(blocks_[0]), summary);
      if (reading_) gauges_.read(round_, summary);
      if (round_ == plan_.rounds) {
        summary.findings = match_->findings();
        return summary;
      }
      match_->settle(round_);
      tracker_.add_round(round_, *match_);
      if (++unreported == rounds_a_report || round_ + 1 == plan_.rounds) {
        if (!run_.progress.add(static_cast<double>(std::exchange(unreported, 0)))) return {};
        if (round_ + 1 < plan_.rounds) bookmark.offer();
      }
    }
  }

 private:
  /// All that outlasts a settled round.
  [[gnu::cold]] bool keep(Archive& archive) {
    if (archive.restoring()) {
      for (const Block& block : blocks_)
        players_[block.squad].roster->start(block, match_->context(block, 0));
    }
    for (Players& own : players_) {
      if (!archive(*own.roster, own.strategy, own.chance, own.action)) return false;
      if (own.courier) archive(*own.courier);
    }
    return archive(*match_, tracker_, gauges_, played_, round_);
  }

  /// Calls on a squad's own code.
  template <class Call>
  std::invoke_result_t<Call> blaming(const Squad& squad, std::int64_t seat, Call call) const {
    try {
      return call();
    } catch (...) {
      AgentFailure::blame(seat, plan_.groups[squad.group].name);
    }
  }

  void pass() {
    for (const Block& block : distant_blocks_) ask_ahead(block);
    if (run_.team == nullptr) return play_blocks(blocks_, scratch_[0]);
    const auto began = std::chrono::steady_clock::now();
    if (worth_threads_) {
      run_.team->for_each(blocks_.back().slice + 1, [&](std::size_t slice, unsigned worker) {
        play_blocks(std::ranges::equal_range(blocks_, static_cast<int>(slice), {}, &Block::slice),
                    scratch_[worker]);
      });
    } else {
      play_blocks(blocks_, scratch_[0]);
    }
    // Waking a thread takes about this long. The bits are the same either way.
    worth_threads_ = std::chrono::steady_clock::now() - began > std::chrono::microseconds(25);
  }

  void play_blocks(std::span<const Block> blocks, Scratch& scratch) {
    for (const Block& block : blocks) play_block(block, scratch);
  }

  void play_block(const Block& block, Scratch& scratch) {
    const Squad& squad = plan_.squads[block.squad];
    const Learner& learner = *squad.learner;
    const Players& players = players_[block.squad];
    const Rows<double> kept = players.strategy.rows().from_pack(block.first_pack);
    const Rows<double> chance = players.chance.rows().from_pack(block.first_pack);
    const bool draws = !learner.picks_action || plan_.tremble > 0;
    const bool offers = draws || reading_ || tracker_.sums_strategies() || gauges_.looks(false);
    const Request request{round_, context(block, round_), kept || !offers ? kept : scratch.strategy(block),
                          players.action.rows().from_pack(block.first_pack)};

    const Rows<const double> payoff =
        players.distant ? take_answer(block, request, scratch)
                        : teach(block, request.context, scratch,
                                [&](const Lesson* lesson) { players.roster->play(block, lesson, &request); });
    if (reading_) tracker_.capture(block, round_, request.strategy, payoff, scratch.spare(block));
    if (gauges_.looks(reading_)) {
      gauges_.look(block, {static_cast<double>(round_), round_, request.strategy,
                           players.roster->scores(block), request.context, reading_});
    }
    if (round_ == plan_.rounds) return;

    if (draws) {
      finish_strategies(block, request.strategy, learner.needs.explore, request.context.open);
      if (plan_.tremble > 0) tremble(block, request.strategy, plan_.tremble, request.context.open);
      if (wants_.actions)
        draw_actions(block, round_, Purpose::action, request.strategy, request.action, chance,
                     run_.luck ? run_.luck->of(block, round_) : Rows<const double>{});
    }
    if (tracker_.sums_strategies() && round_ >= plan_.burn_in) tracker_.add_strategy(block, request.strategy);
    match_->collect(block, {request.strategy, request.action});
    for (int pack = 0; played_ && pack < block.packs; ++pack)
      std::memcpy(played_.rows().row(round_ % 2, block.seat + pack), request.action.row(pack),
                  sizeof(std::int32_t) * pack_width);
  }

  /// Starts a block or pays it, and passes `call` the lesson that is due, if any. Returns what `pay` does.
  Rows<const double> teach(const Block& block, const Context& now, Scratch& scratch, auto call) {
    const Squad& squad = plan_.squads[block.squad];
    const Players& players = players_[block.squad];
    if (round_ == 0) {
      blaming(squad, block.seat, [&] {
        players.roster->start(block, now);
        call(nullptr);
      });
      return {};
    }
    Lesson lesson{round_ - 1,
                  context(block, round_ - 1),
                  {},
                  players.action.rows().from_pack(block.first_pack),
                  players.chance.rows().from_pack(block.first_pack)};
    const Rows<const double> payoff = pay(block, last_play(block), scratch, lesson);
    const bool due = !players.courier || players.courier->deliver(block, lesson);
    blaming(squad, block.seat, [&] { call(due ? &lesson : nullptr); });
    return payoff;
  }

  Play last_play(const Block& block) const {
    const Players& players = players_[block.squad];
    return {players.strategy.rows().from_pack(block.first_pack),
            wants_.actions ? players.action.rows().from_pack(block.first_pack) : Rows<std::int32_t>{}};
  }

  [[gnu::noinline]] void ask_ahead(const Block& block) {
    const Request request{round_, context(block, round_)};
    teach(block, request.context, scratch_[0],
          [&](const Lesson* lesson) { players_[block.squad].distant->ask(block, lesson, request); });
  }

  /// Other blocks have used the scratch since this one was paid, so a reading needs its payoff again.
  [[gnu::noinline]] Rows<const double> take_answer(const Block& block, const Request& request,
                                                   Scratch& scratch) {
    Rows<const double> payoff;
    if (reading_ && round_ > 0 && plan_.needs_payoff())
      payoff =
          match_->pay(block, last_play(block), Feedback::bandit, scratch.payoffs(block, Feedback::bandit));
    blaming(plan_.squads[block.squad], block.seat,
            [&] { players_[block.squad].roster->play(block, nullptr, &request); });
    return payoff;
  }

  /// What a block knows in this pass, of this round or the last.
  Context context(const Block& block, std::int64_t round) const {
    Context known = match_->context(block, round);
    if (played_ && round_ > 0 && plan_.squads[block.squad].learner->needs.others)
      known.played = {played_.rows().row((round_ - 1) % 2), 0};
    return known;
  }

  /// Pays a block for the last round, shows that to the measures, and sets what the agents see of it. Returns
  /// what they were really paid, if anything needs that.
  Rows<const double> pay(const Block& block, const Play& play, Scratch& scratch, Lesson& lesson) {
    const Squad& squad = plan_.squads[block.squad];
    const auto payoffs = [&](bool needed, Feedback kind) {
      return needed ? match_->pay(block, play, kind, scratch.payoffs(block, kind)) : Rows<const double>{};
    };
    const bool counts = lesson.round >= plan_.burn_in;
    const Rows<const double> payoff = payoffs(plan_.needs_payoff(), Feedback::bandit);
    const Rows<const double> hindsight = payoffs(counts && plan_.measured.regret, squad.hindsight());
    if (recorder_) recorder_.add(block, lesson.round, play, payoff);
    if (payoff && counts) tracker_.add_payoff(block, payoff);
    if (hindsight) tracker_.add_regret(block, play.strategy, hindsight);
    if (!squad.learns()) return payoff;

    if (squad.feedback == Feedback::bandit) lesson.payoffs = payoff;
    if (squad.feedback == squad.hindsight()) lesson.payoffs = hindsight;
    if (!lesson.payoffs) lesson.payoffs = payoffs(true, squad.feedback);
    const bool every_action = shows_every_action(squad.learner->needs.feedback);
    if (!every_action && squad.feedback != Feedback::bandit) {
      lesson.payoffs = pick_played(block, lesson.payoffs, play.action, scratch.spare(block));
    }
    if (squad.noise) {
      NoiseSource& noise = scratch.noise(block);
      lesson.payoffs = every_action ? noise.add(block, lesson.round, play, lesson.payoffs)
                                    : noise.add_to_played(block, lesson.round, play, lesson.payoffs);
    }
    return payoff;
  }

  const Run& run_;
  const Cohort& cohort_;
  const Plan& plan_;
  const Wants wants_;
  const std::vector<Block> blocks_;
  const std::unique_ptr<Match> match_;
  Tracker tracker_;
  Gauges gauges_;
  const Recorder recorder_;
  const Buffer<std::int32_t> played_;  ///< Every seat's action in even and in odd rounds, if anyone watches.
  std::vector<Players> players_;       ///< By squad.
  std::vector<Scratch> scratch_;       ///< By worker.
  std::vector<Block> distant_blocks_;
  std::int64_t round_ = 0;
  bool reading_ = false;  ///< Measures are read after this pass.
  bool worth_threads_ = true;
};

}  // namespace

template <>
Summary play_rounds<compiled_isa>(const Run& run, const Cohort& cohort) {
  return Rounds(run, cohort).play();
}

}  // namespace hedgerow
