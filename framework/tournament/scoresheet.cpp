#include "framework/tournament/scoresheet.hpp"

#include <fmt/ranges.h>

#include "framework/loop/progress.hpp"
#include "framework/loop/team.hpp"
#include "framework/store/checkpoints.hpp"
#include "framework/tournament/fixtures.hpp"

namespace hedgerow {
namespace {

/// Up to a pack of consecutive samples.
struct Page {
  std::int64_t first;
  int count;
};

/// What two entrants got against each other.
struct Duel {
  std::array<Takings, 2> all, first_seat;
};

void record(Moments& total, const std::array<double, pack_width>& values, Page page) {
  total.merge(Moments::of(std::span(values).first(page.count)));
}

double largest_payoff(const Contest& contest) {
  double largest = 0;
  for (const Plan& plan : contest.games) {
    for (const Role& role : plan.game->roles) largest = std::max({largest, -role.low, role.high});
  }
  return contest.normalize ? 1 : largest;
}

/// One attempt at all the matches of the remaining entrants.
class Season {
 public:
  Season(const Contest& contest, Team& team, const Options& options)
      : contest_(contest),
        team_(team),
        checkpoints_(options.checkpoints),
        sheet_{contest.remaining()},
        size_(static_cast<int>(sheet_.entrants.size())),
        pairs_(list_pairs()),
        progress_(work(), options.progress) {
    sheet_.score = sheet_.regret = sheet_.wins = std::vector<Moments>(size_);
    for (int i = 0; i < size_; ++i) sheet_.leads.emplace_back(i);
    sheet_.payoffs = sheet_.first_seat = zero_matrix(size_);
  }

  Scoresheet play_all() && {
    if (size_ == 0) return std::move(sheet_);
    over_pages(
        "duels", contest_.replicates(), pairs_.size(),
        [&](Page page, std::size_t job) { return duel(page, pairs_[job]); },
        [&](Page page, std::span<const Duel> duels) { add_duels(page, duels); });
    if (contest_.format == Format::round_robin || alone()) return std::move(sheet_);
    over_pages(
        "outings", samples(), size_,
        [&](Page page, std::size_t job) { return outing(page, sheet_.entrants[job]); },
        [&](Page page, std::span<const Takings> takings) { add_scores(page, takings); });
    return std::move(sheet_);
  }

 private:
  using Pair = std::array<int, 2>;

  bool alone() const { return contest_.games[0].agents == 1; }
  std::int64_t samples() const {
    return contest_.format == Format::lineups ? contest_.lineups : contest_.replicates();
  }
  double share(const Post& post) const { return post.weight / static_cast<double>(contest_.games.size()); }

  /// Self-play comes first, so that most failures show before much is played.
  std::vector<Pair> list_pairs() const {
    std::vector<Pair> pairs;
    for (int apart = 0; apart < (alone() ? 1 : size_); ++apart) {
      for (int i = 0; i + apart < size_; ++i) pairs.push_back({i, i + apart});
    }
    return pairs;
  }

  /// In replicates of a pair or of an outing.
  double work() const {
    const double outings = contest_.format == Format::round_robin || alone()
                               ? 0
                               : size_ * max(1.0, static_cast<double>(contest_.lineups));
    return static_cast<double>(contest_.replicates()) * (static_cast<double>(pairs_.size()) + outings);
  }

  /// Does `jobs` jobs for each page of samples, on all the threads, and adds up the pages in order. A
  /// checkpoint holds the sheet, and the jobs that are done but not yet added to it.
  void over_pages(std::string_view stage, std::int64_t samples, std::size_t jobs, auto work, auto add) {
    const std::int64_t at_once = std::max<std::int64_t>(1, 1024 / static_cast<std::int64_t>(jobs));
    std::int64_t first = 0;
    std::vector<decltype(work(Page{}, 0))> results;
    std::vector<char> done;
    Saver saver(checkpoints_, fmt::format("{} of {}", stage, fmt::join(sheet_.entrants, ",")),
                [&](Archive& archive) {
                  return archive(first, results, done, sheet_.score, sheet_.regret, sheet_.leads, sheet_.wins,
                                 sheet_.payoffs, sheet_.first_seat);
                });
    for (; first < samples; first += at_once * pack_width) {
      std::vector<Page> pages;
      for (std::int64_t next = first; next < samples && std::ssize(pages) < at_once; next += pack_width)
        pages.push_back({next, static_cast<int>(std::min<std::int64_t>(pack_width, samples - next))});
      results.resize(pages.size() * jobs);
      done.resize(results.size());
      team_.for_each(results.size(), [&](std::size_t job, unsigned) {
        if (done[job] != 0) return;
        const auto result = work(pages[job / jobs], job % jobs);
        saver.change([&] {
          results[job] = result;
          done[job] = 1;
        });
      });
      for (std::size_t i = 0; i < pages.size(); ++i)
        add(pages[i], std::span(results).subspan(i * jobs, jobs));
      results.clear();
      done.clear();
    }
    saver.finish();
  }

