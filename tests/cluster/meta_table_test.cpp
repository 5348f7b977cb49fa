#include "engine/protocol/meta_table.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "tests/cluster/application.h"

namespace regionlab::test {
namespace {

// In order. They test the bytes around the comma, which ends a start key in a region's name.
const std::vector<Bytes> kAwkwardKeys = {Bytes(1, '\0'),  "' ", ",",   ",,", ",1", ",\xFF", "-",    "a",
                                         Bytes("a\0", 2), "a,", "a,9", "a-", "a0", "\xFF",  "\xFF,"};

TEST_CASE("rows of meta sort by table and start key, whatever bytes the keys hold") {
  std::vector<Bytes> keys;
  for (const char* table : {"t", "t-1", "t1"}) {
    keys.emplace_back(table);
    keys.push_back(meta::row_key(RegionInfo::make(table, "", "", 9)));
    for (const Bytes& start : kAwkwardKeys) {
      const RegionInfo region = RegionInfo::make(table, start, "", 5);
      keys.push_back(meta::row_key(region));
      CHECK(meta::shown_key(keys.back()) == region.name());
    }
  }
  CHECK(std::ranges::is_sorted(keys));
}

TEST_CASE("an entry of meta reads back as it was written") {
  for (const Bytes& key : kAwkwardKeys) {
    const MetaEntry entry{.region = RegionInfo::make("ns:t", key, key + "', ENDKEY => '", 17),
                          .state = RegionState::split,
                          .server = {node_of(Role::server, 2), 1000},
                          .target = {node_of(Role::server, 3), 2000},
                          .open_sequence = 300,
                          .daughters = {RegionInfo::make("ns:t", key, "m", 18), RegionInfo::make("ns:t", "m", "", 18)},
                          .merge_parents = {RegionInfo::make("ns:t", "", key, 3)}};
    const Mutation put = meta::put(entry, 50);
    const auto read = meta::parse_entry({put.row, put.cells});
    REQUIRE(read);
    CHECK(read->region == entry.region);
    CHECK(read->state == entry.state);
    CHECK(read->server == entry.server);
    CHECK(read->target == entry.target);
    CHECK(read->open_sequence == 300);
    CHECK(read->daughters == entry.daughters);
    CHECK(read->merge_parents == entry.merge_parents);
  }
}

TEST_CASE("a client finds every region of a table with awkward split keys, in both directions") {
  Lab lab;
  Application app(lab);
  app.run(ask_master(CreateTable{{"t", {{"f"}}}, kAwkwardKeys})).as<Done>();
  for (const Bytes& key : kAwkwardKeys) CHECK(app.run(put("t", key, "v")).took < 100_ms);
  std::vector<Bytes> keys;
  for (const Row& row : Application(lab).scan("t", {.reversed = true})) keys.insert(keys.begin(), row.key);
  CHECK(keys == kAwkwardKeys);
}

}  // namespace
}  // namespace regionlab::test
