#include <doctest/doctest.h>

#include <algorithm>

#include "engine/client/snapshot_scanner.h"
#include "tests/cluster/application.h"

namespace regionlab::test {
namespace {

// Rows a to i, each with the cells 1 to 5, in three regions and an empty one.
Lab lab_with_rows() {
  Lab lab({.settings = {{"zookeeper.session.timeout", "6000"}}});
  lab.run("create 't', 'f', SPLITS => ['d', 'd5', 'e']");
  std::vector<Mutation> puts;
  for (char row = 'a'; row <= 'i'; ++row) {
    puts.push_back({.row = {row}});
    for (char column = '1'; column <= '5'; ++column)
      puts.back().cells.push_back({.family = "f", .qualifier = {column}});
  }
  Application(lab).run(batch("t", puts));
  return lab;
}

std::string keys_of(const std::vector<Row>& rows) {
  std::string keys;
  for (const Row& row : rows) keys += row.key;
  return keys;
}

// "a1a2..."
std::string cells_of(const std::vector<Row>& rows) {
  std::string cells;
  for (const Row& row : rows) {
    for (const Cell& cell : row.cells) cells += row.key + cell.qualifier;
  }
  return cells;
}

std::string expected_keys(const Scan& scan) {
  std::string keys;
  for (int step = 0; step < 9; ++step) {
    const Bytes key(1, static_cast<char>(scan.reversed ? 'i' - step : 'a' + step));
    const auto precedes = [&](const Bytes& left, const Bytes& right, bool or_equal) {
      if (left.empty() || right.empty()) return true;
      return left == right ? or_equal : (left < right) != scan.reversed;
    };
    if (precedes(scan.start_row, key, scan.include_start) && precedes(key, scan.stop_row, scan.include_stop))
      keys += key;
  }
  return scan.limit == 0 ? keys : keys.substr(0, static_cast<std::size_t>(scan.limit));
}

TEST_CASE("scans honour their bounds, direction and limit across region borders") {
  Lab lab = lab_with_rows();
  Application app(lab);
  const std::vector<Bytes> bounds = {"", "b", "d", "d5", "e", "g", "z"};
  Random random(1, "scans");
  for (int round = 0; round < 400; ++round) {
    Scan scan{.start_row = random.pick(bounds),
              .stop_row = random.pick(bounds),
              .include_start = random.chance(0.5),
              .include_stop = random.chance(0.5),
              .reversed = random.chance(0.5),
              .limit = random.between(0, 5),
              .caching = random.between(0, 3)};
    INFO(scan.start_row, "..", scan.stop_row, " in round ", round);
    CHECK(keys_of(app.scan("t", scan)) == expected_keys(scan));
  }
}

TEST_CASE("caching, result size and batch decide what one call brings") {
  Lab lab = lab_with_rows();
  Application app(lab);
  const auto first_page = [&](Scan scan) {
    return app.next(app.open_scanner("t", std::move(scan))).as<client::ScanPage>().rows;
  };
  CHECK(keys_of(first_page({})) == "abc");
  CHECK(keys_of(first_page({.caching = 2})) == "ab");
  CHECK(keys_of(first_page({.max_result_size = 1})) == "a");
  CHECK(cells_of(first_page({.batch = 2, .caching = 2})) == "a1a2a3a4");
  CHECK(keys_of(app.scan("t", {.limit = 2, .batch = 2, .caching = 1})) == "aaabbb");
}

TEST_CASE("whatever happens between two calls, a scan neither skips nor repeats a cell") {
  const Lab loaded = lab_with_rows();
  const std::vector<std::function<void(Lab&)>> mishaps = {
      [](Lab& lab) { lab.run("sleep 75"); },
      [](Lab& lab) { lab.run("split 't', 'b'; split 't', 'h'; sleep 2"); },
      [](Lab& lab) { lab.run("crash server_of('t', 'b')"); },
      [](Lab& lab) {
        for (const char* row : {"b", "h"}) move_to(lab, "t", row, server_of(lab, "t", row) == "rs1" ? "rs2" : "rs1");
      },
      [](Lab& lab) {
        const NodeId reader = lab.world.nodes(Role::workload).back();
        for (const NodeId server : lab.world.nodes(Role::server)) {
          lab.world.kernel().network_faults().set_trap({server, reader, "ScanReply"});
        }
      },
  };
  for (const Scan& scan : {Scan{.limit = 8, .batch = 2, .caching = 2}, Scan{.reversed = true, .batch = 3, .caching = 1},
                           Scan{.reversed = true, .limit = 8, .caching = 1}}) {
    Lab undisturbed = loaded;
    const std::string expected = cells_of(Application(undisturbed).scan("t", scan));
    for (std::size_t mishap = 0; mishap < mishaps.size(); ++mishap) {
      for (int pages = 1; pages <= 5; ++pages) {
        Lab lab = loaded;
        Application app(lab);
        const SlotId scanner = app.open_scanner("t", scan);
        std::string seen;
        for (int page = 0; page < pages; ++page) seen += cells_of(app.next(scanner).as<client::ScanPage>().rows);
        mishaps[mishap](lab);
        INFO("mishap ", mishap, " after ", pages, " pages");
        CHECK(seen + cells_of(app.read_to_end(scanner)) == expected);
      }
    }
  }
}

TEST_CASE("an expired lease costs no retry") {
  Lab lab = lab_with_rows();
  Application app(lab, {{"hbase.client.retries.number", "0"}});
  const SlotId scanner = app.open_scanner("t", {.caching = 1});
  app.next(scanner);
  lab.run_for(75_s);
  CHECK(keys_of(app.read_to_end(scanner)) == "bcdefghi");
  CHECK(app.client().failed_attempts(Exception::unknown_scanner) == 1);
}

TEST_CASE("heartbeats keep a scan alive for far longer than the RPC timeout") {
  Lab lab;
  lab.run("create 't', 'f'");
  std::vector<Mutation> puts;
  puts.reserve(20000);
  for (int row = 0; row < 20000; ++row) puts.push_back(put_of(std::to_string(100000 + row), "v"));
  puts.back().cells[0].qualifier = "rare";
  Application(lab).run(batch("t", puts));
  lab.run("slow_cpu server_of('t', 'a'), 1000");
  const Scan scan{.columns = {{"f", "rare"}}};
  Application patient(lab, {{"hbase.rpc.timeout", "1h"}});
  const Duration whole = patient.next(patient.open_scanner("t", scan)).took;

  Application app(lab, {{"hbase.rpc.timeout", std::to_string(whole.millis() / 2)}});
  CHECK(keys_of(app.scan("t", scan)) == "119999");
  CHECK(app.client().failed_attempts(Exception::call_timeout) == 0);
  CHECK(app.client().calls_made() > patient.client().calls_made());
}

TEST_CASE("a snapshot is read from its files while every server is down") {
  Lab lab = lab_with_rows();
  lab.run("split 't', 'g'; snapshot 't', 's'; deleteall 't', 'h'; major_compact 't'; sleep 300");
  lab.run("crash 'master1'; crash 'rs1'; crash 'rs2'; crash 'rs3'");
  Application(lab).run([](Context& context, Libraries&, Message then) {
    auto scanner = client::SnapshotScanner::open(context, "s", {.reversed = true, .limit = 8});
    std::string keys;
    for (client::ScanPage page; !page.finished; keys += keys_of(page.rows))
      page = scanner.value().next(context).value();
    CHECK(keys == "ihgfedcb");
    CHECK(client::SnapshotScanner::open(context, "other", {}).error().exception == Exception::snapshot_does_not_exist);
    context.complete(std::move(then));
  });
}

}  // namespace
}  // namespace regionlab::test
