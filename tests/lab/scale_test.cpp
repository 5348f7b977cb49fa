// What keeps large and long runs cheap must give the same answers as looking at everything would.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "engine/server/region.h"
#include "lab/checks/thinning.h"
#include "lab/workload/row_list.h"
#include "lab/world/cluster.h"
#include "tests/lab/scenarios.h"
#include "tests/sanitized.h"

namespace regionlab::test {
namespace {

constexpr const char* kRestlessCluster = R"yaml(
duration: 25s
cluster: {servers: 5, profile: classroom}
config: {zookeeper.session.timeout: 3000}
setup: |
  create 'hot', 'f', {SPLITS => ['3', '6']}
  create 'cold', 'f', {SPLITS => ['a', 'b', 'c']}
workloads:
  - {table: hot, rate: 500/s, mix: {put: 90, delete: 10}, fields: {id: "uniform(100, 199)"}, key: "{reverse(id)}"}
timeline:
  - {at: 2s, do: "flush 'hot'; split 'hot', '45'"}
  - {at: 4s, do: "crash 'rs2'; disable 'cold'"}
  - {at: 12s, do: "pause 'rs3', 6"}
  - {at: 14s, do: "restart 'rs2'"}
  - {at: 23s, do: "flush 'hot'"}
)yaml";

std::vector<Exhibit> exhibits_of(const Run& run, const TableName& table) {
  const std::vector<TableName>& tables = run.journal().metrics().tables();
  const auto index = static_cast<TableIndex>(std::ranges::find(tables, table) - tables.begin());
  std::vector<Exhibit> exhibits;
  for (const HostedRegion& hosted : hosted_regions(run.world())) {
    if (hosted.region->info().table != table) continue;
    exhibits.push_back({index, hosted.region->stores, run.world().clock(), SIZE_MAX});
  }
  return exhibits;
}

TEST_CASE("a tiling knows its gaps and overlaps as regions come and go") {
  const NodeId server = node_of(Role::server, 1);
  const auto region = [](const char* start, const char* end, Timestamp created = 1) {
    return RegionInfo::make("t", start, end, created);
  };
  using Gaps = std::map<Bytes, Bytes>;
  Tiling tiling;
  CHECK(tiling.gaps() == Gaps{{"", ""}});
  tiling.add(region("c", "f"), server);
  CHECK(tiling.gaps() == Gaps{{"", "c"}, {"f", ""}});
  tiling.add(region("", "c"), server);
  CHECK(tiling.has_gap());
  tiling.add(region("f", ""), server);
  CHECK(!tiling.has_gap());
  CHECK(!tiling.has_overlap());

  tiling.add(region("d", "f", 2), server);
  CHECK(tiling.has_overlap());
  CHECK(tiling.last_overlap() == std::pair(region("c", "f").id, region("d", "f", 2).id));
  tiling.remove(region("c", "f"), server);
  CHECK(!tiling.has_overlap());
  CHECK(tiling.has_gap());
  CHECK(tiling.gaps() == Gaps{{"c", "d"}});
}

TEST_CASE("each frame tells what a walk over all regions and files would") {
  Run run(scenario_of(kRestlessCluster), 1);
  std::int64_t frames_with_offline_regions = 0;
  while (!run.finished()) {
    for (const auto frames = run.journal().metrics().frames().size();
         run.journal().metrics().frames().size() == frames;) {
      run.step();
    }
    std::vector<Frame::Placement> online;
    std::int64_t memstore_bytes = 0;
    for (const auto& [server, region] : hosted_regions(run.world())) {
      if (is_system_table(region->info().table) || region->phase == server::RegionPhase::loading) continue;
      online.push_back({region->id(), server.node});
      memstore_bytes += region->stores.data_size();
    }
    const Frame& frame = run.journal().metrics().frames().back();
    for (const Frame::StorageRow& row : frame.storage) memstore_bytes -= row.memstore_bytes;
    REQUIRE(memstore_bytes == 0);
    REQUIRE(std::ranges::equal(std::span(*frame.placements).first(online.size()), online));
    REQUIRE(frame.placements->size() == (run.journal().events_of_kind("split_files_made").empty() ? 7 : 8));
    frames_with_offline_regions += frame.placements->size() > online.size() ? 1 : 0;

    std::int64_t file_bytes = 0;
    for (const dfs::FileId id : run.world().files().files_under("")) {
      file_bytes += run.world().files().find(id)->bytes.size();
    }
    REQUIRE(run.memory_parts().files == file_bytes);
  }
  CHECK(frames_with_offline_regions > 100);
}

TEST_CASE("frames share one list of regions while none moves") {
  const Run run = finished_run(scenario_of("duration: 5s\nsetup: create 't', 'f', SPLITS => ['m']"));
  const auto& frames = run.journal().metrics().frames();
  CHECK(frames[0].placements == frames.back().placements);
}

TEST_CASE("a thinned ledger counts the same writes, and still finds those that are missing") {
  Run run(scenario_of(R"yaml(
duration: 6s
setup: create 't', 'f', SPLITS => ['5']
workloads: [{rate: 1000/s, columns: {"f:a": 1, "f:b": 1}, fields: {id: "uniform(3, 7)"}, key: "{id}"}]
timeline: [{at: 5s, do: "flush 't'"}]
)yaml"),
          1);
  run.advance_to({5500_ms});
  const std::vector<Exhibit> outdated = exhibits_of(run, "t");
  run.finish();
  const std::vector<Exhibit> regions = exhibits_of(run, "t");
  const Ledger& whole = run.wiretap().ledger();
  Ledger thinned = whole;
  thinned.drop(find_heirs(whole, SIZE_MAX, regions, {}));

  CHECK(thinned.entries().size() < whole.entries().size() / 5);
  CHECK(audit(thinned, regions)->writes == whole.writes());
  CHECK(audit(thinned, regions)->lost.empty());
  CHECK(audit(thinned, outdated)->lost.size() > 400);
  CHECK(audit(thinned, outdated)->lost.size() == audit(whole, outdated)->lost.size());
  CHECK(count_overwritten_rows(thinned, {}, run.zero(), Time::forever()) == 5);
}

TEST_CASE("an unlogged write does not stand for the logged ones that it has overwritten") {
  const auto has_heirs = [](const std::string& durability) {
    const Run run = finished_run(scenario_of(fmt::format(R"yaml(duration: 1s
setup: |
  create 't', 'f'
  300.times {{ |i| put 't', 'r', 'f:q', i }}
  alter 't', DURABILITY => '{}'
  put 't', 'r', 'f:q', 'last'
  flush 't'
)yaml",
                                                         durability)));
    const auto heirs = find_heirs(run.wiretap().ledger(), SIZE_MAX, exhibits_of(run, "t"), {});
    return std::ranges::max(heirs) > 0;
  };
  CHECK(has_heirs("FSYNC_WAL"));
  CHECK(!has_heirs("SKIP_WAL"));
}

