// Named queries on a running cluster: what they cost, and when their answers count as wrong.
#include "lab/query/record_book.h"
#include "tests/lab/scenarios.h"
#include "tests/sanitized.h"

namespace regionlab::test {
namespace {

const std::string kTables = R"yaml(
duration: 6s
cluster: {profile: classroom}
setup: |
  create 't', 'f', 'g', {NUMREGIONS => 4, SPLITALGO => 'HexStringSplit'}
  create 'index', 'f', {NUMREGIONS => 3, SPLITALGO => 'DecimalStringSplit'}
)yaml";

const std::string kClicks = kTables + R"yaml(
workloads:
  - name: w
    table: t
    preload: 400
    rate: 200/s
    mix: {put: 80, recent: 20}
    fields: {user: "uniform(1, 20)", order: 100000 + seq}
    key: "{hex(crc32(user), 2)}_{user}_{invert(now)}_{seq}"
    queries: {recent: {given: [user], newest: 5}}
)yaml";

void expect(const std::string& yaml, std::vector<std::string> overrides, const std::string& claim,
            std::uint64_t seed = 1) {
  overrides.push_back("expect=[\"" + claim + "\"]");
  passing(scenario_of(yaml, overrides), seed);
}

TEST_CASE("a query costs what its key pattern makes it cost") {
  expect(kClicks, {},
         "ranges_per_read(recent) == 1 and rows_read_per_result(recent) == 1 and rpcs(recent, t) == rpcs(scan) and "
         "operations(recent) > 200 and operations(recent) < 280 and wrong_answers == 0");
  expect(kClicks, {"workloads.w.key={hex(random(4), 1)}_{user}_{now}_{seq}"},
         "ranges_per_read(recent) == 4 and rows_read_per_result(recent) > 3.5 and wrong_answers == 0");
  expect(kClicks, {"workloads.w.key={uuid()}"}, "rows_read_per_result(recent) > 80 and wrong_answers == 0");
}

