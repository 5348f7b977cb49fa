#include <doctest/doctest.h>

#include "engine/config/configure.h"
#include "engine/store/policy/compaction_policy.h"
#include "engine/store/policy/flush_policy.h"
#include "engine/store/policy/presplit.h"
#include "engine/store/policy/split_policy.h"

namespace regionlab::store {
namespace {

constexpr Timestamp kHour = 3'600'000;
constexpr Timestamp kDay = 24 * kHour;
constexpr Timestamp kNow = 1024 * kDay + kHour;  // an hour into a window of every tier

RegionSettings with(const Properties& overrides = {}) {
  return overridden(settings_of(Profile::production), overrides)->region;
}

StoreFacts store_of(const std::vector<std::int64_t>& megabytes) {
  StoreFacts store{.now = kNow};
  for (const std::int64_t size : megabytes) {
    store.files.push_back({.size = size * kMegabyte, .min_timestamp = kNow, .max_timestamp = kNow, .created = kNow});
  }
  return store;
}

// Files of 1 MB, each with the cells of one moment.
StoreFacts store_aged(const std::vector<Timestamp>& ages) {
  StoreFacts store = store_of(std::vector<std::int64_t>(ages.size(), 1));
  for (std::size_t at = 0; at < ages.size(); ++at)
    store.files[at].min_timestamp = store.files[at].max_timestamp = kNow - ages[at];
  return store;
}

// The number of files after each of 30 flushes. A merged file saves the fixed part of all its inputs but one.
std::string files_after_each_flush(const RegionSettings& settings) {
  constexpr std::int64_t kFixedPart = 4500;
  StoreFacts store{.now = kNow};
  std::string counts;
  for (int flush = 0; flush < 30; ++flush) {
    store.files.push_back({.size = 1'041'336, .created = kNow});
    const Selection selection = select_compaction(store, settings, {});
    if (const std::int64_t inputs = std::ssize(selection.files); inputs > 0) {
      const auto first = store.files.begin() + static_cast<std::ptrdiff_t>(selection.files.front());
      first->size = selection.size - (inputs - 1) * kFixedPart;
      store.files.erase(first + 1, first + inputs);
    }
    counts += std::to_string(store.files.size());
  }
  return counts;
}

TEST_CASE("thirty flushes leave the file counts that real HBase had") {
  CHECK(files_after_each_flush(with()) == "121212121212121212121212121212");
  CHECK(files_after_each_flush(with({{"hbase.hstore.compaction.min.size", "1"}})) == "121231232312323423431232342343");
}

TEST_CASE("exploring takes the most files in ratio, and then the smallest") {
  const Selection selection = select_compaction(store_of({1000, 100, 100, 100, 900, 50, 50, 50}), with(), {});
  CHECK(selection.files == FilePositions{0, 1, 2, 3, 4, 5, 6, 7});
  CHECK(selection.all_files);
  CHECK_FALSE(selection.major);
  CHECK(select_compaction(store_of({100, 100, 100, 900, 50, 50, 50}), with(), {}).files == FilePositions{4, 5, 6});
  CHECK(select_compaction(store_of({600, 300, 200}), with(), {}).reason == SelectionReason::in_ratio);
  CHECK(select_compaction(store_of({601, 300, 200}), with(), {}).reason == SelectionReason::none_in_ratio);
  CHECK(select_compaction(store_of({100, 1, 1}), with(), {}).reason == SelectionReason::under_min_size);
}

TEST_CASE("the older ratio policy takes everything from the first file that fits") {
  const auto settings = with({{"hbase.hstore.defaultengine.compactionpolicy.class", "RatioBasedCompactionPolicy"}});
  CHECK(select_compaction(store_of({9000, 200, 900, 50}), settings, {}).files == FilePositions{1, 2, 3});
}

TEST_CASE("a store about to block takes its cheapest run, in ratio or not") {
  const auto settings = with({{"hbase.hstore.blockingStoreFiles", "4"}});
  const Selection stuck = select_compaction(store_of({27000, 9000, 3000, 1000}), settings, {});
  CHECK(stuck.reason == SelectionReason::stuck);
  CHECK(stuck.files == FilePositions{1, 2, 3});
  CHECK(stuck.large);
  CHECK(select_compaction(store_of({50, 50, 1, 1, 1}), settings, {}).files == FilePositions{2, 3, 4});
}

TEST_CASE("only files newer than a running compaction are candidates") {
  StoreFacts store = store_of({1, 1, 1, 1, 1});
  store.files[1].compacting = true;
  const Selection selection = select_compaction(store, with(), {.by_user = true, .force_major = true});
  CHECK(selection.files == FilePositions{2, 3, 4});
  CHECK_FALSE(selection.major);
  store.files[2].compacting = store.files[3].compacting = true;
  CHECK_FALSE(needs_compaction(store, with()));
}

TEST_CASE("a user's major takes every file; references take the oldest ten") {
  StoreFacts store = store_of(std::vector<std::int64_t>(12, 1));
  CHECK(select_compaction(store, with(), {.by_user = true, .force_major = true}).major);
  store.files[0].reference = true;
  const Selection selection = select_compaction(store, with(), {});
  CHECK(selection.reason == SelectionReason::references);
  CHECK(selection.files.size() == 10);
  CHECK(select_compaction(store_of({}), with(), {.by_user = true, .force_major = true}).files.empty());
}

TEST_CASE("a periodic major falls due between 3.5 and 10.5 days, by the first file's name") {
  StoreFacts store = store_of({900, 1});
  const auto due_after = [&](Timestamp age) {
    int due = 0;
    for (int name = 0; name < 100; ++name) {
      store.files[0].name = std::to_string(name);
      store.files[0].created = kNow - age;
      due += major_compaction_due(store, with()) ? 1 : 0;
    }
    return due;
  };
  CHECK(due_after(kDay * 7 / 2) == 0);
  CHECK(std::abs(due_after(7 * kDay) - 50) < 15);
  CHECK(due_after(11 * kDay) == 100);
  CHECK(select_compaction(store, with(), {}).reason == SelectionReason::periodic_major);
  CHECK_FALSE(major_compaction_due(store, with({{"hbase.hregion.majorcompaction", "0"}})));
}

TEST_CASE("a lone old file is rewritten only for expired cells or poor locality") {
  StoreFacts store{.files = {{.from_all_files = true, .locality = 0.5}}, .now = kNow};
  CHECK_FALSE(major_compaction_due(store, with()));
  CHECK(major_compaction_due(store, with({{"hbase.hstore.min.locality.to.skip.major.compact", "0.7"}}))->cause ==
        MajorCause::low_locality);
  store.ttl_seconds = 60;
  CHECK(major_compaction_due(store, with())->cause == MajorCause::expired_cells);
}

TEST_CASE("expired files go unread, but not the last; FIFO takes that too, and merges nothing") {
  StoreFacts store = store_aged({2 * kHour, 0, 2 * kHour});
  const auto fifo = with({{"hbase.hstore.defaultengine.compactionpolicy.class", "FIFOCompactionPolicy"}});
  CHECK_FALSE(needs_compaction(store, fifo));
  store.ttl_seconds = 3600;
  CHECK(expired_files(store, with()) == FilePositions{0});
  CHECK(select_compaction(store, fifo, {.by_user = true, .force_major = true}).files == FilePositions{0, 2});
  store.min_versions = 1;
  CHECK(expired_files(store, with()).empty());
}

TEST_CASE("date-tiered compaction stays within a window, and a major writes a file for each") {
  const auto tiered = with({{"hbase.hstore.engine.class", "DateTieredStoreEngine"}});
  CHECK_FALSE(needs_compaction(store_aged({2 * kHour, 0, 0, 0, 0, 0}), tiered));
  CHECK(select_compaction(store_aged({2 * kHour, 0, 0, 0, 0, 0, 0}), tiered, {}).files ==
        FilePositions{1, 2, 3, 4, 5, 6});
  const StoreFacts store = store_aged({3 * kDay, 20 * kHour, 9 * kHour, 2 * kHour, 0});
  CHECK(select_compaction(store, tiered, {}).files == FilePositions{1, 2, 3});
  CHECK(select_compaction(store, tiered, {.by_user = true, .force_major = true}).boundaries ==
        std::vector{1022 * kDay, 1023 * kDay, 1024 * kDay});
}

TEST_CASE("compactions speed up with the backlog, and past the blocking count have no limit") {
  const auto limit = [](std::int64_t files) {
    return compaction_throughput(compaction_pressure(files, with()), settings_of(Profile::production).server);
  };
  CHECK(limit(3) == 50 * kMegabyte);
  CHECK(limit(16) == 100 * kMegabyte);
  CHECK_FALSE(limit(17));
  CHECK(compaction_priority(15, with()) > kUserPriority);
  CHECK(compaction_priority(16, with()) == 0);
}

TEST_CASE("a flush takes the large and the old families, or else all") {
  using Positions = std::vector<std::size_t>;
  std::vector<MemstoreFacts> stores{
      {.heap_size = 100 * kMegabyte}, {.heap_size = 32 * kMegabyte}, {.oldest_edit_age = 61_min}, {}};
  CHECK(stores_to_flush(stores, with()).stores == Positions{0, 2});
  CHECK(stores_to_flush(stores, with({{"hbase.regionserver.flush.policy", "FlushAllStoresPolicy"}})).stores.size() ==
        4);
  stores[0] = stores[2] = {};
  CHECK(stores_to_flush(stores, with()).stores == Positions{0, 1, 2, 3});
}

TEST_CASE("each split policy has its thresholds") {
  const auto megabytes = [](const std::string& policy, std::int64_t regions) {
    return SplitPolicy().threshold(regions, with({{"hbase.regionserver.region.split.policy", policy}})) / kMegabyte;
  };
  CHECK(megabytes("SteppingSplitPolicy", 1) == 256);
  CHECK(megabytes("SteppingSplitPolicy", 2) == 10'240);
  CHECK(megabytes("IncreasingToUpperBoundRegionSplitPolicy", 3) == 6912);
  CHECK(megabytes("IncreasingToUpperBoundRegionSplitPolicy", 4) == 10'240);
  CHECK(megabytes("ConstantSizeRegionSplitPolicy", 1) == 10'240);

  Random random(1, "jitter");
  for (int region = 0; region < 100; ++region) {
    const std::int64_t jitter = SplitPolicy({}, random).threshold(2, with()) - 10 * kGigabyte;
    CHECK((jitter != 0 && std::abs(jitter) <= 1280 * kMegabyte));
  }
}

TEST_CASE("a region splits on its largest store, once its references are gone") {
  SplitFacts region{.store_sizes = {256 * kMegabyte, 200 * kMegabyte}};
  CHECK(SplitPolicy().check(region, with()).reason == SplitReason::small_enough);
  CHECK(SplitPolicy().check(region, with({{"hbase.hregion.split.overallfiles", "true"}})).split());
  ++region.store_sizes[0];
  CHECK(SplitPolicy().check(region, with()).reason == SplitReason::over_initial_size);
  region.has_references = true;
  CHECK(SplitPolicy().check(region, with()).reason == SplitReason::references);
}

TEST_CASE("a busy region splits when it is old enough, and its past fades") {
  const auto busy = with({{"hbase.regionserver.region.split.policy", "BusyRegionSplitPolicy"}});
  SplitPolicy policy;
  CHECK_FALSE(policy.check({.writes = 100, .blocked_writes = 30, .now = 9_min}, busy).split());
  CHECK(policy.check({.writes = 200, .blocked_writes = 30, .now = 10_min}, busy).reason == SplitReason::busy);
  CHECK(policy.check({.writes = 300, .blocked_writes = 30, .now = 13_min}, busy).blocked_share ==
        doctest::Approx(0.06));
}

TEST_CASE("a restriction shortens any split point; the older policy only the region's own") {
  const auto restricted = with({{"hbase.regionserver.region.split_restriction.type", "DelimitedKeyPrefix"},
                                {"hbase.regionserver.region.split_restriction.delimiter", "_"}});
  CHECK(restrict_split_point("user7_0042", restricted, true) == "user7");
  const auto older = with({{"hbase.regionserver.region.split.policy", "KeyPrefixRegionSplitPolicy"},
                           {"KeyPrefixRegionSplitPolicy.prefix_length", "2"}});
  CHECK(restrict_split_point("abcd", older, false) == "ab");
  CHECK(restrict_split_point("abcd", older, true) == "abcd");
}

TEST_CASE("pre-splitting divides each algorithm's range") {
  using Keys = std::vector<Bytes>;
  CHECK(presplit_keys("HexStringSplit", 3) == Keys{"55555555", "aaaaaaaa"});
  CHECK(presplit_keys("DecimalStringSplit", 16)->front() == "06250000");
  CHECK(presplit_keys("UniformSplit", 2) == Keys{Bytes("\x80\0\0\0\0\0\0\0", 8)});
  CHECK(presplit_keys("HexSplit", 2).error().en.contains("HexStringSplit"));
  CHECK_FALSE(presplit_keys("UniformSplit", 1'000'000'000));
}

}  // namespace
}  // namespace regionlab::store
