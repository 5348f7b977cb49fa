// Descriptors of tables and column families.
#pragma once

#include <cstdint>
#include <expected>
#include <limits>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.h"
#include "base/text.h"
#include "engine/model/mutation.h"

namespace regionlab {

struct RegionSettings;
struct Settings;

// "namespace:qualifier", or the qualifier alone in the default namespace.
using TableName = std::string;

inline constexpr std::string_view kMetaTable = "hbase:meta";

std::string_view namespace_of(std::string_view table);
std::string_view qualifier_of(std::string_view table);
inline bool is_system_table(std::string_view table) { return table.starts_with("hbase:"); }

enum class KeepDeletedCells : std::uint8_t { no, yes, until_ttl };
enum class BloomType : std::uint8_t { none, row, row_column, row_prefix };
enum class Compression : std::uint8_t { none, snappy, gz };
enum class BlockEncoding : std::uint8_t { none, prefix, fast_diff };

using Properties = std::map<std::string, std::string>;

inline constexpr std::int32_t kForever = std::numeric_limits<std::int32_t>::max();

struct FamilyDescriptor {
  Bytes name;
  std::int32_t versions = 1;
  std::int32_t min_versions = 0;
  std::int32_t ttl_seconds = kForever;
  KeepDeletedCells keep_deleted_cells = KeepDeletedCells::no;
  BloomType bloom = BloomType::row;
  Compression compression = Compression::none;
  BlockEncoding encoding = BlockEncoding::none;
  std::int32_t block_size = 65536;
  bool block_cache = true;
  bool in_memory = false;
  std::int32_t replication_scope = 0;
  Properties metadata;       // the owner's notes, and attributes with no effect here
  Properties configuration;  // overrides of settings

  bool operator==(const FamilyDescriptor&) const = default;
  void serialize(auto& archive) {
    archive(name, versions, min_versions, ttl_seconds, keep_deleted_cells, bloom, compression, encoding, block_size,
            block_cache, in_memory, replication_scope, metadata, configuration);
  }
};

struct TableDescriptor {
  TableName name;
  std::vector<FamilyDescriptor> families;  // sorted by name

  // Kept as text, as HBase does, because `describe` shows just those that were set. Attributes such as DURABILITY,
  // MAX_FILESIZE, MEMSTORE_FLUSHSIZE and SPLIT_POLICY stand beside the table's CONFIGURATION and METADATA.
  Properties values;

  const FamilyDescriptor* family(BytesView family_name) const;
  Durability durability() const;  // never use_default
  bool read_only() const { return flag("READONLY", false); }
  bool compaction_enabled() const { return flag("COMPACTION_ENABLED", true); }
  bool split_enabled() const { return flag("SPLIT_ENABLED", true); }
  bool merge_enabled() const { return flag("MERGE_ENABLED", true); }

  bool operator==(const TableDescriptor&) const = default;
  void serialize(auto& archive) { archive(name, families, values); }

 private:
  bool flag(const std::string& attribute, bool otherwise) const;
};

// The cluster's settings under the table's, and under the family's if one is given.
std::expected<RegionSettings, Text> settings_for(const Settings& cluster, const TableDescriptor& table,
                                                 const FamilyDescriptor* family = nullptr);

}  // namespace regionlab