TEST_CASE("a book finds a group's newest records, however many others it holds") {
  RecordBook book(std::make_shared<const QuerySpec>(QuerySpec{.steps = {{}}}));
  const auto put = std::make_shared<const Mutation>(Mutation{.row = "r"});
  std::optional<RecordBook> earlier;
  for (std::int64_t record = 0; record < 70'000; ++record) {
    if (record == 60'000) earlier = book;
    book.add({{{put, {std::to_string(record % 20'000)}}}, record}, {}, {}, 0);
  }
  const auto newest_two = [](const RecordBook& of) {
    std::vector<RecordBook::Index> entries;
    for (const auto& found : of.select(group_of(std::array{Bytes("7")}), 0, 2)) entries.push_back(found.entry);
    return entries;
  };
  CHECK(newest_two(book) == std::vector<RecordBook::Index>{60'007, 40'007});
  CHECK(newest_two(*earlier) == std::vector<RecordBook::Index>{40'007, 20'007});
}

TEST_CASE("records that share a key make wrong answers") {
  const Verdict verdict = passing(
      scenario_of(kClicks, {"workloads.w.key={user}", "expect=[\"wrong_answers(recent) == operations(recent)\"]"}));
  CHECK(metric(verdict, "overwritten_rows") == 20);
  REQUIRE(verdict.notes.size() == 1);
  CHECK(verdict.notes[0].en.ends_with("another record had been written over it"));
}

TEST_CASE("records that share a key within one bulk load count as overwritten") {
  expect(kTables + "workloads: [{table: t, count: 50, write_mode: bulk_load, key: '{seq % 45}'}]", {},
         "overwritten_rows == 5");
}

TEST_CASE("a table that is asked only for the newest record is meant to be written over") {
  const std::string newest = "workloads.w.queries.recent.newest=1";
  expect(kClicks, {newest, "workloads.w.key={user}"}, "wrong_answers == 0 and overwritten_rows == 0");
  expect(kClicks, {newest, "workloads.w.key={user % 10}"}, "wrong_answers > 0 and overwritten_rows == 10");
  expect(kClicks, {"workloads.w.key={user}", "workloads.w.updates=user"}, "overwritten_rows == 0");
}

TEST_CASE("a lost write makes a wrong answer, and a deleted or an expired one does not") {
  expect(kClicks, {"workloads.w.mix={put: 60, delete: 20, recent: 20}"}, "wrong_answers == 0");
  expect(kClicks, {"timeline=[{at: 2s, do: \"truncate_preserve 't'\"}]", "duration=10s"},
         "wrong_answers == 0 and throughput(recent, 8s..) > 0");
  expect(kClicks, {"setup=create 't', {NAME => 'f', TTL => 1}", "workloads.w.queries.recent.newest=30"},
         "wrong_answers == 0 and expired_answers(recent) > 100");
  expect(kClicks,
         {"setup=create 't', 'f', {DURABILITY => 'SKIP_WAL'}", "duration=14s",
          "timeline=[{at: 3s, do: \"crash server_of('t', 'a')\"}]"},
         "wrong_answers(recent, ..3s) == 0 and wrong_answers(recent) > 0");
}

TEST_CASE("no answer is called wrong under races, retries and faults" * doctest::skip(kSanitized)) {
  const std::string yaml = kTables + R"yaml(
workloads:
  - name: w
    table: t
    rate: 200/s
    clients: 30
    mix: {put: 60, recent: 10, lately: 10, lookup: 10, state: 10}
    fields: {user: "zipf(20, 1)", order: 100000 + seq}
    key: "{hex(crc32(user), 2)}_{user}_{invert(now)}_{order}"
    also:
      - {table: index, key: "{reverse(order)}"}
      - {table: latest, key: "{user}"}
    queries: &queries
      recent: {given: [user], newest: 5}
      lately: {given: [user], last: 2s}
      lookup: {given: [order], via: index}
      state: {given: [user], newest: 1, table: latest}
  - {name: reader, table: t, rate: 40/s, mix: {recent: 1, lately: 1, lookup: 1, state: 1}, queries: *queries}
  - name: rival
    table: t
    rate: 20/s
    fields: {user: "zipf(20, 1)"}
    key: "{hex(crc32(user), 2)}_{user}_{invert(now)}_r{seq}"
timeline:
  - {at: 1s, do: "split 't'", may_fail: true}
  - {at: 2s, do: "delay 'rs1', '40ms'"}
  - {at: 3s, do: "crash 'rs2'"}
  - {at: 11s, do: "heal; pause 'rs3', '1s'"}
expect: [wrong_answers == 0, overwritten_rows == 0, "operations(lookup, reader) > 100", "ranges_per_read(lookup) > 1.5"]
)yaml";
  const std::string setup =
      "setup=create 't', 'f', {NUMREGIONS => 4, SPLITALGO => 'HexStringSplit'}; create 'latest', 'f'; "
      "create 'index', 'f', {NUMREGIONS => 3, SPLITALGO => 'DecimalStringSplit'}";
  std::uint64_t seed = 0;
  for (const char* way : {"batch=1", "batch=7", "write_mode=buffered", "config={hbase.client.retries.number: 1}",
                          "key={random(12)}{user}{now}{order}", "connection=per_request"}) {
    INFO(std::string(way));
    passing(scenario_of(yaml, {setup, "duration=16s", std::string("workloads.w.") + way}), ++seed);
  }
}

TEST_CASE("an index leads as far as what it holds") {
  const auto with_index = [](const std::string& columns) -> std::vector<std::string> {
    return {"workloads.w.key={user}_{invert(now)}_{order}", "workloads.w.mix={put: 80, lookup: 20}",
            "workloads.w.queries={recent: null, lookup: {given: [order], via: index}}",
            "workloads.w.also=[{table: index, key: \"{reverse(order)}\", columns: " + columns + "}]"};
  };
  const std::string two_gets = "rpcs(lookup, get) == 2 * operations(lookup) and wrong_answers == 0";
  expect(kClicks, with_index(R"({"f:row": "{user}_{invert(now)}"})"), two_gets);
  expect(kClicks, with_index(R"({"f:{user}": "{now}"})"), two_gets);
  expect(kClicks, with_index(R"({"f:user": "{user}"})"), "rows_read_per_result(lookup) > 20 and wrong_answers == 0");

  // The index's server is out of reach when the client crashes, so acknowledged orders stay unindexed.
  std::vector<std::string> cut_off = with_index("null");
  cut_off.emplace_back(R"(setup=
create 't', 'f'; move locate_region('t', 'a').getRegion.getEncodedName, 'rs1'
create 'index', 'f'; move locate_region('index', 'a').getRegion.getEncodedName, 'rs2')");
  cut_off.emplace_back(R"(timeline=[{at: 0.2s, do: "pause 'rs2', '3s'"}, {at: 1s, do: "crash 'w'; crash 'rs2'"},
                                    {at: 2s, do: "restart 'w'"}])");
  cut_off.append_range(std::array{"workloads.w.preload=0", "workloads.w.clients=50", "duration=15s"});
  expect(kClicks, cut_off, "unindexed_rows > 20 and wrong_answers(lookup) > 0 and lost_writes == 0");
}

TEST_CASE("options shape the read, in YAML's spelling or the shell's") {
  const std::string yaml = kTables + R"yaml(
workloads:
  - table: t
    preload: 100
    count: 5
    columns: {"f:big": 1000, "g:small": 1}
    mix: {all: 1}
    queries: {all: {options: OPTIONS}}
expect: [bytes_returned(all) < 5 * 100 * 50, bytes_returned(all) > 0, cache_hit_ratio(all) == 0, wrong_answers == 0]
)yaml";
  for (const char* options : {"{columns: [g], cache_blocks: false}", "{COLUMN => 'g', CACHE_BLOCKS => false}",
                              "\"COLUMNS => ['g'], CACHE_BLOCKS => false\""}) {
    passing(std::string(yaml).replace(yaml.find("OPTIONS"), std::string_view("OPTIONS").size(), options));
  }
}

TEST_CASE("what a buffer or a bulk load holds at the end is sent") {
  const std::string yaml =
      kTables + "workloads: [{table: t, rate: 10/s}]\nexpect: [operations == 60, lost_writes == 0]";
  for (const char* mode : {"workloads.0.write_mode=buffered", "workloads.0.write_mode=bulk_load"}) {
    const Verdict verdict = passing(scenario_of(yaml, {mode}));
    CHECK(verdict.notes.empty());
    CHECK(check_named(verdict, "durability").detail.en == "60 acknowledged writes audited, none lost");
  }
}

TEST_CASE("ZooKeeper refuses a client more connections than maxClientCnxns") {
  const std::string yaml =
      kTables + "workloads: [{name: w, table: t, clients: 8, count: 200, connection: per_request}]\n";
  expect(yaml, {"hbase.zookeeper.property.maxClientCnxns=8"}, "failed_operations == 0 and client_sessions == 200");
  expect(yaml, {"hbase.zookeeper.property.maxClientCnxns=7"},
         "failed_operations > 0 and errors(IOException) == failed_operations and count(connection_refused) == 1 and "
         "client_sessions + failed_operations == 200");
}

TEST_CASE("a slip in a query is named") {
  const auto complaint_about = [](const std::string& change) {
    return complaint([&] { finished_run(scenario_of(kClicks, {change})); });
  };
  CHECK(complaint_about("workloads.w.mix={put: 1, recnet: 1}").ends_with("Did you mean 'recent'?"));
  CHECK(complaint_about("workloads.w.queries.recent.given=usr").ends_with("Did you mean 'user'?"));
  CHECK(complaint_about("workloads.w.queries.recent.via=index").ends_with("Add it to `also`."));
  CHECK(complaint_about("workloads.w.queries.recent.options={columns: h}").contains("has no family 'h'"));
  CHECK(complaint_about("workloads.w.queries.get={given: user}").contains("`get` is an operation"));
  CHECK(complaint_about("expect=[\"p99(t, recnt) < 1s\"]").ends_with("Did you mean 'recent'?"));
}

}  // namespace
}  // namespace regionlab::test
