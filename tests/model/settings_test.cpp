#include <doctest/doctest.h>
#include <fmt/format.h>

#include <fstream>
#include <set>
#include <utility>

#include "base/strings.h"
#include "engine/config/configure.h"
#include "engine/config/known_keys.h"
#include "engine/config/setting_table.h"
#include "engine/model/schema.h"

namespace regionlab {
namespace {

Settings production_with(std::string_view key, std::string_view value) {
  Settings settings = settings_of(Profile::production);
  REQUIRE(configure(settings, key, value));
  return settings;
}

std::string refusal(std::string_view key, std::string_view value) {
  Settings settings = settings_of(Profile::production);
  const auto outcome = configure(settings, key, value);
  REQUIRE_FALSE(outcome);
  return outcome.error().en;
}

std::string row_in_manual(const SettingInfo& setting) {
  std::string meaning(setting.meaning.en);
  if (!setting.choices.empty()) {
    std::string_view separator = " One of ";
    for (const std::string_view choice : split(setting.choices, '|')) {
      meaning.append(std::exchange(separator, ", ")).append(choice);
    }
    meaning += '.';
  }
  return fmt::format("| `{}` | {} | {} | {} |", setting.key, setting.production, setting.classroom, meaning);
}

TEST_CASE("production has HBase's defaults, and the classroom smaller ones") {
  const Settings production = settings_of(Profile::production);
  CHECK(production.region.flush_size == 134'217'728);
  CHECK(production.coordinator.session_timeout == 90_s);
  CHECK(settings_of(Profile::classroom).region.flush_size == 1'048'576);
  CHECK(check_together(settings_of(Profile::classroom)));
}

TEST_CASE("values are read as real site files spell them") {
  CHECK(production_with("hbase.hstore.compaction.ratio", " 1.5F ").region.compaction_ratio == 1.5);
  CHECK(production_with("dfs.blocksize", "256m").dfs.block_size == 256 * kMegabyte);
  CHECK(production_with("dfs.heartbeat.interval", "7").dfs.heartbeat_period == 7_s);
  CHECK(production_with("hbase.hregion.majorcompaction", "-1").region.major_compaction_period == 0_s);
  CHECK(production_with("hbase.rpc.timeout", "9223372036854775807").client.rpc_timeout == 60_min * 24 * 365 * 50);
  CHECK(production_with("hbase.regionserver.region.split.policy",
                        "org.apache.hadoop.hbase.regionserver.BusyRegionSplitPolicy")
            .region.split_policy == "BusyRegionSplitPolicy");
}

TEST_CASE("a bad value is refused with what the key takes") {
  CHECK(refusal("hbase.hstore.compaction.min", "few") ==
        "hbase.hstore.compaction.min cannot be 'few'. It takes a whole number, 1 or more.");
  CHECK(refusal("hfile.block.cache.size", "40").contains("from 0 to 1"));
  CHECK(refusal("hbase.rpc.timeout", "-1").contains("above 0"));
  CHECK_FALSE(check_together(production_with("hfile.block.cache.size", "0.5")));
}

TEST_CASE("a real key that is not simulated is told from a misspelt one") {
  for (const char* key : {"hbase.rootdir", "hbase.zookeeper.property.dataDir", "hbase.unsafe.stream.capability.enforce",
                          "hbase.hregion.memstore.mslab.enabled", "dfs.replication.max", "phoenix.query.timeoutMs"}) {
    CHECK_MESSAGE(status_of_key(key) == KeyStatus::not_simulated, key);
  }
  CHECK(refusal("hbase.hregion.memstore.flushsize", "1").contains("'hbase.hregion.memstore.flush.size'"));
  CHECK(refusal("hbase.hstore.blockingstorefiles", "1").contains("'hbase.hstore.blockingStoreFiles'"));
  CHECK(refusal("dfs.replicaton", "1").contains("'dfs.replication'"));
  CHECK(refusal("hbase.rootdri", "/").contains("'hbase.rootdir'"));
}

TEST_CASE("no key is listed twice") {
  std::set<std::string_view> keys;
  for (const SettingInfo& setting : setting_table()) CHECK_MESSAGE(keys.insert(setting.key).second, setting.key);
  for (const std::string& key : keys_not_simulated()) CHECK_MESSAGE(keys.insert(current_key(key)).second, key);
}

TEST_CASE("an older key works, unless today's is set too") {
  const Settings cluster = production_with("hbase.hstore.compactionThreshold", "5");
  CHECK(cluster.region.compaction_min_files == 5);
  const auto both =
      overridden(cluster, {{"hbase.hstore.compactionThreshold", "6"}, {"hbase.hstore.compaction.min", "7"}});
  CHECK(both->region.compaction_min_files == 7);
}

TEST_CASE("a family overrides its table, and the table its cluster") {
  const Settings cluster = production_with("hbase.hstore.compaction.max", "8");
  const FamilyDescriptor family{.name = "f", .configuration = {{"hbase.hstore.compaction.min", "5"}}};
  TableDescriptor table{
      "t", {family}, {{"hbase.hstore.compaction.min", "4"}, {"MAX_FILESIZE", "3000000"}, {"team", "maps"}}};
  CHECK(settings_for(cluster, table)->compaction_min_files == 4);
  const RegionSettings settings = *settings_for(cluster, table, &family);
  CHECK(settings.compaction_min_files == 5);
  CHECK(settings.compaction_max_files == 8);
  CHECK(settings.max_file_size == 3'000'000);

  table.values["SPLIT_POLICY"] = "LuckyPolicy";
  CHECK(settings_for(cluster, table).error().en.contains("SteppingSplitPolicy"));
}

TEST_CASE("a table's name has a namespace, and its attributes have defaults") {
  CHECK(namespace_of("orders") == "default");
  CHECK(namespace_of("shop:orders") == "shop");
  CHECK(qualifier_of("shop:orders") == "orders");
  CHECK(TableDescriptor{}.durability() == Durability::sync_wal);
  const TableDescriptor table{.values = {{"DURABILITY", "async_wal"}, {"SPLIT_ENABLED", "false"}}};
  CHECK(table.durability() == Durability::async_wal);
  CHECK_FALSE(table.split_enabled());
  CHECK(table.merge_enabled());
}

TEST_CASE("docs/reference/settings.md lists exactly the table of settings") {
  std::set<std::string> rows;
  std::ifstream manual("docs/reference/settings.md");
  for (std::string line; std::getline(manual, line);) {
    if (line.starts_with("| `")) rows.insert(line);
  }
  for (const SettingInfo& setting : setting_table()) {
    const std::string row = row_in_manual(setting);
    CHECK_MESSAGE(rows.erase(row) == 1, "missing: ", row);
  }
  for (const std::string& row : rows) FAIL_CHECK("out of date: ", row);
}

}  // namespace
}  // namespace regionlab
