#include "api/stored.hpp"

#include <atomic>
#include <random>

#include "framework/input/file.hpp"
#include "framework/store/stopwatch.hpp"
#include "tests/support/runs.hpp"

namespace hedgerow::test {
namespace {

using std::filesystem::path;

const char* const pennies = R"({"game": "matching_pennies", "agents": [{"type": "hedge", "count": 2}],
  "feedback": {"type": "expected", "noise": 1}, "rounds": 600, "replicates": 3, "samples": 5})";

std::atomic<int> moves = 0;

/// Mostly plays the action that has paid more.
template <bool saves>
struct Counter : Agent {
  explicit Counter(const Seat&) {}
  void strategy(const Turn& turn, std::span<double> shares) override {
    ++moves;
    shares[turn.random.uniform() < 0.3 ? turn.random.below(2) : paid[1] > paid[0] ? 1 : 0] = 1;
  }
  void learn(const Observation& seen) override { paid[seen.action] += seen.payoff; }
  bool keep(Archive& archive) override { return saves && archive(paid); }
  std::vector<double> paid{0, 0};
};

const Registry& types() {
  static const Registry all =
      builtins().add(agent_type<Counter<true>>("saves")).add(agent_type<Counter<false>>("forgets"));
  return all;
}

std::string bytes_of(const Output& output) {
  std::string all = json_text(output.json);
  for (const File& file : output.files) all += file.text;
  return all;
}

std::string bytes_in(const path& folder) {
  std::string all;
  for (const path& file : std::set<path>(std::filesystem::directory_iterator(folder), {})) {
    if (!file.filename().string().starts_with('.') && !file.filename().string().starts_with(Store::file_name))
      all += file_bytes(file);
  }
  return all;
}

std::string perform(const std::string& name, const Scenario& study, const Storage& storage = {},
                    unsigned threads = 1) {
  const Output output =
      perform_stored(name, study, types(), {.threads = threads, .series = true}, {}, storage);
  if (!storage.folder.empty()) write_output(storage.folder, output);
  return bytes_of(output);
}

/// Stops a study after so many `reports` of progress, again and again until it is done.
std::string limp(const std::string& name, const Scenario& study, unsigned threads = 1, int reports = 3) {
  struct Stop {};
  const TempFolder folder;
  for (int lives = 0; lives < 200; ++lives) {
    const auto stop_soon = [left = reports](double) mutable {
      if (--left <= 0) throw Stop{};
    };
    try {
      const Output output =
          perform_stored(name, study, types(), {.threads = threads, .series = true, .progress = stop_soon},
                         {}, {.folder = folder.path(), .checkpoint_seconds = 0});
      CHECK(lives > 0);
      return bytes_of(output);
    } catch (const Stop&) {
    }
  }
  return "it never finished";
}

void kill_twenty_times(const std::string& command, const Scenario& study) {
  const TempFolder folder;
  const path out = folder.path() / "out";
  const std::string line = fmt::format("{} {} --checkpoint 0.02 --out {}", command,
                                       folder.write("study.json", study.json.dump()).string(), out.string());
  const Stopwatch watch;
  REQUIRE(hedgerow(line).status == 0);
  double seconds = watch.seconds();
  const std::string expected = bytes_in(out);
  remove_all(out);
  std::mt19937 random(1);
  for (int kills = 0; kills < 20;) {
    const double wait = seconds * (0.02 + 0.4 * static_cast<double>(random()) * 0x1p-32);
    const Finished finished = hedgerow(line, fmt::format("timeout --foreground -s KILL {:.4f}", wait));
    if (finished.status == 137 || finished.status == 124) {
      ++kills;
      continue;
    }
    REQUIRE_MESSAGE(finished.status == 0, finished.err);
    CHECK((bytes_in(out) == expected));
    remove_all(out);
    seconds *= 0.9;
  }
  CHECK(hedgerow(line + " --threads 3").status == 0);
  CHECK((bytes_in(out) == expected));
}

}  // namespace

