// Each way in which a lesson can be untrue fails the check.
#include "tests/lesson/lessons.h"

namespace regionlab::lesson {
namespace {

constexpr std::string_view kChallengeScenario = R"(
duration: 1s
editable: [setup, workloads.load.key]
setup: create 't', 'f', {SPLITS => ['5']}
workloads: [{name: load, count: 20, key: "0_{seq}"}]
expect: [{that: hottest_region_share < 60%, points: 10}]
)";

constexpr std::string_view kChallenge = R"(---
kind: challenge
scenario: spread.yaml
---
# Spread
## Design
### Goal: Full marks
```yaml
marks: 10
```
)";

constexpr std::string_view kDrill = R"(---
kind: drill
---
# Down
```yaml scenario
duration: 12s
cluster: {profile: classroom}
timeline: [{at: 1s, hidden: true, do: "crash 'rs3'"}]
```
## On call
```yaml
until: 2s
```
### Predict: Why?
- [x] A crash
- [ ] Load
  > There is none.
### Fix: Bring it back
```yaml
until: end
expect: count(node_restarted, rs3) == 1
solution: restart 'rs3'
wrong: [restart 'rs2']
```
### Result
```yaml
expect: count(node_crashed, rs3) > 0
```
)";

TEST_CASE("a true lesson passes, in one language or two") {
  const Classroom classroom;
  CHECK(classroom.faults_of(kLesson).empty());
  classroom.write("own.zh.md", kTranslation);
  CHECK(classroom.faults_of(kLesson).empty());
}

TEST_CASE("goals must be reachable, and must take doing") {
  const Classroom classroom;
  const auto with_goal = [&](std::string_view keys) {
    return said(classroom.faults_of(changed(kLesson, "expect: memstore_bytes(t) > 0\nwrong: get 't', 'a'", keys)));
  };
  CHECK(with_goal("expect: memstore_bytes(t) > 1MB") == says("own.md:17: the solution does not reach this goal"));
  CHECK(with_goal("shows: value=w") == says("nothing matches `value=w`"));
  CHECK(with_goal("event: split_started") == says("there has been no split_started"));
  CHECK(with_goal("expect: regions(t) == 1") == says("met before the learner has done anything"));
  CHECK(with_goal("typed: put\nwrong: put 't', 'b', 'f:c', 'v'") == says("own.md:25: This is listed as wrong"));

  const std::string by_itself = changed(kLesson, "mark: ten", "do: \"crash 'rs3'\"");
  CHECK(said(classroom.faults_of(changed(by_itself, "expect: memstore_bytes(t) > 0", "event: node_crashed"))) ==
        says("Doing nothing meets this"));
}

TEST_CASE("a stated outcome must be the run's") {
  const Classroom classroom;
  const auto with_result = [&](std::string_view keys) {
    return said(classroom.faults_of(changed(kLesson, "do: flush 't'", keys)));
  };
  CHECK(with_result("do: list") == says("own.md:48: `store_files(t) == before + 1` does not hold: store_files(t) = 0"));
  CHECK(with_result("do: flush 't'\nshows: Flushed twice") == says("own.md:48: nothing matches"));
  CHECK(with_result("do: flush 'u'") == says("own.md:47: A command failed"));
  CHECK(with_result("do: flush 't'\nuntil: split_started") == says("'split_started' did not come"));
  CHECK(said(classroom.faults_of(changed(kLesson, "{{regions(t)}}", "{{p99(get)}}"))) == says("has no samples"));
}

TEST_CASE("a translation must be whole, and can change nothing that is run") {
  const Classroom classroom;
  const auto with_translation = [&](std::string_view from, std::string_view to) {
    classroom.write("own.zh.md", changed(kTranslation, from, to));
    return said(classroom.faults_of(kLesson));
  };
  CHECK(with_translation("请用\n**put**。", "") == says("The translation of own.md:30 is missing"));
  CHECK(with_translation("### 提示", "") == says("The translation of own.md:28 is missing"));
  CHECK(with_translation("一行数据的去向。", "Where a row goes.") == says("The translation of own.md:3 is missing"));
  CHECK(with_translation("- [x] 一个", "- [ ] 一个") == says("The translation of own.md:42 is missing"));
  CHECK(with_translation("{{regions(t)}}", "1") == says("own.zh.md:7: This must have the same {{…}}"));
  CHECK(with_translation("### 提示", "```hbase\nlist\n```\n### 提示") == says("This code differs"));
  CHECK(with_translation("### 结果", "### 结果\n```yaml\ndo: list\n```") == says("belong in own.md alone"));
  CHECK(with_translation("请用\n**put**。", "**请用：**命令。") == says("** makes nothing bold"));

  Lesson shipped = *load_lesson("first-crash");
  shipped.is_translated = false;
  CHECK(said(check_text(shipped).at(0).en) == says("first-crash.zh.md, is missing"));
}

TEST_CASE("a model answer must earn full marks, and a bad one must not") {
  const Classroom classroom;
  classroom.write("spread.yaml", kChallengeScenario);
  CHECK(said(classroom.faults_of(kChallenge)) == says("needs its model answer in 'spread/model.yaml'"));
  std::filesystem::create_directory(classroom.path / "spread");
  const auto with_answers = [&](std::string_view model, std::string_view bad) {
    classroom.write("spread/model.yaml", fmt::format("workloads.load.key: \"{}\"", model));
    classroom.write("spread/bad.yaml", fmt::format("workloads.load.key: \"{}\"", bad));
    return said(classroom.faults_of(kChallenge));
  };
  CHECK(with_answers("{seq % 10}_{seq}", "1_{seq}") == "");
  CHECK(with_answers("9_{seq}", "1_{seq}") == says("it earns 0 of 10 marks"));
  CHECK(with_answers("{seq % 10}_{seq}", "{9 - seq % 10}_{seq}") == says("bad.yaml: This bad answer earns full marks"));
}

TEST_CASE("a drill's fix must work, and doing nothing and the wrong fixes must not") {
  const Classroom classroom;
  const auto with = [&](std::string_view from, std::string_view to) {
    return said(classroom.faults_of(changed(kDrill, from, to)));
  };
  CHECK(classroom.faults_of(kDrill).empty());
  CHECK(with("solution: restart 'rs3'", "solution: heal") == says("the solution does not reach this goal"));
  CHECK(with("rs3) == 1", "rs3) <= 1") == says("Doing nothing meets this"));
  CHECK(with("[restart 'rs2']", "[restart 'rs2', restart 'rs3']") == says("listed as wrong, but it works"));
}

TEST_CASE("a drill hides its cause until the fix holds, and a failed fix can be tried again") {
  const Classroom classroom;
  Player player(classroom.load(kDrill));
  const auto proceed = [&] {
    player.finish_work();
    player.proceed();
    player.finish_work();
  };
  player.finish_work();
  player.choose(1);
  proceed();
  proceed();
  CHECK(player.page().phase == Phase::setback);
  CHECK(player.hides_the_cause());
  proceed();
  CHECK(player.timeline().run().now() == 2_s);
  player.type("restart 'rs3'");
  proceed();
  CHECK(player.page().phase == Phase::done);
  CHECK_FALSE(player.hides_the_cause());
  CHECK(player.score().share() == 0.5);
}

}  // namespace
}  // namespace regionlab::lesson
