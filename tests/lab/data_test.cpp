// Records from a file: a workload's `data`, and import_csv.
#include "lab/scenario/recording.h"
#include "lab/timeline/timeline.h"
#include "tests/lab/scenarios.h"
#include "tests/support/lab.h"
#include "tests/support/scratch_folder.h"

namespace regionlab::test {
namespace {

using doctest::Contains;

constexpr std::string_view kOrders =
    "Order ID,User,Created\n"
    "003,ada,2027/3/1 0:02\n"
    "001,ada,2027/3/1 0:00\n"
    "002,bo,2027/3/1 0:01\n";

std::shared_ptr<const Scenario> with_orders(const std::string& yaml, std::string_view orders = kOrders) {
  return load_scenario({.origin = "test.yaml", .text = yaml, .files = {{"orders.csv", std::string(orders)}}});
}

// What an import into a new table prints, and then a scan.
std::string import(std::string_view file, const std::string& options = "{}") {
  const ScratchFolder folder;
  Lab lab;
  lab.run("create 't', 'cf', 'x'");
  return lab.try_run(fmt::format("import_csv 't', '{}', {}\nscan 't'", folder.write("f.csv", file), options));
}

TEST_CASE("a file's records are sent when it says, and their values stay text") {
  passing(with_orders(R"(
duration: 5s
setup: create 't', 'cf'
workloads:
  - data: {file: orders.csv, time: created, speed: 60}
    key: "{user}_{date(created, 'HHmm')}_{Order ID}"
    columns: {"cf:when": "{created}"}
    timestamp: created
timeline:
  - {at: 4s, do: "get 't', 'bo_0001_002'", shows: "timestamp=2027-03-01T00:01, value=2027/3/1 0:01"}
expect:
  - operations == 3
  - operations(0s..500ms) == 1 and operations(1s..1500ms) == 1 and operations(2s..2500ms) == 1
)"));
}

TEST_CASE("a workload ends with its file, and one that only reads takes its rows from there") {
  passing(with_orders(R"(
duration: 3s
setup: create 't', 'cf'
workloads:
  - {name: writer, data: orders.csv, key: "{order_id}", preload: 1, batch: 5}
  - {name: reader, data: orders.csv, key: "{order_id}", mix: {get: 1}, during: 1s..}
expect: [operations(writer) == 2, operations(reader) == 3, rows_read_per_result(reader) == 1]
)"));
}

TEST_CASE("a query finds the recent records of a file by the times as it spells them") {
  std::string orders = "id,created\n";
  for (int minute = 0; minute < 60; ++minute) orders += fmt::format("{},2030-01-01T00:{:02}:00Z\n", minute, minute);
  passing(with_orders(R"(
duration: 8s
setup: create 't', 'cf'
workloads:
  - {data: {file: orders.csv, time: created, speed: 600}, key: "{created}_{id}"}
  - {rate: 10/s, during: 7s.., mix: {recent: 1}, queries: {recent: {last: 5min, by: created}}}
expect: [wrong_answers == 0, rows_read_per_result(recent) == 1]
)",
                      orders));
}

TEST_CASE("a file's times put its records in order, although they have no milliseconds") {
  for (const bool in_seconds : {false, true}) {
    std::string orders = "id,created\n";
    for (int id = 0; id < 120; ++id) {
      orders += in_seconds ? fmt::format("{},{}\n", id, 1'900'000'000 + id / 2)
                           : fmt::format("{},2030-01-01 00:00:{:02}\n", id, id / 2);
    }
    passing(with_orders(R"(
duration: 3s
setup: create 't', 'cf'
workloads:
  - {data: {file: orders.csv, time: created, speed: 60}, key: "{created}_{id}"}
  - {rate: 10/s, during: 2s.., mix: {recent: 1}, queries: {recent: {newest: 3, by: created}}}
expect: [wrong_answers == 0, rows_read_per_result(recent) == 1]
)",
                        orders));
  }
}

TEST_CASE("a query filters rows that were imported, by their keys or their cells") {
  passing(with_orders(R"(
duration: 2s
setup: create 't', 'cf'; import_csv 't', 'orders.csv'
workloads:
  - rate: 20/s
    fields: {order: "'002'", user: "'ada'", shop: "'00'", id: uuid()}
    key: "{id}"
    mix: {by_order: 1, by_user: 1, by_shop: 1}
    queries: {by_order: {given: [order]}, by_user: {given: [user]}, by_shop: {given: [shop]}}
expect: [rows_read_per_result(by_order) == 3, rows_read_per_result(by_user) == 1.5, bytes_returned(by_shop) == 0]
)"));
}

TEST_CASE("a mistake in a workload's data names its place") {
  const auto why = [](const std::string& workload) {
    return complaint(
        [&] { finished_run(with_orders("duration: 1s\nsetup: create 't', 'f'\nworkloads: " + workload)); });
  };
  CHECK(why("{data: absent.csv}").starts_with("test.yaml:3: Cannot read 'absent.csv'"));
  CHECK(why("{data: orders.csv, key: '{usr}'}") == Contains("Did you mean 'user'?"));
  CHECK(why("{data: orders.csv, key: '{user % 4}'}") == Contains("orders.csv:2: An expression needs a whole number"));
  CHECK(
      why("{data: {file: orders.csv, time: user}}").starts_with("orders.csv:2: column 2 (User): 'ada' is not a time"));
  CHECK(why("{data: {file: orders.csv, speed: 2}}") == Contains("`speed` needs `time`"));
  CHECK(with_orders("duration: 90s\nworkloads: {data: {file: orders.csv, time: created}}")->notes.at(0).en ==
        Contains("its last 1 record(s) are never sent"));
}

TEST_CASE("a scenario finds its files beside itself, and a sealed one reads none") {
  const ScratchFolder folder;
  folder.write("orders.csv", kOrders);
  for (const std::string_view line : {"workloads: {data: orders.csv}", "setup: import_csv 't', 'orders.csv'",
                                      "timeline: {at: 1s, do: \"get_table('t').import_csv('orders.csv')\"}"}) {
    ScenarioSource source = find_scenario(folder.write("s.yaml", "duration: 1s\n" + std::string(line)));
    CHECK(load_scenario(source)->source.files.at("orders.csv") == kOrders);
    source.sealed = true;
    CHECK(complaint([&] { load_scenario(source); }) == Contains("An answer cannot read 'orders.csv'"));
  }
}

TEST_CASE("import_csv maps columns as ImportTsv does, by puts or by bulk load") {
  for (const std::string bulk : {"false", "true"}) {
    const std::string output = import("r1\t5\ta\t\nr2\t6\tb\tc\td\nr3\tsoon\tb\n\t7\te\nr4\t8\tf\n",
                                      "COLUMNS => 'HBASE_ROW_KEY,HBASE_TS_KEY,cf:a,x:b', BULK_LOAD => " + bulk);
    CHECK(output == Contains("Imported 2 row(s), 3 cell(s)"));
    CHECK(output == Contains("Bad lines: 3"));
    CHECK(output == Contains("r1 column=cf:a, timestamp=1970-01-01T00:00:00.005, value=a"));
    CHECK(output == Contains("r1 column=x:b, timestamp=1970-01-01T00:00:00.005, value=\n"));
  }
}

TEST_CASE("import_csv also goes by a header") {
  CHECK(import(kOrders) == Contains("001 column=cf:User"));
  CHECK(import(kOrders, "COLUMNS => %w[HBASE_ROW_KEY cf:user cf:created]") == Contains("Imported 3 row(s)"));
  CHECK(import(kOrders, "COLUMNS => %w[HBASE_ROW_KEY cf:a cf:b]") == Contains("looks like a header"));
  CHECK(import(kOrders, "COLUMNS => {'user' => HBASE_ROW_KEY, 'x:id' => 'order id'}") ==
        Contains("1 line(s) have the row key of an earlier line"));
  CHECK(import(kOrders, "KEY => 'order id'") == Contains("002 column=cf:User"));
  CHECK(import(kOrders, "KEY => 'id'") == Contains("has no column 'id'"));
  CHECK(import(kOrders, "KEY => '{user}_{order_id}', FAMILY => 'x', TIMESTAMP => 'created'") ==
        Contains("bo_002 column=x:User, timestamp=2027-03-01T00:01, value=bo"));
}

TEST_CASE("an import that is refused writes nothing") {
  for (const auto& [options, cause] : {std::pair{"SKIP_BAD_LINES => false", "f.csv:3: it has 3 values"},
                                       {"COLUMNS => 'HBASE_ROW_KEY,fc:a'", "Did you mean 'cf'?"},
                                       {"COLUMNS => 'cf:a,cf:b'", "Give the row key once"},
                                       {"'BULKLOAD' => true", "Did you mean 'BULK_LOAD'?"}}) {
    const std::string output = import("id,a\n1,x\n2,y,z\n", options);
    CHECK(output == Contains(cause));
    CHECK(output == Contains("\n0 row(s)"));
  }
  CHECK(Lab().try_run("create 't', 'f'; name = 'f.csv'; import_csv 't', name") == Contains("in the call itself"));
}

TEST_CASE("an import at the console is rewound and replayed without its file") {
  const ScratchFolder folder;
  Timeline timeline(Run(scenario_of("duration: 2s\nsetup: create 't', 'cf'"), 1));
  timeline.seek(1_s);
  timeline.work();
  timeline.type("import_csv 't', '" + folder.write("orders.csv", kOrders) + "'");
  timeline.seek(2_s);
  timeline.work();
  const Run first = timeline.run();
  CHECK(first.journal().shell_lines().back().text.en == Contains("Imported 3 row(s)"));

  std::filesystem::remove(folder.file("orders.csv"));
  timeline.seek(0_s);
  timeline.work();
  timeline.seek(1500_ms);
  timeline.work();
  CHECK(timeline.run().journal().shell_lines().back().text.en == Contains("Imported 3 row(s)"));
  write_recording(first, folder.file("run.db"));
  CHECK(replay(read_recording(folder.file("run.db"))).digest() == first.digest());
}

}  // namespace
}  // namespace regionlab::test