TEST_CASE("a sweep and a long run survive SIGKILL at 20 random moments") {
  kill_twenty_times(
      "sweep",
      scenario(pennies,
               {{"rounds", 10000},
                {"replicates", 32},
                {"sweep", parse_json(R"({"agents.0.rate": {"from": 0.1, "to": 1, "points": 60}})")}}));
  kill_twenty_times("run", scenario(pennies, {{"rounds", 200000}, {"replicates", 70}}));
}

TEST_CASE("every kind of game and agent carries on from a checkpoint with the same bytes") {
  const std::string network =
      R"("game": {"type": "network", "built_in": "braess", "shocks": 0.1, "incidents": {"chance": 0.05, "rounds": 9},
      "events": [{"round": 256, "demand_factor": 0.5}, {"round": 900, "demand_factor": 2}])";
  for (
      const std::string& keys : std::vector<std::string>{
          R"("record": [1], "measure": ["first_passage", "regret", "average_nash_gap"], "thresholds": {"extinct": 0.3})",
          R"("replicates": 40, "feedback": {"type": "bandit", "delay": 3, "drop": 0.2}, "agents": ["exp3", "saves"], "record": [0, 35])",
          R"("game": {"type": "prisoners_dilemma", "shocks": 1}, "agents": ["tit_for_tat", "q_learning"], "tremble": 0.1, "feedback": null)",
          R"("game": {"type": "minority", "memory": 3}, "agents": [{"type": "inductive", "count": 201}], "feedback": null)",
          R"("game": {"type": "congestion", "shocks": 1, "resources": [{"cost": [0, 1, 1]}, {"cost": "sqrt(load) + 3"}]}, "agents": [{"type": "hedge", "count": 5}])",
          R"("game": {"type": "congestion", "resources": [{"cost": [0, 1]}, {"cost": [1, 2]}]}, "agents": [{"type": "hedge", "count": 5}], "feedback": "sampled")",
          R"("game": {"type": "sequence", "bernoulli": [0.4, 0.6]}, "agents": ["ucb1"], "feedback": null)",
          network +
              R"(, "trips_per_agent": 20}, "agents": ["hedge"], "feedback": "sampled", "replicates": 2)",
          network +
              R"(, "population": "flows"}, "agents": ["hedge", "accelerated"], "feedback": null, "replicates": 2)"}) {
    Scenario study = scenario(pennies, {{"rounds", 1100}});
    study.json.update(parse_json('{' + keys + '}'));
    CHECK_MESSAGE((limp("run", study, 1, 2) == perform("run", study)), keys);
  }
  const Scenario ensemble = scenario(pennies, {{"rounds", 5}, {"replicates", 200}});
  for (const char* name : {"sde", "compare"}) CHECK((limp(name, ensemble, 1, 7) == perform(name, ensemble)));
  CHECK((limp("run", scenario(pennies, {{"replicates", 200}}), 3) ==
         perform("run", scenario(pennies, {{"replicates", 200}}))));
  for (const char* game :
       {R"("prisoners_dilemma")", R"({"type": "minority"}, "field": [{"type": "hedge", "count": 4}])"}) {
    const Scenario contest = scenario(fmt::format(
        R"({{"game": {}, "entrants": ["exp3", "hedge", "saves"], "rounds": 20, "replicates": 40}})", game));
    CHECK((limp("tournament", contest) == perform("tournament", contest)));
  }
}

TEST_CASE("an agent that saves its state carries on, and one that cannot restarts its replicate") {
  const auto moves_made = [](const char* type) {
    const Scenario study = scenario(
        pennies, {{"agents", {type, "hedge"}}, {"feedback", nullptr}, {"rounds", 512}, {"replicates", 64}});
    const std::string expected = perform("run", study);
    moves = 0;
    CHECK((limp("run", study, 1, 4) == expected));
    return moves / 32;
  };
  // The stop comes in round 512 of the second cohort, whose last checkpoint was at 256.
  CHECK(moves_made("saves") == 2 * 513 + 256);
  CHECK(moves_made("forgets") == 2 * 513 + 512);
}

