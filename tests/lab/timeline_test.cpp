#include "lab/timeline/timeline.h"

#include <doctest/doctest.h>

#include "lab/timeline/footprint.h"

namespace regionlab {
namespace {

const Run& origin() {
  static const Run run(load_scenario({.origin = "timeline.yaml", .text = R"(
duration: 20s
cluster: {servers: 3, profile: classroom}
setup: create 'events', 'cf', {NUMREGIONS => 3, SPLITALGO => 'HexStringSplit'}
workloads:
  - {name: clicks, table: events, clients: 4, rate: 100/s, mix: {put: 100}, key: "{hex(crc32(seq), 8)}"}
)"}),
                       7);
  return run;
}

constexpr CheckpointPolicy kDense{.steps_apart = 500};

std::string straight_digest(Duration time, const std::vector<std::pair<Duration, std::string>>& inputs = {}) {
  Run run = origin();
  for (const auto& [at, text] : inputs) {
    run.advance_to({at});
    run.type(text);
  }
  run.advance_to({time});
  return run.digest();
}

std::string digest_at(Timeline& timeline, Duration time) {
  timeline.seek(time);
  timeline.work();
  return timeline.run().digest();
}

void type_at(Timeline& timeline, Duration time, const std::string& text) {
  digest_at(timeline, time);
  timeline.type(text);
}

bool is_expiry(const Event& event) { return event.kind == "session_expired"; }

TEST_CASE("a seek in either direction gives the digest of a straight run") {
  Timeline timeline(origin(), {}, kDense);
  for (const Duration time : {9_s, 1500_ms, 0_s, 7_s, 6999_ms, 12_s, 9_s}) {
    CHECK(digest_at(timeline, time) == straight_digest(time));
    CHECK(timeline.run().now() == time);
  }
  CHECK(timeline.furthest(0).now() == 12_s);
  CHECK(timeline.branches().size() == 1);
}

TEST_CASE("a seek does no more than its slice, and carries on where it stopped") {
  Timeline timeline(origin(), {}, kDense);
  timeline.seek(5_s);
  int slices = 0;
  for (bool arrived = false; !arrived; ++slices) {
    const std::int64_t before = timeline.run().moment().steps;
    arrived = timeline.work(300);
    CHECK(timeline.run().moment().steps - before <= 300);
  }
  CHECK(slices > 5);
  CHECK(timeline.run().digest() == straight_digest(5_s));
}

TEST_CASE("a seek into the played past replays only from the nearest checkpoint") {
  Timeline timeline(origin(), {}, kDense);
  digest_at(timeline, 15_s);
  timeline.seek(8_s);
  CHECK(timeline.work(kDense.steps_apart + 1));
}

TEST_CASE("inputs are replayed when the playhead passes them again") {
  Timeline timeline(origin(), {}, kDense);
  type_at(timeline, 2_s, "crash 'rs2'");
  type_at(timeline, 2_s, "flush 'events'");
  const std::string first_time = digest_at(timeline, 10_s);

  CHECK(digest_at(timeline, 1_s) == straight_digest(1_s));
  timeline.run_until([](const Event&) { return false; }, 10_s);
  timeline.work();
  CHECK(timeline.run().digest() == first_time);
  CHECK(first_time == straight_digest(10_s, {{2_s, "crash 'rs2'"}, {2_s, "flush 'events'"}}));
  CHECK(timeline.branches().size() == 1);
}

TEST_CASE("an input in the past starts a branch, and both futures are kept") {
  Timeline timeline(origin(), {}, kDense);
  type_at(timeline, 4_s, "crash 'rs2'");
  digest_at(timeline, 12_s);
  type_at(timeline, 3_s, "crash 'rs3'");

  REQUIRE(timeline.branches().size() == 2);
  CHECK(timeline.current_branch() == 1);
  CHECK(timeline.branches()[1].name == "crash 'rs3'");
  CHECK(timeline.branches()[1].fork == 3_s);
  CHECK(digest_at(timeline, 11_s) == straight_digest(11_s, {{3_s, "crash 'rs3'"}}));
  CHECK(timeline.run().world().kernel().is_up(node_of(Role::server, 2)));

  timeline.switch_to(0, 11_s);
  timeline.work();
  CHECK(timeline.run().digest() == straight_digest(11_s, {{4_s, "crash 'rs2'"}}));
  CHECK(timeline.furthest(0).now() == 12_s);
  CHECK(timeline.furthest(1).now() == 11_s);

  timeline.switch_to(1, 11_s);
  type_at(timeline, 5_s, "heal");
  CHECK(timeline.branches()[2].parent == 1);
  type_at(timeline, 1_s, "heal");
  CHECK(timeline.branches()[3].parent == 0);
  CHECK(timeline.parting_of(1, 2) == 5_s);
  CHECK(timeline.parting_of(2, 0) == 3_s);
  CHECK(timeline.parting_of(3, 3) == Duration::forever());
}

TEST_CASE("the inputs of a recording lie in the future, and acting before them branches") {
  Run recorded = origin();
  recorded.advance_to({3_s});
  recorded.type("crash 'rs1'");
  recorded.advance_to({6_s});

  Timeline timeline(origin(), recorded.inputs());
  type_at(timeline, 1_s, "sleep 1");
  CHECK(timeline.current_branch() == 1);
  timeline.switch_to(0, 1_s);
  CHECK(digest_at(timeline, 6_s) == recorded.digest());
}

TEST_CASE("running until an event stops at its time, and stepping back returns there") {
  Timeline timeline(origin(), {}, kDense);
  type_at(timeline, 1_s, "crash 'rs2'");
  timeline.run_until(is_expiry, 20_s);
  timeline.work();
  REQUIRE(timeline.found() != 0);
  const Duration expiry = timeline.run().now();
  CHECK(timeline.run().since_zero(timeline.run().journal().event(timeline.found()).time) == expiry);
  CHECK(timeline.run().digest() == straight_digest(expiry, {{1_s, "crash 'rs2'"}}));

  timeline.run_until(is_expiry, 20_s);
  timeline.work();
  CHECK(timeline.found() == 0);
  CHECK(timeline.run().now() == 20_s);

  for (const Duration expected : {expiry, 0_s}) {
    timeline.step_back(is_expiry);
    timeline.work();
    CHECK(timeline.run().now() == expected);
  }
}

TEST_CASE("checkpoints stay within their budget, and are densest near the playhead") {
  const std::int64_t budget = 12 * origin().memory() + 6 * kMegabyte;
  Timeline timeline(origin(), {}, {.steps_apart = 100, .memory_budget = budget, .most_landmarks = 8});
  digest_at(timeline, 20_s);
  const Checkpoints& checkpoints = timeline.checkpoints();
  CHECK(checkpoints.count() <= 12);
  CHECK(checkpoints.memory() <= budget);
  CHECK(checkpoints.latest({}, 19800_ms).now() > 19_s);
  CHECK(digest_at(timeline, 5_s) == straight_digest(5_s));
}

TEST_CASE("landmarks lie evenly, wherever the playhead has been since") {
  Timeline timeline(origin(), {}, {.steps_apart = 100, .most_landmarks = 20});
  digest_at(timeline, 20_s);
  const std::int64_t steps = timeline.run().moment().steps - origin().moment().steps;
  for (Duration time = 19_s; time < 20_s; time += 50_ms) digest_at(timeline, 39_s - time);
  for (Duration time = 19_s; time > 0_s; time = time - 700_ms) {
    timeline.seek(time);
    CHECK(timeline.work(steps / 9));
  }
}

TEST_CASE("what was written and dropped again between two checkpoints does not count against the budget") {
  const Run earlier(load_scenario({.origin = "churn.yaml", .text = R"(
duration: 10m
cluster: {servers: 1, profile: classroom}
setup: create 'events', 'cf'
workloads: [{rate: 1/s, key: same, value_size: 100KB}]
)"}),
                    1);
  Run later = earlier;
  later.finish();
  REQUIRE(later.world().files().bytes_taken() > 2 * later.memory());
  CHECK(added_footprint(earlier, later) < later.memory() + kMegabyte);
}

TEST_CASE("with no memory to spare, few checkpoints are kept, and a seek is still exact") {
  Timeline timeline(origin(), {}, {.steps_apart = 500, .memory_budget = 0});
  digest_at(timeline, 6_s);
  CHECK(timeline.checkpoints().count() <= 2 + CheckpointPolicy{}.most_passing);
  CHECK(digest_at(timeline, 3_s) == straight_digest(3_s));
}

}  // namespace
}  // namespace regionlab
