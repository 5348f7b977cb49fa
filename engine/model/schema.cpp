#include "engine/model/schema.h"

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "engine/config/configure.h"

namespace regionlab {

std::string_view namespace_of(std::string_view table) {
  return table.contains(':') ? table.substr(0, table.find(':')) : "default";
}

std::string_view qualifier_of(std::string_view table) { return table.substr(table.find(':') + 1); }

const FamilyDescriptor* TableDescriptor::family(BytesView family_name) const {
  const auto found = std::ranges::find(families, family_name, &FamilyDescriptor::name);
  return found == families.end() ? nullptr : &*found;
}

Durability TableDescriptor::durability() const {
  const auto found = values.find("DURABILITY");
  const std::string level = found == values.end() ? "" : to_upper(found->second);
  if (level == "SKIP_WAL") return Durability::skip_wal;
  if (level == "ASYNC_WAL") return Durability::async_wal;
  if (level == "FSYNC_WAL") return Durability::fsync_wal;
  return Durability::sync_wal;
}

bool TableDescriptor::flag(const std::string& attribute, bool otherwise) const {
  const auto found = values.find(attribute);
  return found == values.end() ? otherwise : parse_boolean(found->second).value_or(false);
}

std::expected<RegionSettings, Text> settings_for(const Settings& cluster, const TableDescriptor& table,
                                                 const FamilyDescriptor* family) {
  constexpr std::array<std::pair<const char*, const char*>, 4> kAttributeKeys{{
      {"FLUSH_POLICY", "hbase.regionserver.flush.policy"},
      {"MAX_FILESIZE", "hbase.hregion.max.filesize"},
      {"MEMSTORE_FLUSHSIZE", "hbase.hregion.memstore.flush.size"},
      {"SPLIT_POLICY", "hbase.regionserver.region.split.policy"},
  }};
  Properties overrides = table.values;
  for (const auto& [attribute, key] : kAttributeKeys) {
    if (table.values.contains(attribute)) overrides[key] = table.values.at(attribute);
  }
  if (family != nullptr) {
    for (const auto& [key, value] : family->metadata) overrides[key] = value;
    for (const auto& [key, value] : family->configuration) overrides[key] = value;
  }
  return overridden(cluster, overrides).transform([](Settings&& settings) { return std::move(settings.region); });
}

}  // namespace regionlab
