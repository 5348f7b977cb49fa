// What keeps the window quick on large runs must not change what it shows.
#include "gui/model/data/read_trace.h"
#include "gui/model/panels/console_model.h"
#include "gui/model/side_by_side.h"
#include "tests/gui/played.h"

namespace regionlab::gui {
namespace {

// All that a chronicle can tell, as text.
std::string contents_of(const Chronicle& chronicle, const Run& run) {
  std::string told;
  const auto tell = [&](const auto& events) {
    for (const EventId event : events) told += fmt::format("{} ", event);
    told += '\n';
  };
  const StoreHistory& stores = chronicle.stores();
  tell(chronicle.faults());
  tell(chronicle.headlines(run));
  tell(stores.upheavals(run.journal()));
  tell(stores.splits(run.journal()));
  for (const NodeId server : {kRs1, kRs2, kRs3}) tell(chronicle.story_of(server, run));
  for (const Recovery& recovery : chronicle.recoveries())
    tell(std::array<EventId, 3>{recovery.known_from, recovery.steps.back().event, recovery.finished});
  for (const std::int64_t root : chronicle.procedures().roots()) {
    const Procedure& procedure = *chronicle.procedures().find(root);
    tell(std::array{procedure.submitted, procedure.finished});
    tell(procedure.steps);
    tell(procedure.spawnings);
  }
  for (const BytesView row : {"", "3", "7", "f"}) {
    std::vector<RegionId> regions = stores.regions_with("events", row);
    std::ranges::sort(regions);
    for (const RegionId region : regions) {
      REQUIRE(stores.region(region)->contains(row));
      tell(stores.events_of(region, run.journal()));
      tell(chronicle.story_of(region, run));
    }
  }
  return told + std::to_string(stores.bytes_written("events", run.journal()).flushed);
}

TEST_CASE("a chronicle that has changed branches is the one that would be made afresh") {
  Sandbox box;
  const auto check_chronicle = [&] {
    Chronicle afresh;
    afresh.follow(box.workspace.furthest());
    CHECK(contents_of(box.workspace.chronicle(), box.workspace.furthest()) ==
          contents_of(afresh, box.workspace.furthest()));
  };
  box.seek(2_s);
  box.type("crash 'rs2'");
  box.seek(15_s);
  box.type("flush 'events'; split 'events'");
  box.seek(20_s);
  const std::size_t regions = box.workspace.chronicle().stores().regions_with("events", "3").size();
  CHECK(regions == 2);

  box.seek(4_s);  // in the middle of the recovery
  box.type("restart 'rs2'");
  CHECK(box.workspace.chronicle().stores().regions_with("events", "3").size() == 1);
  check_chronicle();
  box.seek(18_s);
  check_chronicle();

  box.workspace.finding.emplace();
  box.workspace.switch_to(0, 10_s);
  CHECK(!box.workspace.finding);
  check_chronicle();
  CHECK(box.workspace.faults_of(0).size() == 1);
  CHECK(box.workspace.faults_of(1).size() == 1);
  CHECK(box.workspace.faults_of(0) != box.workspace.faults_of(1));
}

TEST_CASE("a model that takes several frames is of one moment, since the run waits for it") {
  Sandbox box;
  static double seconds = 0;
  const auto slow_clock = [] { return seconds += 0.01; };
  const Moment before = box.workspace.cluster_moment();
  box.player().play();
  box.player().advance(2, {});
  const Moment surveyed = box.workspace.run().moment();
  box.workspace.update(0, {slow_clock, 0});
  int frames = 0;
  for (; box.workspace.cluster_moment() == before; ++frames) {
    REQUIRE(box.workspace.run().moment() == surveyed);
    box.workspace.update(0.01, {slow_clock, 0});
  }
  CHECK(frames > 3);
  CHECK(box.workspace.cluster_moment() == surveyed);
  CHECK(box.cluster().servers.size() == 3);
  CHECK(box.card(kRs1).regions.front().memstore > 0);

  box.player().advance(1, {});
  const Duration waiting_at = box.workspace.run().now();
  seconds += 100;
  for (const double frame : {0.0, 0.25, 0.25}) box.workspace.update(frame, {slow_clock, 0});
  CHECK(box.workspace.run().now() == waiting_at);
  box.workspace.update(0, {});
  CHECK(box.workspace.run().now() == waiting_at + 500_ms);  // it has made up for the wait
}

TEST_CASE("the console cuts a very long line short, and shows the end of a very long answer") {
  Played played("create 't', 'cf'");
  played.type("puts '行' * 100_000");
  std::vector<ConsoleRow> rows = console_rows(played.run(), Language::en, 100, 2000);
  CHECK(rows.size() < 100);
  CHECK(rows.back().text.ends_with("more)"));

  played.type("puts (1..5000).to_a.join(\"\\n\")");
  rows = console_rows(played.run(), Language::en, 100, 3);
  REQUIRE(rows.size() == 3);
  CHECK(rows.front().text == "4998");
  CHECK(rows.back().text == "5000");
}

TEST_CASE("the trace of a get stops early in a very wide row, and says so") {
  Played played("create 't', 'cf'", R"(workloads: [{preload: 3000, count: 1, key: a, columns: {"cf:{seq}": 1}}])");
  const auto outcome_for = [&](const Bytes& row) {
    return trace_read(played.region_with("t", row), Scan::of_row(row), played.run().world().clock()).outcome.text.en;
  };
  CHECK(outcome_for("a") == "In its first 2,000 cells it reads 1 of 1 file.");
  CHECK(outcome_for("b") == "Finds nothing, and reads no file.");
}

TEST_CASE("a run that is replaced, or closed beside another, is freed over the frames that follow") {
  Sandbox box;
  box.seek(10_s);
  const std::weak_ptr<const Run> old = box.player().timeline().kept_runs().front();
  const Deadline passed{[] { return 1.0; }, 0};
  SideBySide beside(box.workspace);
  beside.open_branch(0);
  beside.close();
  box.workspace.show(Timeline(box.player().timeline().origin()));
  box.workspace.update(0, passed);
  CHECK(box.workspace.is_busy());
  CHECK_FALSE(old.expired());
  box.settle();
  CHECK(old.expired());
}

}  // namespace
}  // namespace regionlab::gui