TEST_CASE("adding points computes only the new ones") {
  const TempFolder folder;
  Scenario study = scenario(
      pennies, {{"agents", {"saves", "hedge"}}, {"feedback", nullptr}, {"rounds", 9}, {"replicates", 1}});
  perform("sweep", study.set("sweep", {{"tremble", {0.1, 0.3}}}), {folder.path()});
  const std::string expected = perform("sweep", study.set("sweep", {{"tremble", {0.1, 0.2, 0.3}}}));
  moves = 0;
  CHECK((perform("sweep", study, {folder.path()}) == expected));
  CHECK(moves == 10);
}

TEST_CASE("a folder is refused to another study, to changed inputs and to a second writer") {
  const TempFolder folder;
  const path out = folder.path() / "out";
  folder.write("game.csv", "1,0\n0,1\n");
  Scenario study =
      scenario(pennies, {{"game", {{"type", "zero_sum"}, {"file", "game.csv"}}}, {"record", {0}}});
  study.file = folder.path() / "study.json";
  const auto complaint = [&](const char* name, const Scenario& other) {
    return refusal([&] { perform(name, other, {out}); });
  };

  CHECK_CONTAINS(complaint("run", Scenario(study).set("rounds", -1)), "rounds");
  CHECK(is_empty(out));
  perform("run", study, {out});
  const std::string before = bytes_in(out);
  CHECK(complaint("run", study) == "accepted");
  CHECK_CONTAINS(complaint("run", Scenario(study).set("feedback.noise", 2)),
                 "differs in scenario.feedback.noise");
  CHECK_CONTAINS(complaint("sweep", study), "made by `hedgerow run`");
  CHECK_CONTAINS(refusal([&] { write_output(out, {}); }), "holds another study");
  {
    const Output held = perform_stored("run", study, types(), {}, {}, {out});
    CHECK_CONTAINS(complaint("run", study), "in use");
  }
  folder.write("game.csv", "1,0\n0,2\n");
  CHECK_CONTAINS(complaint("run", study), "'game.csv' has changed");
  CHECK_CONTAINS(refusal([&] { perform("run", Scenario(study).set("rounds", -1), {out, true}); }), "rounds");
  CHECK((bytes_in(out) == before));

  folder.write("out/notes.txt", "mine");
  perform("run", study.set("record", nullptr), {out, true});
  CHECK(!exists(out / "paths.csv"));
  CHECK(exists(out / "notes.txt"));
  folder.write("out/hedgerow.sqlite", std::string(5000, 'x'));
  CHECK_CONTAINS(complaint("run", study), "not a database");
  remove(out / Store::file_name);
  CHECK_CONTAINS(complaint("run", study), "unknown study");
}

TEST_CASE("a full disk leaves the earlier points readable") {
  const TempFolder folder;
  Scenario study = scenario(pennies).set("sweep", {{"tremble", {0.1, 0.2}}});
  const path out = folder.path() / "out";
  perform("sweep", study, {out});
  const std::string before = bytes_in(out);
  study.set("sweep", parse_json(R"({"tremble": {"from": 0.1, "to": 0.2, "points": 300}})"));
  const std::string line =
      fmt::format("sweep {} --out {}", folder.write("study.json", study.json.dump()).string(), out.string());
  const Finished full = hedgerow(line, "trap '' XFSZ; ulimit -f 200;");
  CHECK(full.status == 1);
  CHECK_CONTAINS(full.err, "make room");
  CHECK((bytes_in(out) == before));
  CHECK(Json::parse(hedgerow(line + " --dry-run --json").out)["to_do"] <= 298);
  CHECK((perform("sweep", study, {out}) == perform("sweep", study)));
}

