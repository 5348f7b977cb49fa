#include "base/errors.h"
#include "gui/model/inspection/inspection.h"
#include "gui/model/panels/check_rows.h"
#include "gui/model/panels/console_model.h"
#include "gui/model/panels/event_list.h"
#include "gui/model/panels/scrubber_model.h"
#include "lab/scenario/recording.h"
#include "tests/gui/sandbox.h"

namespace regionlab::gui {
namespace {

const Stop& stop_named(std::string_view name) {
  return *std::ranges::find(stops(), name, [](const Stop& stop) { return stop.name.en; });
}

TEST_CASE("playing follows the speed, and rests at the end with a verdict") {
  Sandbox box(3, 6, "expect: [lost_writes == 0]");
  box.player().play();
  box.workspace.update(0.5, {});
  CHECK(box.workspace.run().now() == 500_ms);
  box.player().set_speed(0);
  box.workspace.update(0.5, {});
  CHECK(box.workspace.run().now() == 500_ms + 50_us);
  CHECK(!box.workspace.verdict());

  box.player().set_speed(kSpeeds.size() - 1);
  box.settle();
  CHECK(box.workspace.run().now() == 60_s);
  CHECK(check_rows(box.workspace).back().name.text.en == "lost_writes == 0");
  CHECK(check_rows(box.workspace).back().name.tone == Tone::good);
  box.seek(1_s);
  CHECK(!box.workspace.verdict());
}

TEST_CASE("a frame whose time is up leaves the rest of a seek to later frames") {
  Sandbox box;
  box.player().seek(10_s);
  box.workspace.update(0, {[] { return 1.0; }, 0});
  CHECK(box.player().is_seeking());
  CHECK(box.player().playhead() == 10_s);
  CHECK(box.workspace.run().now() < 2_s);

  box.type("crash 'rs1'");
  CHECK(box.workspace.run().inputs().at(0).moment.time == 10_s);
}

TEST_CASE("a command typed while paused runs to its answer and no further") {
  Sandbox box;
  box.seek(2_s);
  box.type("put 'events', 'r', 'cf:q', 'hello'; get 'events', 'r'");
  CHECK(box.workspace.run().now() < 2100_ms);
  const std::vector<ConsoleRow> rows = console_rows(box.workspace.run(), Language::en, 200, 100);
  CHECK(rows.front().text.starts_with("scenario> create 'events'"));
  CHECK(std::ranges::any_of(rows, [](const ConsoleRow& row) { return row.text.contains("value=hello"); }));

  const std::vector<ConsoleRow> narrow = console_rows(box.workspace.run(), Language::en, 20, 5);
  CHECK(narrow.size() == 5);
  CHECK(std::ranges::all_of(narrow, [](const ConsoleRow& row) { return row.text.size() <= 20; }));
}

TEST_CASE("run until selects the event, or says that none came") {
  Sandbox box(3, 6, "timeline: [{at: 3s, do: \"crash 'rs2'\"}]");
  box.player().run_until(stop_named("WAL replay"));
  box.settle();
  CHECK(inspect(box.workspace).title.zh == "故障恢复");
  CHECK(inspect(box.workspace).prose.en == "wal_replay_started");
  box.player().run_until(stop_named("Region split"));
  box.settle();
  CHECK(box.workspace.notice->text.en == "Region split: there was none before the end.");
}

TEST_CASE("at normal speed, and only then, a replay is played in slow motion") {
  Sandbox box(3, 6, "timeline: [{at: 3s, do: \"crash 'rs2'\"}]");
  box.run_until(stop_named("WAL replay").test);
  const Duration began = box.workspace.run().now();
  box.player().play();
  box.workspace.update(0.01, {});
  CHECK(box.workspace.run().now() - began < 1_ms);
  box.player().set_speed(box.player().speed_index() + 1);
  CHECK(!box.workspace.is_in_slow_motion());
}

TEST_CASE("a failed check pauses the run and selects its evidence") {
  Sandbox box(3, 6, "disable: [wal_replay]\ntimeline: [{at: 3s, do: \"crash 'rs2'\"}]");
  box.player().play();
  box.settle();
  CHECK(box.workspace.run().now() < 30_s);
  CHECK(inspect(box.workspace).prose.en == "check_failed");
}

TEST_CASE("--at takes a time or a mark, even one that waits for an event") {
  const Sandbox box(3, 6, R"(timeline:
  - {at: 3s, mark: crash, do: "crash 'rs2'"}
  - {when: session_expired, mark: noticed, do: "restart 'rs2'"})");
  CHECK(box.workspace.time_of("1.5s") == 1500_ms);
  CHECK(box.workspace.time_of("crash") == 3_s);
  CHECK(box.workspace.time_of("noticed") > 5_s);
  CHECK_THROWS_WITH_AS(box.workspace.time_of("crahs"), doctest::Contains("Did you mean 'crash'?"), InputError);
}

TEST_CASE("the event log filters by words, and knows which rows are still to come") {
  Sandbox box(3, 6, "timeline: [{at: 3s, do: \"crash 'rs2'\"}]");
  box.seek(20_s);
  box.seek(4_s);
  EventList list;
  const auto filter = [&](const EventFilter& wanted) {
    while (!list.follow(box.workspace.furthest(), box.workspace.history(), wanted)) {
    }
    return list.rows().size();
  };
  CHECK(filter({.words = "RS2 expires"}) == 1);
  CHECK(list.rows_until(box.workspace.run()) == 0);
  CHECK(filter({.words = "会话过期 zk", .language = Language::zh}) == 1);
  CHECK(filter({.words = "node_crashed"}) == 1);
  CHECK(list.rows_until(box.workspace.run()) == 1);
  CHECK(filter({Importance::headline}) < filter({Importance::detail}));
}

TEST_CASE("the scrubber marks an outage, and gives lanes to the newest branches and the current one") {
  Sandbox box(3, 6, "timeline: [{at: 3s, do: \"crash 'rs2'\"}]");
  box.seek(30_s);
  const auto bars = latency_bars(box.workspace.run().journal().metrics(), 60_s, 60);
  CHECK(bars[1].tone() == Tone::muted);
  CHECK(!bars[1].outage);
  CHECK(bars[5].outage);
  CHECK(std::ranges::max(bars, {}, &LatencyBar::worst).tone() == Tone::danger);
  CHECK(bars[40].height() == 0);

  for (int branch = 0; branch < 5; ++branch) {
    box.seek(1_s);
    box.type("list");
  }
  CHECK(lanes_of(box.player().timeline()) == std::vector<std::size_t>{2, 3, 4, 5});
  box.player().switch_to(0, 1_s);
  CHECK(lanes_of(box.player().timeline()) == std::vector<std::size_t>{0, 3, 4, 5});
  CHECK(tick_interval(60_s, 12) == 5_s);
}

TEST_CASE("the console wraps between words, and a drill hides what the scenario typed") {
  const Sandbox box;
  std::string joined;
  for (const ConsoleRow& row : console_rows(box.workspace.run(), Language::en, 40, 99)) {
    CHECK(row.text.size() <= 40);
    joined += row.text + "|";
  }
  for (const char* word : {"BLOCKSIZE", "NUMREGIONS", "SPLITALGO", "'HexStringSplit'}"}) CHECK(joined.contains(word));
  CHECK(console_rows(box.workspace.run(), Language::en, 40, 99, true).empty());
  CHECK(hint_for("  crash 'rs")->usage == "crash NODE");
  CHECK(!hint_for("x = 1"));
}

TEST_CASE("the command line recalls, completes, and waits for the end of a block") {
  const Sandbox box;
  CommandLine command_line;
  CHECK(command_line.enter("list") == "list");
  CHECK(!command_line.enter("3.times do |i|"));
  CHECK(command_line.enter("end") == "3.times do |i|\nend");

  std::string line = "scan 'ev";
  for (int press = 0; press < 9; ++press) command_line.recall(line, true);
  CHECK(line == "list");
  for (int press = 0; press < 9; ++press) command_line.recall(line, false);
  command_line.complete(line, box.workspace.run().world());
  CHECK(line.starts_with("scan 'events"));

  line = "crash 'r";
  command_line.complete(line, box.workspace.run().world());
  CHECK(command_line.candidates() == std::vector<std::string>{"rs1", "rs2", "rs3"});
}

}  // namespace
}  // namespace regionlab::gui
