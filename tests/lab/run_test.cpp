// A run is a value: the same inputs give the same run, however it is copied, sliced or looked at.
#include <filesystem>
#include <fstream>

#include "lab/journal/catalog.h"
#include "lab/scenario/recording.h"
#include "lab/scenario/story.h"
#include "tests/lab/scenarios.h"

namespace regionlab::test {
namespace {

std::shared_ptr<const Scenario> light_crash() {
  return load_scenario("wal-replay", "twice", {"workloads.clicks.rate=100/s"});
}

void check_same(const Run& one, const Run& other) {
  CHECK(one.digest() == other.digest());
  CHECK(one.moment() == other.moment());
  CHECK(one.journal().events().size() == other.journal().events().size());
  CHECK(one.verdict().metrics == other.verdict().metrics);
}

TEST_CASE("one seed gives one digest, and another seed another") {
  check_same(finished_run(light_crash(), 3), finished_run(light_crash(), 3));
  CHECK(finished_run(light_crash(), 3).digest() != finished_run(light_crash(), 4).digest());
}

TEST_CASE("copy-then-continue equals a straight run, however it is sliced") {
  const Run straight = finished_run(light_crash());
  Run sliced(light_crash(), 1);
  std::vector<Run> copies;
  for (Random random(1, "slices"); !sliced.finished();) {
    const Duration until = std::min(sliced.now() + random.up_to(2_s), 60_s);
    sliced.advance_to({until}, random.between(0, 2000));
    sliced = Run(copies.emplace_back(sliced));
  }
  sliced.finish();
  check_same(sliced, straight);
  for (std::size_t index = 0; index < copies.size(); index += copies.size() / 4) {
    copies[index].finish();
    check_same(copies[index], straight);
  }
}

TEST_CASE("looking changes nothing") {
  Run watched(light_crash(), 1);
  for (Duration time = 2500_ms; time <= 60_s; time += 2500_ms) {
    watched.advance_to({time});
    CHECK(!check_named(watched.verdict(), "durability").failed());
    CHECK(watched.memory() > 0);
    Run branch = watched;
    branch.type("put 'events', 'row', 'cf:q', 'only on the branch'");
    branch.advance_to({time + 200_ms});
  }
  check_same(watched, finished_run(light_crash()));
}

TEST_CASE("the clock reads start_time at time zero, just after what setup and the preload wrote") {
  const Run run = finished_run(scenario_of(R"yaml(
duration: 1s
start_time: 2030-06-01T00:00:00Z
setup: |
  create 't', 'f'
  sleep 100
  put 't', 'setup', 'f:q', 'v'
workloads: [{preload: 1000, count: 0, key: "{seq}", columns: {"f:q": "{now}"}}]
timeline:
  - {at: 0s, do: "get 't', 'setup'", shows: 'timestamp=2030-05-31T23:59:5[89]'}
  - {at: 0s, do: "get 't', '0'", shows: 'timestamp=2030-05-31T23:59:59.999, value=1906502399000'}
expect: [store_files == 1, memstore_bytes == 0, flushes == 0, operations == 0]
)yaml"));
  CHECK(run.world().clock() == run.scenario().start_time + 1000);
  CHECK(run.verdict().passed);
}

TEST_CASE("the timeline keeps time, follows events and repeats") {
  const Run run = finished_run(scenario_of(R"yaml(
duration: 10s
setup: create 't', 'f'
timeline:
  - {every: 1s, do: "incr 't', 'r', 'f:n'"}
  - {at: 1500ms, do: sleep 5}
  - {at: 2500ms, mark: asked, do: "flush 't'"}
  - {when: flush_started, after: 2s, mark: later, do: "get_counter 't', 'r', 'f:n'", shows: 'VALUE = 4$'}
  - {at: 10s, do: "get_counter 't', 'r', 'f:n'", shows: 'VALUE = 10$'}
  - {at: 3s, do: "get 'absent', 'r'", shows: ERROR}
  - {when: split_started, mark: never}
)yaml"));
  const Verdict verdict = run.verdict();
  CHECK(verdict.passed);
  CHECK(verdict.notes.at(0).en == "test.yaml:11: there was no split_started, so this entry never ran");
  REQUIRE(run.marks().size() == 2);
  CHECK(run.marks()[1].time == run.since_zero(run.journal().events_of_kind("flush_started").back()->time) + 2_s);
}

TEST_CASE("the story tells a silent command, unless its fault tells it better") {
  const Run run = finished_run(scenario_of(R"yaml(
duration: 3s
setup: create 't', 'f'
timeline: [{at: 1s, do: "put 't', 'r', 'f:q', 'v'"}, {at: 2s, do: "pause server_of('t', 'r'), '1ms'"}]
)yaml"));
  const std::vector<StoryLine> story = story_of(run);
  REQUIRE(story.size() == 2);
  CHECK(story[0].kind == StoryLine::Kind::command);
  CHECK(story[1].kind == StoryLine::Kind::fault);
}

TEST_CASE("the story tells the routine event that a mark waited for, and nothing of a mere preload") {
  const Run run = finished_run(scenario_of(R"yaml(
duration: 3s
setup: create 't', 'f'
workloads: [{preload: 10, count: 0}]
timeline: [{at: 1s, do: "put 't', 'r', 'f:q', 'v'; flush 't'"}, {when: flush_started, mark: flushing}]
)yaml"));
  const std::vector<StoryLine> story = story_of(run);
  REQUIRE(story.size() == 3);
  CHECK(story[1].kind == StoryLine::Kind::mark);
  CHECK(story[2].kind == StoryLine::Kind::event);
  CHECK(story[2].time == story[1].time);
}

TEST_CASE("a command that fails, or shows something else, fails the run") {
  const auto verdict = [](const std::string& entry) {
    return finished_run(scenario_of("duration: 2s\ntimeline: " + entry)).verdict();
  };
  CHECK(
      check_named(verdict("{at: 1s, do: crash 'rs' + '9'}"), "timeline").detail.en.contains("There is no node 'rs9'"));
  CHECK(!verdict("{at: 1s, do: flush 'absent'}").passed);
  CHECK(!verdict("{at: 1s, do: puts 41, shows: '42'}").passed);
  CHECK(!verdict("{at: 3s, do: puts 42, shows: '42'}").passed);
}

TEST_CASE("a recording replays its inputs to the same digest") {
  const std::filesystem::path path = std::filesystem::temp_directory_path() / "regionlab-run-test.db";
  Run run(light_crash(), 5);
  run.advance_to({10_s}, 1234);
  run.type("flush 'events'");
  run.advance_to({12_s});
  run.type("pause 'rs1', '2s'");
  run.finish();
  std::ofstream(path) << "an older file";
  CHECK(complaint([&] { read_recording(path.string()); }).contains("is not a recording"));

  write_recording(run, path.string());
  Recording recording = read_recording(path.string());
  std::filesystem::remove(path);
  check_same(replay(recording), run);
  CHECK(first_divergence(recording, replay(recording)) == std::nullopt);
  recording.inputs.pop_back();
  CHECK(first_divergence(recording, replay(recording)) == 12100_ms);
}

TEST_CASE("what the client library reports bears its workload's name") {
  const Run run =
      finished_run(scenario_of(R"yaml({duration: 2s, setup: "create 't', 'f'", workloads: {name: shop, rate: 20/s},
                                               timeline: {at: 1s, do: "crash server_of('t', 'r')"}})yaml"));
  CHECK(describe(*run.journal().events_of_kind("client_retrying").at(0), Language::en).starts_with("shop meets"));
}

}  // namespace
}  // namespace regionlab::test
