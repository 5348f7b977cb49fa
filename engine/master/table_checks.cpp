#include "engine/master/table_checks.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/bytes.h"
#include "base/characters.h"
#include "base/strings.h"

namespace regionlab::master {
namespace {

constexpr std::int64_t kFifoBlockingFiles = 1000;

std::optional<std::string> fault_of_fifo(const FamilyDescriptor& family, const RegionSettings& settings) {
  if (settings.compaction_policy != "FIFOCompactionPolicy") return std::nullopt;
  if (family.ttl_seconds == kForever) return "Default TTL is not supported for FIFO compaction";
  if (family.min_versions > 0) return "MIN_VERSION > 0 is not supported for FIFO compaction";
  if (settings.blocking_store_files >= kFifoBlockingFiles) return std::nullopt;
  return fmt::format(
      "Blocking file count 'hbase.hstore.blockingStoreFiles' {} is below recommended minimum of {} for column family "
      "{}",
      settings.blocking_store_files, kFifoBlockingFiles, family.name);
}

std::optional<std::string> doubt_about(const FamilyDescriptor& family, const RegionSettings& settings) {
  const Bytes& name = family.name;
  if (family.replication_scope != 0 && family.replication_scope != 1) {
    return fmt::format("Replication scope for column family {} is {} which is invalid.", name,
                       family.replication_scope);
  }
  if (family.bloom == BloomType::row_prefix && settings.bloom_prefix_length <= 0) {
    return "Failed to get bloom filter param: ROWPREFIX_FIXED_LENGTH needs RowPrefixBloomFilter.prefix_length.";
  }
  if (family.ttl_seconds <= 0) return "TTL for column family " + name + " must be positive.";
  if (family.block_size < kKilobyte || family.block_size > 16 * kMegabyte) {
    return "Block size for column family " + name + " must be between 1K and 16MB.";
  }
  if (family.min_versions < 0) return "Min versions for column family " + name + " must be positive.";
  if (family.min_versions > family.versions) {
    return "Min versions for column family " + name + " must be less than the Max versions.";
  }
  return std::nullopt;
}

std::optional<std::string> doubt_about(const TableDescriptor& table, const RegionSettings& settings) {
  if (settings.max_file_size < settings.least_max_file_size) {
    return fmt::format(
        "MAX_FILESIZE for table descriptor or \"hbase.hregion.max.filesize\" ({}) is too small, which might cause over "
        "splitting into unmanageable number of regions.",
        settings.max_file_size);
  }
  if (settings.flush_size < settings.least_flush_size) {
    return fmt::format(
        "MEMSTORE_FLUSHSIZE for table descriptor or \"hbase.hregion.memstore.flush.size\" ({}) is too small, which "
        "might cause very frequent flushing.",
        settings.flush_size);
  }
  if (table.families.empty()) return "Table should have at least one column family.";
  const auto replicas = table.values.find("REGION_REPLICATION");
  if (replicas != table.values.end() && parse_integer(replicas->second).value_or(0) < 1) {
    return "Table region replication should be at least one.";
  }
  return std::nullopt;
}

Failure failed_sanity_check(const std::string& doubt) {
  return {Exception::do_not_retry, doubt + " Set hbase.table.sanity.checks to false at conf or table descriptor if " +
                                       "you want to bypass sanity checks"};
}

// Letters of any language count, and every byte of one beyond ASCII has its high bit set.
std::optional<Failure> check_name(std::string_view what, const std::string& name, std::string_view punctuation) {
  if (name.empty()) return Failure{Exception::illegal_argument, fmt::format("{} name must not be empty", what)};
  for (std::size_t at = 0; at < name.size(); ++at) {
    if (is_word_character(name[at]) || !is_ascii(name[at]) || (at > 0 && punctuation.contains(name[at]))) continue;
    return Failure{Exception::illegal_argument,
                   fmt::format("Illegal character <{}> at {}. {}s may only contain 'alphanumeric characters' from any "
                               "language and digits: {}",
                               to_string_binary(name.substr(at, 1)), at, what, to_string_binary(name))};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Failure> check_table(const Settings& cluster, const TableDescriptor& table) {
  const auto settings = settings_for(cluster, table);
  if (!settings) return Failure{Exception::do_not_retry, settings.error().en};
  const bool strict = settings->sanity_checks;
  if (const auto doubt = doubt_about(table, *settings); doubt && strict) return failed_sanity_check(*doubt);
  if (table.families.empty()) {
    return Failure{Exception::do_not_retry, "Table " + table.name + " should have at least one column family."};
  }
  for (const FamilyDescriptor& family : table.families) {
    const auto own = settings_for(cluster, table, &family);
    if (!own) return Failure{Exception::do_not_retry, own.error().en};
    if (auto fault = fault_of_fifo(family, *own)) return Failure{Exception::do_not_retry, *std::move(fault)};
    if (const auto doubt = doubt_about(family, *own); doubt && strict) return failed_sanity_check(*doubt);
  }
  return std::nullopt;
}

std::optional<Failure> check_namespace_name(const std::string& name) { return check_name("Namespace", name, ""); }

std::optional<Failure> check_snapshot_name(const std::string& name) { return check_name("Snapshot", name, ".-"); }

std::optional<Failure> check_merge(const std::vector<RegionInfo>& parents, bool force) {
  const auto refusal = [](std::string why) { return Failure{Exception::merge_region, std::move(why)}; };
  if (parents.size() < 2) return refusal("Need two Regions at least to run a Merge");
  for (std::size_t index = 1; index < parents.size(); ++index) {
    const RegionInfo& left = parents[index - 1];
    const RegionInfo& right = parents[index];
    if (left.id == right.id) return refusal("Duplicate regions specified; cannot merge a region to itself");
    if (left.table != right.table) return refusal("Can't merge regions from different tables");
    if (force || left.end_key.empty() || left.end_key >= right.start_key) continue;
    return refusal(fmt::format("Unable to merge non-adjacent or non-overlapping regions '{}', '{}' when force=false",
                               left.encoded_name(), right.encoded_name()));
  }
  return std::nullopt;
}

std::expected<std::vector<RegionInfo>, Failure> regions_between(const TableName& table, std::vector<Bytes> split_keys,
                                                                Timestamp created) {
  std::ranges::sort(split_keys);
  std::vector<RegionInfo> regions;
  Bytes start_key;
  for (Bytes& key : split_keys) {
    if (key == start_key) {
      return std::unexpected(Failure{Exception::illegal_argument, "Split keys must be unique, and none may be empty"});
    }
    regions.push_back(RegionInfo::make(table, start_key, key, created));
    start_key = std::move(key);
  }
  regions.push_back(RegionInfo::make(table, start_key, "", created));
  return regions;
}

}  // namespace regionlab::master