  Duel duel(Page page, Pair pair) {
    const bool self = pair[0] == pair[1];
    Duel duel;
    for (int game = 0; game < std::ssize(contest_.games); ++game) {
      const bool two = contest_.games[game].agents == 2;
      for (const Post& post : posts(contest_.games[game])) {
        // In a game of two, each side's match in seat 0 is the other's in seat 1.
        if (two && post.seat == 1) continue;
        for (int side = 0; side < (self ? 1 : 2); ++side) {
          const Fixture match = fixture(contest_, game, post.seat, sheet_.entrants[pair[side]],
                                        {{sheet_.entrants[pair[1 - side]], 0}});
          const std::vector<Takings> takings = play(contest_, match, page.first, page.count);
          duel.all[side].add(takings[match.own], share(post));
          if (!two) continue;
          duel.first_seat[side].add(takings[0], share(post));
          duel.all[self ? 0 : 1 - side].add(takings[1], share(post));
        }
      }
    }
    progress_.add(page.count);
    return duel;
  }

  /// An entrant's takings against the field, or in line-up number `lineup`.
  Takings against_others(Page replicates, int entrant, std::int64_t lineup) {
    Takings total;
    for (int game = 0; game < std::ssize(contest_.games); ++game) {
      for (const Post& post : posts(contest_.games[game])) {
        const Fixture match =
            fixture(contest_, game, post.seat, entrant,
                    contest_.format == Format::field
                        ? contest_.field
                        : draw_lineup(contest_.games[game], lineup, post.seat, sheet_.entrants));
        total.add(play(contest_, match, replicates.first, replicates.count)[match.own], share(post));
      }
    }
    progress_.add(replicates.count);
    return total;
  }

  /// Each line-up has replicates of its own, so that their means are independent samples.
  Takings outing(Page page, int entrant) {
    if (contest_.format == Format::field) return against_others(page, entrant, 0);
    const std::int64_t replicates = contest_.replicates();
    Takings means;
    for (int i = 0; i < page.count; ++i) {
      for (std::int64_t r = 0; r < replicates; r += pack_width) {
        const Page own{(page.first + i) * replicates + r,
                       static_cast<int>(std::min<std::int64_t>(pack_width, replicates - r))};
        const Takings takings = against_others(own, entrant, page.first + i);
        for (int lane = 0; lane < own.count; ++lane) {
          means.payoff[i] += takings.payoff[lane] / static_cast<double>(replicates);
          means.regret[i] += takings.regret[lane] / static_cast<double>(replicates);
        }
      }
    }
    return means;
  }

  void add_duels(Page page, std::span<const Duel> duels) {
    std::vector<std::vector<const Takings*>> met(size_, std::vector<const Takings*>(size_));
    for (std::size_t k = 0; k < duels.size(); ++k) {
      for (int side = 0; side < (pairs_[k][0] == pairs_[k][1] ? 1 : 2); ++side) {
        const int i = pairs_[k][side], j = pairs_[k][1 - side];
        met[i][j] = &duels[k].all[side];
        if (alone()) std::ranges::fill(met[i], met[i][j]);
        add_mean(sheet_.first_seat[i][j], duels[k].first_seat[side], page);
      }
    }
    std::vector<Takings> means(size_);
    for (int i = 0; i < size_; ++i) {
      std::array<double, pack_width> wins{};
      for (int j = 0; j < size_; ++j) {
        add_mean(sheet_.payoffs[i][j], *met[i][j], page);
        if (j != i || size_ == 1) means[i].add(*met[i][j], 1);
        Takings lead = *met[i][j];
        lead.add(*met[j][i], -1);
        if (contest_.many_seats) {
          lead.add(*met[j][j], -1);
          lead.add(*met[i][i], 1);
        }
        for (int r = 0; r < page.count; ++r) wins[r] += lead.payoff[r] > grain_ ? 1 : 0;
      }
      record(sheet_.wins[i], wins, page);
      for (double& payoff : means[i].payoff) payoff /= max(size_ - 1, 1);
      for (double& regret : means[i].regret) regret /= max(size_ - 1, 1);
    }
    if (contest_.format == Format::round_robin || alone()) add_scores(page, means);
  }

  static void add_mean(double& mean, const Takings& takings, Page page) {
    const double own = Moments::of(std::span(takings.payoff).first(page.count)).mean;
    mean += (own - mean) * (page.count / static_cast<double>(page.first + page.count));
  }

  void add_scores(Page page, std::span<const Takings> takings) {
    for (int i = 0; i < size_; ++i) {
      record(sheet_.score[i], takings[i].payoff, page);
      record(sheet_.regret[i], takings[i].regret, page);
      for (int j = 0; j < i; ++j) {
        Takings lead = takings[i];
        lead.add(takings[j], -1);
        record(sheet_.leads[i][j], lead.payoff, page);
      }
    }
  }

  const Contest& contest_;
  Team& team_;
  Checkpoints* checkpoints_;
  Scoresheet sheet_;
  int size_;
  double grain_ = 1e-12 * largest_payoff(contest_);  ///< A smaller lead comes from rounding.
  std::vector<Pair> pairs_;
  Progress progress_;
};

}  // namespace

Scoresheet play_matches(Contest& contest, const Options& options) {
  Team team(options.threads);
  Saver saver(options.checkpoints, "forfeits", [&](Archive& archive) {
    for (Entrant& entrant : contest.entrants) archive(entrant.forfeit);
    return true;
  });
  for (;;) {
    try {
      return Season(contest, team, options).play_all();
    } catch (const Forfeit& forfeit) {
      // An interruption that reached an agent first is not its fault.
      if (options.progress) options.progress(0);
      contest.entrants[forfeit.entrant].forfeit = forfeit.what();
      saver.save();
    }
  }
}

}  // namespace hedgerow
