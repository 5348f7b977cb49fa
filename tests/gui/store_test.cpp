#include "gui/model/inspection/inspection.h"
#include "gui/model/store/amplification.h"
#include "gui/model/store/cutaway.h"
#include "gui/model/store/file_anatomy.h"
#include "gui/model/store/file_row.h"
#include "gui/model/store/split_sight.h"
#include "gui/model/store/wal_index.h"
#include "tests/gui/played.h"

namespace regionlab::gui {
namespace {

std::string flushed_rows(int count, std::string_view prefix) {
  return fmt::format("put_batch 't', (0...{}).map {{ |n| [format('{}%04d', n), 'f:q', 'x' * 200] }}; flush 't'", count,
                     prefix);
}

}  // namespace

TEST_CASE("one put shows in the WAL and the memstore, and after a flush in a file") {
  Played box("create 't', 'f'");
  box.type("put 't', 'ada', 'f:city', 'London'");
  WalIndex index;
  const auto wal = [&] {
    finish([&] { return index.work(box.run().world(), box.region_with("t", "ada"), 1); });
    return index.ticks(box.run().world(), box.region_with("t", "ada"), 100);
  };
  const auto lane = [&] { return cut_open(box.region_with("t", "ada"), box.workspace).lanes.at(0); };
  CHECK(wal().few.at(0).words.change == "f:city = London");
  CHECK(wal().unflushed == 1);
  CHECK(lane().tank.few.at(0).row == "ada");
  CHECK(lane().files.empty());
  CHECK(lane().split_at == 2 * kMegabyte);

  box.type("flush 't'");
  CHECK(wal().few.at(0).flushed);
  CHECK(lane().tank.active == 0);
  CHECK(lane().files.size() == 1);
  box.seek(0_s);
  CHECK(wal().few.empty());
}

TEST_CASE("a compaction says why it left a large file, while it runs and afterwards") {
  Played box("create 't', 'f', CONFIGURATION => {'hbase.hstore.compaction.min.size' => '1'}");
  for (const auto& [rows, prefix] : {std::pair(600, "a"), {50, "b"}, {50, "c"}, {50, "d"}})
    box.type(flushed_rows(rows, prefix));
  const std::string large = box.region_with("t", "a").stores->stores()[0].files()[0].name();
  box.type("compact 't'");
  const auto look = [&] {
    return look_at_compaction(box.region_with("t", "a"), 0, box.history(), box.run().journal()).value();
  };
  const CompactionSight running = look();
  CHECK(running.finished == 0);
  CHECK(running.title.en == "Minor compaction: 3 of 4 files");
  CHECK(running.left.at(0).name == large);
  CHECK(running.left.at(0).label.en == "too large");

  box.run_until("compaction_finished");
  const CompactionSight done = look();
  CHECK(done.input_size == running.input_size);
  CHECK(done.left.at(0).why == running.left.at(0).why);
  CHECK(done.outputs == std::vector{box.region_with("t", "a").stores->stores()[0].files()[1].name()});

  box.workspace.selection = SelectedFile{box.region_with("t", "a").info.id, "f", done.inputs[0].name};
  CHECK(inspect(box.workspace).question.en == "Why was it replaced?");
  CHECK(inspect(box.workspace).why.front() == done.finished);
}

TEST_CASE("a split goes from references to files of its own, and the view turns to it by itself") {
  Played box("create 't', 'f'; create 'other', 'f'");
  box.type(flushed_rows(100, "k"));
  box.type("put 'other', 'r', 'f:q', 'v'");
  RegionChoice choice;
  CHECK(choice.follow(box.workspace, 0)->table == "other");
  const Duration before = box.run().now();
  box.type("split 't', 'k0050'");
  box.seek(before + 1_ms);
  box.run_until("split_files_made");
  const auto look = [&] {
    const Event* started = split_around(choice.follow(box.workspace, 0)->id, box.history(), box.run().journal());
    REQUIRE(started != nullptr);
    return look_at_split(*started, box.workspace, box.reader);
  };
  SplitSight split = look();
  CHECK(split.row == "k0050");
  CHECK(split.files.at(0).is_read_by == std::array{true, true});
  CHECK(split.daughters[1].files.at(0).borrowed);

  box.seek(box.run().now() + 2_s);
  split = look();
  CHECK(split.step >= 5);
  for (const Daughter& daughter : split.daughters) CHECK_FALSE(daughter.files.at(0).borrowed);
}

TEST_CASE("under an even load the view stays with one region while the run plays") {
  Played box("create 't', 'f', {NUMREGIONS => 6, SPLITALGO => 'HexStringSplit'}",
             "workloads: [{name: w, rate: 200/s, value_size: 3000, key: \"{hex(crc32(seq), 8)}\"}]");
  RegionChoice choice;
  box.seek(1_s);
  const RegionId first = choice.follow(box.workspace, 0)->id;
  box.workspace.player().play();
  while (box.run().now() < 14_s) {
    box.workspace.update(0.1, {});
    REQUIRE(choice.follow(box.workspace, 0.1F)->id == first);
  }
  CHECK(box.history().upheavals(box.run().journal()).size() >= 6);
}

TEST_CASE("space amplification counts what no read returns, until a major compaction drops it") {
  Played box("create 't', 'f'");
  box.type("put 't', 'r', 'f:q', 'v1'; flush 't'; put 't', 'r', 'f:q', 'v2'; flush 't'");
  SpaceMeter meter;
  const auto figures = [&] {
    finish([&] { return meter.work(box.region_with("t", "r"), box.run().world().clock(), false); });
    return amplification_of(box.region_with("t", "r"), meter, box.history(), box.run());
  };
  CHECK(figures()[0].value.en == "1.0×");
  CHECK(figures()[1].value.en == "2 files");
  CHECK(figures()[2].value.en == "2.0×");
  box.type("major_compact 't'; sleep 1");
  CHECK(figures()[0].value.en == "1.5×");
  CHECK(figures()[2].value.en == "1.0×");
}

TEST_CASE("a file's blocks add up to its cells, and its Bloom filter is tried for real") {
  Played box("create 't', {NAME => 'f', BLOCKSIZE => 2048}");
  box.type(flushed_rows(100, "k"));
  const FileAnatomy anatomy(box.region_with("t", "k").stores->stores()[0].files()[0]);
  std::size_t cells = 0;
  for (std::size_t place = 0; place < anatomy.block_count(); ++place) cells += anatomy.cells_of(place)->size();
  CHECK(anatomy.block_count() > 5);
  CHECK(cells == 100);
  CHECK(anatomy.try_row("k0042").text.en.starts_with("\"Maybe\", and"));
  CHECK(anatomy.try_row("k0042x").text.en.starts_with("\"Certainly not"));
  CHECK(anatomy.try_row("z").text.en.starts_with("Outside"));

  const std::size_t block = anatomy.block_for("k0042");
  CHECK_FALSE(anatomy.cached(box.region_with("t", "k"), block, block + 1)[0]);
  box.type("get 't', 'k0042'");
  CHECK(anatomy.cached(box.region_with("t", "k"), block, block + 1)[0]);
}

TEST_CASE("files stay inside their row, however many and however uneven") {
  const Rect area{10, 0, 400, 50};
  for (const std::size_t count : {1U, 3U, 17U, 120U}) {
    std::vector<std::int64_t> sizes(count, 5000);
    sizes.back() = 9 * kMegabyte;
    for (const std::int64_t split_at : {kMegabyte, 12 * kMegabyte, 10 * kGigabyte}) {
      const FileRow row = lay_out_files(sizes, split_at, area);
      CHECK(row.files.back().right() <= area.right() + 0.5F);
      CHECK(row.files.back().width >= row.files.front().width);
      CHECK((row.split_line < row.files.back().right()) == (split_at == kMegabyte));
    }
  }
}

}  // namespace regionlab::gui