TEST_CASE("a long run that overwrites its rows keeps a short ledger, and comes to the same" *
          doctest::skip(kSanitized)) {
  Run whole(scenario_of(R"yaml(
duration: 54s
cluster: {profile: classroom}
setup: create 't', 'f', SPLITS => ['5']
workloads:
  - rate: 1000/s
    columns: {"f:a": 1, "f:b": 1, "f:c": 1, "f:d": 1, "f:e": 1, "f:f": 1, "f:g": 1, "f:h": 1, "f:i": 1, "f:j": 1}
    fields: {id: "uniform(10, 99)"}
    key: "{id}"
  - {name: readers, rate: 20/s, mix: {get: 100}}
timeline: [{at: 53s, do: "crash server_of('t', '1')"}]
)yaml"),
            1);
  Run thinned = whole;
  thinned.allow_thinning();
  whole.finish();
  thinned.finish();
  CHECK(thinned.wiretap().ledger().memory() < whole.wiretap().ledger().memory() / 2);
  CHECK(thinned.digest() == whole.digest());
  const Verdict expected = whole.verdict();
  const Verdict verdict = thinned.verdict();
  CHECK(verdict.passed);
  CHECK(verdict.metrics == expected.metrics);
  CHECK(check_named(verdict, "durability").detail.en == check_named(expected, "durability").detail.en);
}

TEST_CASE("a long list of rows stores a repeated one as an index, and draws as before" * doctest::skip(kSanitized)) {
  constexpr std::uint64_t kRows = 3 << 19;
  const auto row = [](std::uint64_t nth) { return std::to_string(nth % 100); };
  RowList rows;
  for (std::uint64_t nth = 0; nth < kRows - 1000; ++nth) rows.add(row(nth));
  const std::int64_t before = rows.memory();
  for (std::uint64_t nth = kRows - 1000; nth < kRows; ++nth) rows.add(row(nth));
  CHECK(rows.memory() - before == 4000);
  Random random(1, "rows");
  Random twin = random;
  for (int draw = 0; draw < 100; ++draw) CHECK(rows.pick(random) == row(twin.below(kRows)));
}

}  // namespace
}  // namespace regionlab::test
