#include "engine/model/region_info.h"

#include <fmt/format.h>

#include "base/hash.h"

namespace regionlab {
namespace {

Bytes name_stem(const RegionInfo& region) {
  return fmt::format("{},{},{}", region.table, region.start_key, region.created);
}

}  // namespace

RegionInfo RegionInfo::make(TableName table, Bytes start_key, Bytes end_key, Timestamp created) {
  RegionInfo region{std::move(table), std::move(start_key), std::move(end_key), created};
  region.id = {hash_bytes(name_stem(region))};
  return region;
}

const RegionInfo& RegionInfo::meta() {
  static const RegionInfo region = make(TableName(kMetaTable), "", "", 1);
  return region;
}

Bytes RegionInfo::name() const { return is_meta() ? name_stem(*this) : name_stem(*this) + '.' + encoded_name() + '.'; }

// Meta's name predates the present scheme, and every HBase cluster has this same one.
std::string RegionInfo::encoded_name() const { return is_meta() ? "1588230740" : hash_name(name_stem(*this)); }

std::string RegionInfo::label() const {
  if (start_key.empty() && end_key.empty()) return table;
  return fmt::format("{} [{}, {})", table, start_key.empty() ? "-∞" : to_string_binary(start_key),
                     end_key.empty() ? "+∞" : to_string_binary(end_key));
}

const TableDescriptor& meta_descriptor() {
  static const TableDescriptor descriptor{
      .name = TableName(kMetaTable),
      .families =
          {{.name = "info", .versions = 3, .bloom = BloomType::row_column, .block_size = 8192, .in_memory = true},
           {.name = "table", .versions = 3, .bloom = BloomType::row_column, .block_size = 8192, .in_memory = true}},
      .values = {{"IS_META", "true"}}};
  return descriptor;
}

}  // namespace regionlab
