#include <SQLiteCpp/Database.h>

#include "gui/model/file_watch.h"
#include "gui/model/panels/folder_listing.h"
#include "gui/model/side_by_side.h"
#include "lab/scenario/recording.h"
#include "tests/gui/sandbox.h"

namespace regionlab::gui {
namespace {

// With a deadline, work is left to threads, as in the window. This one never passes.
const Deadline kInAFrame{[] { return 0.0; }, 1};

std::string headless_digest(const std::string& path) {
  const auto scenario = load_scenario(path);
  Run run(scenario, scenario->seed);
  run.finish();
  return run.digest();
}

void open(Sandbox& box, Choice choice) {
  choice.plays = false;
  box.workspace.open(choice);
  box.settle();
}

TEST_CASE("a scenario that does not load leaves the present one open, and its mistake is found in the file") {
  Sandbox box;
  open(box, {box.folder.write("broken.yaml", "name: Broken\r\nduration: soon\r\nseed: 1\r\n")});
  const Excerpt excerpt = excerpt_for(box.workspace.notice->text);
  CHECK(excerpt.lines.at(excerpt.faulty_line - excerpt.first_line).starts_with("duration: soon"));
  CHECK(box.workspace.run().scenario().name.en == "Sandbox");
  open(box, {box.folder.write("other.yaml", "name: Other\nduration: 1s")});
  CHECK(!box.workspace.notice);
  CHECK(box.workspace.run().scenario().name.en == "Other");
}

TEST_CASE("an edit keeps the playhead and every branch, and work is unsaved until each branch is in a file") {
  Sandbox box;
  CHECK(!box.workspace.has_unsaved_work());
  box.seek(3_s);
  box.type("crash 'rs2'");
  box.seek(2_s);
  box.type("crash 'rs3'");
  box.seek(5_s);
  const std::string before = box.workspace.run().digest();
  box.workspace.edit("workloads.clicks.key={now}_{seq}");
  box.settle();
  CHECK(box.workspace.run().now() == 5_s);
  CHECK(box.workspace.run().digest() != before);
  CHECK(box.card(kRs3).health == Health::down);

  box.seek(60_s);
  box.workspace.save(box.folder.file("second.yaml"));
  CHECK(headless_digest(box.folder.file("second.yaml")) == box.workspace.run().digest());
  CHECK(box.workspace.has_unsaved_work());
  box.player().switch_to(0, 60_s);
  box.settle();
  CHECK(box.card(kRs2).health == Health::down);
  box.workspace.save(box.folder.file("first.yaml"));
  CHECK(!box.workspace.has_unsaved_work());
}

TEST_CASE("saving over the file that is open does not type anything twice") {
  Sandbox box;
  const std::string path = box.folder.file("mine.yaml");
  box.workspace.save(path);
  open(box, {path});
  box.type("add_server");
  box.workspace.save(path);
  box.workspace.edit("workloads.clicks.rate=50/s");
  box.seek(1_s);
  CHECK(box.cluster().servers.size() == 4);
}

TEST_CASE("the verdict comes from a thread, agrees with the run's own, and can be cancelled") {
  Sandbox box(3, 6, "expect: [lost_writes == 0, wal_edits_replayed > 0]");
  box.seek(3_s);
  box.type("crash 'rs2'");
  box.player().seek(60_s);
  box.workspace.update(0, kInAFrame);
  while (box.workspace.is_busy()) box.workspace.update(0, kInAFrame);
  CHECK(box.workspace.verdict()->passed);
  CHECK(box.workspace.verdict()->metrics == box.workspace.run().verdict().metrics);

  box.workspace.open({.source = box.folder.write("long.yaml",
                                                 "duration: 1s\nsetup: create 't', 'cf'\n"
                                                 "workloads: [{preload: 900000000, value_size: 1}]")});
  CHECK(box.workspace.progress()->doing.en == "Setting up the cluster");
  box.workspace.cancel();
  box.settle();
  CHECK(box.workspace.run().scenario().name.en == "Sandbox");
}

TEST_CASE("a recording replays to the same digest; one that does not is offered as history, and can be run afresh") {
  Sandbox box;
  box.seek(2_s);
  box.type("crash 'rs2'");
  box.seek(4_s);
  const std::string path = box.folder.file("run.db");
  const std::string digest = box.workspace.run().digest();
  write_recording(box.workspace.run(), path);
  open(box, {.source = path, .at = 4_s});
  CHECK(box.workspace.run().digest() == digest);
  CHECK(!box.workspace.has_unsaved_work());
  CHECK(!box.workspace.outdated_recording);

  SQLite::Database(path, SQLite::OPEN_READWRITE)
      .exec("UPDATE digests SET digest = 'of another release' WHERE rowid > 9; DELETE FROM checksums");
  open(box, {path});
  CHECK(box.workspace.outdated_recording->second.en.contains("differs from what was recorded"));
  open(box, {.source = path, .at = 4_s, .afresh = true});
  CHECK(box.workspace.run().digest() == digest);
}

TEST_CASE("two runs side by side share the playhead, whichever is moved, and the table tells them apart") {
  Sandbox box(3, 6, "variants: {hot: {workloads.clicks.key: '{now}_{seq}'}}");
  SideBySide sides(box.workspace);
  Choice hot = box.workspace.choice();
  hot.variant = "hot";
  sides.open(hot);
  box.seek(5_s);
  sides.update({});
  Workspace& second = *sides.second();
  CHECK(second.run().now() == 5_s);
  CHECK(name_beside_other(second).en == "hot");
  const auto share = std::ranges::find(sides.differences(), "hottest_region_share", &Comparison::Row::metric);
  REQUIRE(share != sides.differences().end());
  CHECK(share->cells.back().trend == Comparison::Trend::worse);

  second.player().seek(2_s);
  second.selection = kRs3;
  sides.update({});
  box.settle();
  CHECK(box.workspace.run().now() == 2_s);
  CHECK(box.workspace.selection == Selection(kRs3));

  box.type("crash 'rs2'");
  sides.update({});
  CHECK(second.cluster().servers[1].health == Health::down);
  sides.open_branch(0);
  box.seek(8_s);
  sides.update({});
  CHECK(sides.second()->run().now() == 8_s);
  CHECK(sides.second()->cluster().servers[1].health == Health::up);
  CHECK(name_beside_other(box.workspace).en == "crash 'rs2'");

  hot.variant = "cold";
  sides.open(hot);
  sides.update({});
  CHECK(sides.second() == nullptr);
  CHECK(box.workspace.beside == nullptr);
  CHECK(box.workspace.notice->text.en.contains("no variant 'cold'"));
}

TEST_CASE("a changed file is reported once, when it has stopped changing") {
  const test::ScratchFolder folder;
  FileWatch watch;
  watch.watch({folder.write("a.yaml", "1")});
  CHECK(!watch.has_changed());
  folder.write("a.yaml", "12");
  CHECK(!watch.has_changed());
  CHECK(watch.has_changed());
  CHECK(!watch.has_changed());
}

TEST_CASE("a folder lists what can be opened, and a pasted path is understood") {
  const test::ScratchFolder folder;
  for (const char* name : {"b.YAML", "a.yaml", "notes.txt", ".hidden.yaml"}) folder.write(name, "");
  std::filesystem::create_directory(folder.path / "z");
  std::string names;
  for (const FolderEntry& entry : list_folder(folder.path, std::array<std::string_view, 1>{".yaml"}))
    names += entry.name + " ";
  CHECK(names == ".. z a.yaml b.YAML ");
  CHECK(typed_path(folder.path, " \"z/../a.yaml\" ") == folder.path / "a.yaml");
  CHECK(typed_path(".", "x.yaml") == "x.yaml");
}

}  // namespace
}  // namespace regionlab::gui
