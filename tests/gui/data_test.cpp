#include "gui/model/data/cell_words.h"
#include "gui/model/data/data_browser.h"
#include "gui/model/data/life_story.h"
#include "tests/gui/played.h"

namespace regionlab::gui {
namespace {

std::string story_of(Played& box, LifeStory& story, const SelectedCell& cell) {
  finish([&] { return story.work(box.workspace, cell); });
  std::string told;
  for (const Chapter& chapter : story.chapters(box.run())) told += (told.empty() ? "" : ", ") + chapter.what.en;
  return told;
}

}  // namespace

TEST_CASE("each stored cell says where it lives, and why a read does not return it") {
  Played box("create 't', {NAME => 'f', VERSIONS => 2}");
  box.type("put 't', 'a', 'f:q', 'v1', 1; put 't', 'a', 'f:q', 'v2', 2; flush 't'");
  box.type(
      "put 't', 'a', 'f:q', 'v3', 3; put 't', 'a', 'f:q', 'again', 3; put 't', 'b', 'f:q', 'gone'; deleteall 't', 'b'");
  DataBrowser browser;
  browser.follow(box.workspace, 20, 0);
  std::vector<std::string> lines;
  for (const CellLine& line : browser.page().lines)
    lines.push_back(
        fmt::format("{} {} {}", line.value, line.file.empty() ? "memory" : "file", label_of(line.standing).text.en));
  CHECK(lines == std::vector<std::string>{"again memory visible", "v3 memory overwritten", "v2 file older version",
                                          "v1 file past VERSIONS", "DeleteFamily memory delete marker",
                                          "gone memory deleted"});
  CHECK(browser.row() == "b");

  browser.show_hidden(false);
  browser.follow(box.workspace, 20, 0);
  CHECK(browser.page().lines.size() == 2);
}

TEST_CASE("scrolling passes every cell once, across rows and regions, and comes back") {
  Played box("create 't', 'f', SPLITS => ['k2', 'k3', 'k5']");
  box.type("[1, 4, 6, 7].each { |r| 3.times { |c| put 't', \"k#{r}\", \"f:#{c}\", \"#{r}#{c}\" } }");
  box.workspace.selection = SelectedTable{"t"};
  DataBrowser browser;
  std::string tops;
  for (const int by : {0, 1, 1, 1, 4, 9, -1, -5, -9}) {
    browser.scroll(box.workspace, by);
    browser.follow(box.workspace, 4, 0);
    tops += browser.page().lines.at(0).value + " ";
  }
  CHECK(tops == "10 11 12 40 61 62 61 12 10 ");
}

TEST_CASE("the shell's get is traced file by file, and looking changes nothing") {
  Played box("create 't', 'f', {COMPACTION_ENABLED => false}");
  box.type("put 't', 'm', 'f:q', '1'; flush 't'; put 't', 'a', 'f:q', '2'; put 't', 'z', 'f:q', '3'; flush 't'");
  box.type("put 't', 'x', 'f:q', '4'; flush 't'; get 't', 'm'");
  Run untouched = box.run();
  DataBrowser browser;
  browser.follow(box.workspace, 20, 0);
  std::vector<std::string> verdicts;
  for (const TracedSource& source : browser.trace()->sources) verdicts.push_back(source.verdict.text.en);
  CHECK(verdicts == std::vector<std::string>{"nothing there", "skipped: key range", "skipped: Bloom filter",
                                             "read: 1 block, 1 cell"});

  box.workspace.selection = SelectedCell{"t", "x"};
  browser.follow(box.workspace, 20, 0);
  untouched.type("get 't', 'x'");
  untouched.advance_to({20_s});
  box.type("get 't', 'x'");
  box.seek(20_s);
  CHECK(box.run().digest() == untouched.digest());
}

TEST_CASE("a cell's story runs through a crash, a split and a compaction to its end") {
  Played box("create 't', 'f'");
  box.type("put 't', 'a', 'f:q', 'v', 5; put 't', 'z', 'f:q', 'v'");
  const SelectedCell cell{"t", "a", "f", "q", 5};
  LifeStory story;
  const std::string birth = "Put, Logged, Answered";
  CHECK(story_of(box, story, cell) == birth);

  box.type("crash server_of('t', 'a')");
  CHECK(story_of(box, story, cell) == birth + ", Memstore lost");
  box.type("get 't', 'a'; split 't', 'm'; sleep 3; deleteall 't', 'a'; flush 't'; major_compact 't'; sleep 2");
  const std::string whole =
      birth + ", Memstore lost, Replayed, Flush, Region split, Minor compaction, Major compaction";
  CHECK(story_of(box, story, cell) == whole);
  CHECK(story.chapters(box.run()).back().where.en == "dropped: deleted");

  LifeStory afresh;
  CHECK(story_of(box, afresh, cell) == whole);
  box.seek(2_s);
  CHECK(story_of(box, afresh, cell) == birth + ", Memstore lost");
}

TEST_CASE("a write that skipped the WAL ends with its server") {
  Played box("create 't', 'f', {DURABILITY => 'SKIP_WAL'}");
  box.type("put 't', 'a', 'f:q', 'v', 5; crash server_of('t', 'a'); get 't', 'a'");
  LifeStory story;
  CHECK(story_of(box, story, {"t", "a", "f", "q", 5}) == "Put, Answered, Memstore lost, Lost");
}

TEST_CASE("keys are shown as text if they are text, and never cut inside a character") {
  CHECK(legible("北京") == "北京");
  CHECK(legible(Bytes("a\0\xFF", 3)) == "a\\x00\\xFF");
  std::string long_name;
  for (int count = 0; count < 100; ++count) long_name += "京";
  CHECK(legible(long_name).ends_with("京…"));
}

}  // namespace regionlab::gui
