#include <doctest/doctest.h>

#include "lab/world/intervene.h"
#include "tests/cluster/application.h"

namespace regionlab::test {
namespace {

using client::BulkLoaded;

Operation bulk_load(std::vector<Row> rows) {
  return [rows = std::move(rows)](Context& context, Libraries& use, Message then) {
    use.loader.load(context, use.client, "t", rows, std::move(then));
  };
}

// Keys from 1000 up, given in descending order, each with a cell in f and in g.
std::vector<Row> unsorted_rows(int count, std::size_t value_size = 10) {
  std::vector<Row> rows;
  for (int row = count - 1; row >= 0; --row) {
    const Bytes value(value_size, 'v');
    rows.push_back({std::to_string(1000 + row), {{.family = "g", .value = value}, {.family = "f", .value = value}}});
  }
  return rows;
}

std::size_t cells_in_table(Lab& lab) {
  std::size_t cells = 0;
  for (const Row& row : Application(lab).scan("t", {.versions = 10, .raw = true})) cells += row.cells.size();
  return cells;
}

Lab lab_with_table() {
  Lab lab({.shape = {.masters = 2}, .settings = {{"zookeeper.session.timeout", "6000"}}});
  lab.run("create 't', 'f', 'g', SPLITS => ['1050']");
  return lab;
}

TEST_CASE("a bulk load gives each region a file for each family, and needs no log") {
  Lab lab = lab_with_table();
  const auto loaded = Application(lab).run(bulk_load(unsorted_rows(100))).as<BulkLoaded>();
  CHECK(loaded.files == 4);
  CHECK(loaded.cells == 200);
  CHECK(lab.run("store_files 't'").contains("4 file(s)"));
  CHECK(lab.world.files().files_under("/staging").empty());
  lab.run("crash server_of('t', '1000'); sleep 40");
  CHECK(cells_in_table(lab) == 200);
}

TEST_CASE("a loaded cell wins a tie with an earlier put, but timestamps still rule") {
  Lab lab = lab_with_table();
  lab.run("put 't', 'a', 'f:q', 'put', 5; put 't', 'b', 'f:q', 'put', 6");
  const auto cell = [](const char* value) { return Cell{"f", "q", 5, CellType::put, value}; };
  Application app(lab);
  app.run(bulk_load({{"a", {cell("first")}}, {"b", {cell("loaded")}}, {"a", {cell("loaded")}}})).as<BulkLoaded>();
  CHECK(app.run(get("t", "a")).value() == "loaded");
  CHECK(app.run(get("t", "b")).value() == "put");
}

TEST_CASE("a file that a split overtakes is cut at the new border") {
  Lab lab = lab_with_table();
  Application app(lab);
  for (const NodeId datanode : lab.world.nodes(Role::datanode)) {
    lab.world.kernel().network_faults().set_trap({app.node(), datanode, "WritePacket", 10_s});
  }
  const auto ticket = app.start(bulk_load(unsorted_rows(100)));
  lab.run("split 't', '1075'");
  CHECK(app.await(ticket).as<BulkLoaded>().files == 6);
  CHECK(lab.count("bulk_file_cut") == 2);
  CHECK(cells_in_table(lab) == 200);
}

TEST_CASE("a bulk load says why it refuses, and leaves nothing behind") {
  Lab lab({.settings = {{"hbase.table.sanity.checks", "false"}}});
  Application app(lab);
  CHECK(app.run(bulk_load(unsorted_rows(1))).verdict() == "TableNotFoundException");
  lab.run("create 't', 'f'");
  CHECK(app.run(bulk_load(unsorted_rows(1))).message().starts_with("Unmatched family names"));
  CHECK(app.run(bulk_load({})).as<BulkLoaded>().files == 0);
  lab.run("alter 't', {NAME => 'g', BLOCKSIZE => 1024}, MAX_FILESIZE => '1024'");
  CHECK(app.run(bulk_load(unsorted_rows(40, 1100))).verdict() == "OK");
  CHECK(app.run(bulk_load(unsorted_rows(100, 1100))).message() ==
        "Trying to load more than 32 hfiles to one family of one region");
  CHECK(lab.world.files().files_under("/staging").empty());
  lab.run("disable 't'");
  CHECK(app.run(bulk_load(unsorted_rows(1))).verdict() == "TableNotEnabledException");
}

TEST_CASE("a fault at any step of a bulk load loses no cell and loads none twice") {
  Lab lab = lab_with_table();
  lab.run("put 't', '1000', 'f:unflushed', 'v'");
  const std::string server = server_of(lab, "t", "1000");
  Application app(lab);
  const auto ticket = app.start(bulk_load(unsorted_rows(100)));
  int steps = 0;
  for (; !app.is_done(ticket); lab.world.step(lab.journal), ++steps) {
    for (const Intervention& fault : {Intervention{intervention::Crash{"active_master"}},
                                      {intervention::Crash{server}},
                                      {intervention::Pause{server, 30_s}}}) {
      INFO("fault ", fault.index(), " at step ", steps);
      Lab branch = lab;
      intervene(branch.world, branch.journal, fault);
      CHECK(Application(branch, app).await(ticket).as<BulkLoaded>().cells == 200);
      CHECK(cells_in_table(branch) == 201);
    }
  }
  CHECK(steps > 50);
}

}  // namespace
}  // namespace regionlab::test