TEST_CASE("however it is split into shards, the result has the same bytes") {
  const Scenario ensemble = scenario(pennies, {{"rounds", 3}, {"replicates", 70000}, {"record", {0, 69999}}});
  const Scenario few = scenario(pennies, {{"replicates", 100}, {"sweep", {{"tremble", {0, 0.1}}}}});
  const Scenario roads = scenario(
      R"({"game": {"type": "network", "built_in": "braess"}, "agents": ["exp3"], "rounds": 30, "replicates": 4})");
  for (const auto& [name, study, count] : std::vector<std::tuple<std::string, Scenario, int>>{
           {"run", ensemble, 3},
           {"sde", scenario(pennies, {{"rounds", 3}, {"replicates", 70}}), 4},
           {"run", roads, 3},
           {"sweep", few, 2},
           {"sweep", few, 5}}) {
    const TempFolder folder;
    std::vector<path> shards;
    for (int index = count - 1; index >= 0; --index)
      perform(name, study,
              {.folder = shards.emplace_back(folder.path() / std::to_string(index)), .shard = {index, count}},
              2);
    int played = 0;
    const Options options{.series = true,
                          .progress = [&](double done) { played += done < 1 && name != "sweep" ? 1 : 0; }};
    CHECK((bytes_of(merge(shards, [](const Scenario&) { return types(); }, options, {})) ==
           perform(name, study)));
    CHECK(played == 0);
  }
}

TEST_CASE("merge names missing, repeated and foreign shards") {
  const TempFolder folder;
  const std::string here = "cd " + folder.path().string() + ";";
  folder.write("s.json", scenario(pennies, {{"sweep", {{"tremble", {0, 0.1, 0.2, 0.3}}}}}).json.dump());
  for (const char* words : {"--shard 1/3 --out a", "--shard 2/3 --out b", "--shard 3/3 --out c",
                            "--shard 2/3 --seed 5 --out x", "--out whole"})
    REQUIRE(hedgerow(fmt::format("sweep s.json {}", words), here).status == 0);
  const auto complaint = [&](const std::string& words) {
    const Finished finished = hedgerow(words, here);
    CHECK(finished.status == 2);
    return finished.err;
  };
  CHECK_CONTAINS(complaint("merge a c"), "missing shard 2/3");
  CHECK_CONTAINS(complaint("merge x a c"), "'x' is foreign: it differs in scenario.seed");
  CHECK_CONTAINS(complaint("merge a a b c"), "repeats shard 1/3");
  CHECK_CONTAINS(complaint("merge a b c --out b --replace"), "is one of the shards");
  CHECK_CONTAINS(complaint("merge a b nowhere"), "'nowhere' holds no shard");
  CHECK_CONTAINS(complaint("sweep s.json --shard 2/3 --out a"), "holds shard 1/3");
  CHECK_CONTAINS(complaint("sweep s.json --shard 4/3 --out d"), "write I/N");
  CHECK_CONTAINS(complaint("sweep s.json --shard 1/3"), "add --out");
  CHECK(hedgerow("merge c b a --out all", here).status == 0);
  CHECK((bytes_in(folder.path() / "all") == bytes_in(folder.path() / "whole")));
}

TEST_CASE("a sample of each stored format can be carried on, and a later format is refused") {
  for (int format = 1; format <= Store::format; ++format) {
    const TempFolder folder;
    const path sample = fmt::format("tests/api/stores/format_{}", format);
    Scenario study = Scenario::load(sample / "sweep.json");
    copy(sample / Store::file_name, folder.path());
    // No type is known, so every point must come from the store.
    const Json points = perform_stored("sweep", study, Registry(), {}, {}, {folder.path()}).json["points"];
    REQUIRE(points.size() == 2);
    CHECK(points[1]["result"]["value"] == doctest::Approx(0.75));
    study.json["sweep"]["game.payoffs.0.0"].push_back(4);
    CHECK_CONTAINS(perform("sweep", study, {folder.path()}), "0.8");

    Database(folder.path() / Store::file_name).run("PRAGMA user_version = 99");
    CHECK_CONTAINS(refusal([&] { perform("sweep", study, {folder.path(), true}); }), "it has format 99");
  }
}

}  // namespace hedgerow::test
