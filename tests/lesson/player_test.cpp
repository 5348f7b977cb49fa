#include "lab/lesson/operator_view.h"
#include "lab/lesson/practice.h"
#include "tests/lesson/lessons.h"
#include "tests/sanitized.h"

namespace regionlab::lesson {
namespace {

struct Learner : Classroom {
  Player player;

  explicit Learner(std::string_view markdown = kLesson) : player(load(markdown)) { player.finish_work(); }

  const Page& page() const { return player.page(); }
  const Run& run() const { return player.timeline().run(); }
  void does(auto command, const auto&... arguments) {
    (player.*command)(arguments...);
    player.finish_work();
  }
};

TEST_CASE("a goal is ticked off by what the learner does, in any words") {
  Learner learner;
  CHECK(learner.page().values.at("regions(t)").en == "1");
  learner.does(&Player::proceed);
  learner.does(&Player::type, "put 't', 'a', 'nosuch:c', 'v'");
  CHECK(learner.page().phase == Phase::acting);
  learner.does(&Player::type, "2.times { |n| put 't', \"row#{n}\", 'f:q', n }");
  CHECK(learner.page().phase == Phase::done);

  // The earlier slip is no failure of the lesson's own commands.
  learner.does(&Player::type, "nonsense");
  learner.does(&Player::proceed);
  learner.does(&Player::choose, 0);
  learner.does(&Player::proceed);
  CHECK(learner.page().surprises.empty());
  CHECK(learner.page().result_values.at("store_files(t)").en == "1");
  CHECK(learner.player.score().share() == 0);
}

TEST_CASE("back restores the run, first to the step's start and then to the end of the step before") {
  Learner learner;
  const std::string at_first = learner.run().digest();
  learner.does(&Player::solve);
  const std::string after_put = learner.run().digest();
  learner.does(&Player::proceed);
  learner.does(&Player::carry_on);
  const std::string after_flush = learner.run().digest();
  CHECK(after_flush != after_put);

  learner.does(&Player::back);
  CHECK(learner.page().phase == Phase::predicting);
  CHECK(learner.run().digest() == after_put);
  learner.does(&Player::carry_on);
  CHECK(learner.run().digest() == after_flush);

  for (int times = 0; times < 3; ++times) learner.does(&Player::back);
  CHECK(learner.page().phase == Phase::acting);
  CHECK(learner.run().digest() == at_first);
  CHECK_FALSE(learner.player.can_go_back());
}

TEST_CASE("a run that the learner has led elsewhere is reported, and not passed off as the lesson's") {
  Learner learner;
  learner.does(&Player::type, "put 't', 'a', 'f:c', 'v'");
  learner.does(&Player::type, "flush 't'");
  learner.does(&Player::proceed);
  learner.does(&Player::carry_on);
  CHECK(said(learner.page().surprises.at(0).en) == says("does not hold"));
}

TEST_CASE("a part runs to a time, a mark or an event, and rewinds to before one") {
  const auto ends_at = [](std::string_view keys) {
    const Learner learner(changed(kLesson, "## Write\n",
                                  fmt::format("## Start\n```yaml\ndo: crash 'rs3'\nuntil: 1s\n```\n"
                                              "## Go\n```yaml\n{}\n```\n## Write\n",
                                              keys)));
    Player player = learner.player.fork();
    player.proceed();
    player.finish_work();
    CHECK(player.page().surprises.empty());
    return player.timeline().run();
  };
  CHECK(ends_at("until: 5s").now() == 5_s);
  CHECK(ends_at("until: +5s").now() == 6_s);
  CHECK(ends_at("until: ten\nafter: 1s").now() == 11_s);
  CHECK(ends_at("until: end").now() == 20_s);
  CHECK(ends_at("rewind: -400ms").now() == 600_ms);
  const Run expired = ends_at("until: session_expired(rs3)");
  CHECK(expired.since_zero(expired.journal().events_of_kind("session_expired").at(0)->time) == expired.now());
  // Only a later event counts, even one at the very moment of the command.
  CHECK(ends_at("do: crash 'rs2'\nuntil: node_crashed").journal().events_of_kind("node_crashed").size() == 2);
}

TEST_CASE("numbers keep their units through arithmetic and notes, and across runs") {
  const Learner learner(R"(# Numbers
```yaml scenario
duration: 2s
cluster: {profile: classroom}
setup: create 't', 'f'
workloads: [{rate: 50/s, key: "{pad(seq, 8)}"}]
variants: {fast: {workloads.0.rate: 100/s}}
```
## Slow
```yaml
until: end
note: {slow: throughput, wait: p50, keys: key_bytes, server: region_opened.node}
```
### Result
```yaml
variant: fast
until: end
expect: [throughput > 1.5 * slow, p50 < 10 * wait, key_bytes == keys, "count(node_crashed, server) == 0"]
```
{{keys * 2}} {{key_bytes / keys}} {{hottest_region_share as %}} {{zookeeper.session.timeout}} {{base.key_bytes}} {{2s - 500ms}}
)");
  Player player = learner.player.fork();
  player.proceed();
  player.finish_work();
  CHECK(player.page().surprises.empty());
  CHECK(plain(filled(player.step().result->prose, player.page().result_values).at(0).cells.at(0).en) ==
        "16 B 1 100% 6 s 8 B 1.5 s");
}

TEST_CASE("a loss that is yet to come is not counted") {
  const Learner learner(R"(# Losses
```yaml scenario
duration: 60s
cluster: {profile: classroom}
setup: create 't', 'f', {DURABILITY => 'SKIP_WAL'}
timeline: [{at: 0s, do: "put 't', 'a', 'f:c', 1; sleep 5; crash server_of 't', 'a'"}]
```
## Before the crash
```yaml
until: 2s
```
{{lost_writes}}
)");
  CHECK(learner.page().values.at("lost_writes").en == "0");
}

TEST_CASE("an edit runs the step again, and a bad one leaves the run as it was") {
  Learner learner(R"(# Keys
```yaml scenario
duration: 1s
setup: create 't', 'f', {SPLITS => ['5']}
workloads: [{name: load, count: 20, key: "0_{seq}"}]
```
## Spread
```yaml
edit: [workloads.load.key, setup, hbase.hregion.memstore.flush.size]
until: end
expect: hottest_region_share == 1
```
### Goal: Use both regions
```yaml
expect: hottest_region_share < 60%
solution: {workloads.load.key: "{seq % 10}_{seq}"}
```
)");
  CHECK(learner.page().edits.at(0).value == "0_{seq}");
  CHECK(learner.page().edits.at(2).value == "128 MB");
  const std::string before = learner.run().digest();
  learner.does(&Player::edit, std::vector<Edit>{{"workloads.load.key", "{sqe}"}});
  CHECK(said(learner.page().refusal->en) == says("Did you mean 'seq'?"));
  learner.does(&Player::edit, std::vector<Edit>{{"workloads.load.key", "{seq % 10}_{seq}"}, {"setup", "create 't'"}});
  CHECK(said(learner.page().refusal->en) == says("`setup` failed"));
  CHECK(learner.run().digest() == before);

  learner.does(&Player::edit, std::vector<Edit>{{"setup", "create 't', 'f', {SPLITS => ['5']}"}});
  CHECK(learner.page().phase == Phase::done);
  CHECK(learner.page().surprises.empty());
}

TEST_CASE("a drill's seed picks victim and time, and its log tells of no pause" * doctest::skip(test::kSanitized)) {
  const auto drill = load_lesson("vanishing-server");
  std::vector<std::string> incidents;
  for (const auto seed : seeds_to_check(*drill)) {
    Player player(drill, {.seed = seed});
    player.finish_work();
    const Journal& journal = player.timeline().run().journal();
    const Event& pause = *journal.events_of_kind("node_paused").at(0);
    CHECK_FALSE(is_seen_by_operator(pause));
    CHECK(is_seen_by_operator(*journal.events_of_kind("server_aborted").at(0)));
    incidents.push_back(player.page().values.at("victim").en + format_duration(player.timeline().run().now()));
  }
  CHECK(std::ranges::count(incidents, incidents.front()) == 1);
}

TEST_CASE("a missed question comes back for review, until its points are made") {
  const auto question = load_lesson("server-dies");
  Progress progress;
  const auto is_up_for = [&](const InterviewPlan& plan) {
    return std::ranges::any_of(pick_questions(plan, progress),
                               [&](const auto& each) { return each->name == question->name; });
  };
  CHECK(is_up_for({.topic = "failure"}));
  CHECK_FALSE(is_up_for({.topic = "keys"}));
  CHECK_FALSE(is_up_for({.review = true}));
  progress.finish(*question, 0.6);
  CHECK(is_up_for({.review = true}));
  CHECK(pick_questions({}, progress).back()->name == question->name);
  progress.finish(*question, 2.0 / 3);
  CHECK_FALSE(is_up_for({.review = true}));

  Sitting mock = begin_sitting({.minutes = 5}, progress);
  CHECK(mock.has_more());
  mock.began -= std::chrono::minutes(5);
  CHECK_FALSE(mock.has_more());
}

}  // namespace
}  // namespace regionlab::lesson
