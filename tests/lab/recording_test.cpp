// The files in recordings/ were written by the releases of their formats. Never make them anew: users have their like.
#include "lab/scenario/recording.h"

#include "base/files.h"
#include "base/strings.h"
#include "lab/grading/grader.h"
#include "lab/results/history.h"
#include "lab/results/recording_file.h"
#include "tests/lab/scenarios.h"
#include "tests/support/scratch_folder.h"

namespace regionlab::test {
namespace {

const std::string kFormat1 = "tests/lab/recordings/format-1.db";

std::string altered(const ScratchFolder& folder, const char* sql) {
  const std::string path = folder.write("altered.db", read_file(kFormat1, kMegabyte));
  SQLite::Database(path, SQLite::OPEN_READWRITE).exec(sql);
  return path;
}

TEST_CASE("a recording of format 1 opens whole") {
  const History history = read_history(kFormat1);
  CHECK(history.format == 1);
  CHECK(history.digest == "7df1a308ee9391f8");
  CHECK(history.end == 12_s);
  REQUIRE(history.events.size() == 113);
  const History::Event& replayed = history.events[104];
  CHECK(replayed.cause == 104);
  CHECK(replayed.time == 7'924'568'454_ns);
  CHECK(replayed.words == Text{"rs1 has replayed 20 edits into t, and skipped 0 that its files already held",
                               "rs1 为 t 回放了 20 条修改，跳过 HFile 中已有的 0 条"});
  CHECK(replayed.fields.at(1) == std::pair<std::string, std::string>{"edits", "20"});
  std::size_t fields = 0;
  for (const History::Event& event : history.events) fields += event.fields.size();
  CHECK(fields == 378);
  REQUIRE(history.shell_lines.size() == 5);
  CHECK(history.shell_lines.back().words.zh == "20 row(s)");

  // Its variant, override, safeguard and site file still make the same scenario.
  const Recording recording = read_recording(kFormat1);
  CHECK(recording.digests.size() == 120);
  const Run run = replay(recording);
  CHECK(run.world().seed() == 5);
  CHECK(run.scenario().source.overrides == std::vector<std::string>{"workloads.writer.value_size=10"});
  CHECK(run.scenario().disabled.size() == 1);
  CHECK(metric(run.verdict(), "wal_edits_replayed") == 20);
}

TEST_CASE("a recording of format 2 opens whole") {
  const std::string path = "tests/lab/recordings/format-2.db";
  const History history = read_history(path);
  CHECK(history.passed == true);
  CHECK(history.events.size() == 139);
  CHECK(history.frames.size() == 120);
  CHECK(history.marks.at(0) == std::pair<std::string, Duration>{"crash", 1_s});
  CHECK(history.outcomes.back().detail.zh == "wal_edits_replayed = 20");
  CHECK(history.findings.at(0).kind == "slow_recovery");
  CHECK(metric(replay(read_recording(path)).verdict(), "wal_edits_replayed") == 20);
}

TEST_CASE("a recording with an answer and a data file opens whole, in format 2 and in format 3") {
  for (const auto& [name, format] : {std::pair{"format-2-with-answer.db", 2}, {"format-3.db", 3}}) {
    const std::string path = std::string("tests/lab/recordings/") + name;
    const History history = read_history(path);
    CHECK(history.format == format);
    CHECK(history.digest == "214c63ee992a2b75");
    CHECK(history.events.size() == 139);
    CHECK(history.marks.at(0).first == "崩溃");
    const Recording recording = read_recording(path);
    CHECK(recording.source.files.at("rows.csv").contains("1,北京"));
    CHECK(recording.source.answer->text.contains("{city}_{id}"));
    CHECK(metric(replay(recording).verdict(), "wal_edits_replayed") == 3);
  }
}

TEST_CASE("a recording whose bytes have changed is refused, but a user may add to it") {
  const ScratchFolder folder;
  const std::string whole = read_file("tests/lab/recordings/format-3.db", kMegabyte);
  for (const auto& [part, table] :
       {std::pair{"Oslo", "files"}, {"214c63ee992a2b75pass", "run"}, {"has replayed", "events"}}) {
    std::string changed = whole;
    for (std::size_t at = changed.find(part); at != std::string::npos; at = changed.find(part)) changed[at] ^= 1;
    const std::string message = complaint([&] { read_history(folder.write("changed.db", changed)); });
    CHECK_MESSAGE(message.contains(fmt::format("is damaged: its table `{}` has changed", table)), message);
  }
  const std::string path = folder.write("mine.db", whole);
  SQLite::Database(path, SQLite::OPEN_READWRITE)
      .exec("CREATE INDEX by_kind ON events(kind); CREATE TABLE notes(text); CREATE VIEW mine AS SELECT 1; VACUUM");
  CHECK(read_history(path).events.size() == 139);
}

TEST_CASE("a history needs neither a scenario that loads nor events that this release knows") {
  const ScratchFolder folder;
  const std::string path = altered(
      folder, "UPDATE run SET scenario = 'gone: 1'; UPDATE events SET kind = 'gone'; CREATE VIEW mine AS SELECT 1");
  CHECK(read_history(path).events.size() == 113);
}

TEST_CASE("a recording holds the run's frames, findings and verdict, and its answer") {
  const auto challenge = scenario_of(R"(
duration: 5050ms
cluster: {profile: classroom}
editable: [workloads.load.key]
setup: create 't', 'f', {NUMREGIONS => 6, SPLITALGO => 'HexStringSplit'}
workloads: [{name: load, rate: 400/s}]
timeline: [{at: 1s, mark: noon}]
expect: [hottest_region_share < 0.5]
)");
  const ScratchFolder folder;
  const std::string path = folder.file("run.db");
  const Run run = finished_run(grading::with_answer(*challenge, {"mine.yaml", "workloads.load.key: same"}));
  write_recording(run, path);
  CHECK(replay(read_recording(path)).digest() == run.digest());

  const History history = read_history(path);
  const std::int64_t operations = run.verdict().operations;
  CHECK(history.passed == false);
  CHECK(history.events.size() == run.journal().events().size());
  CHECK(history.marks.at(0) == std::pair<std::string, Duration>{"noon", 1_s});
  CHECK(history.frames.back().end == 5050_ms);
  CHECK(history.outcomes.back().detail.en == "hottest_region_share = 1");
  CHECK(std::ranges::contains(history.findings, "hot_row", &History::Finding::kind));
  SQLite::Database database(path);
  CHECK(database.execAndGet("SELECT sum(operations) FROM frames").getInt64() == operations);
  CHECK(database.execAndGet("SELECT sum(operations) FROM frame_operations WHERE client = 'load'").getInt64() ==
        operations);
  CHECK(database.execAndGet("SELECT group_concat(DISTINCT start_key) FROM frame_regions JOIN regions ON id = region")
            .getString() == "d5555552");
}

TEST_CASE("each query of the manual finds rows") {
  const ScratchFolder folder;
  const std::string path = folder.file("run.db");
  write_recording(finished_run(load_scenario("minor-and-major")), path);
  const SQLite::Database database(path);
  const std::string page = read_file("docs/reference/recordings.md", kMegabyte);
  const std::size_t start = page.find('\n', page.find("```sql"));
  const std::string block = page.substr(start, page.rfind(';', page.find("```", start)) - start);
  for (const std::string_view query : split(block, ';'))
    CHECK_MESSAGE(SQLite::Statement(database, std::string(query)).executeStep(), query);
}

TEST_CASE("a file that is no sound recording is refused, with the reason") {
  const ScratchFolder folder;
  const auto complaint_about = [](const std::string& path) {
    const std::string message = complaint([&] { read_history(path); });
    CHECK(complaint([&] { read_recording(path); }) == message);
    return message;
  };
  const std::string whole = read_file(kFormat1, kMegabyte);
  CHECK(complaint_about(folder.file("absent.db")).contains("no such file"));
  CHECK(complaint_about(folder.write("empty.db", "")).contains("is not a recording"));
  CHECK(complaint_about(folder.write("text.db", "duration: 60s")).contains("is not a recording"));
  CHECK(complaint_about(folder.write("half.db", whole.substr(0, whole.size() / 2))).contains("is damaged"));
  CHECK(complaint_about(folder.write("short.db", whole.substr(0, whole.size() - 1))).contains("is damaged"));
  CHECK(complaint_about(folder.write("hole.db", std::string(whole).replace(whole.size() - 4096, 4096, 4096, 'x')))
            .contains("is damaged"));
  CHECK(complaint_about(altered(folder, "DELETE FROM run")).contains("is damaged"));
  CHECK(complaint_about(altered(folder, "DROP TABLE events; CREATE VIEW Events AS SELECT 1")).contains("is damaged"));
  CHECK(complaint_about(altered(folder, "PRAGMA user_version = 99")).contains("comes from a newer regionlab"));
}

}  // namespace
}  // namespace regionlab::test
