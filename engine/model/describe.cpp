#include "engine/model/describe.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "base/hash.h"
#include "base/strings.h"
#include "base/units.h"

namespace regionlab {
namespace {

// The other keys of a table are shown under METADATA.
constexpr std::string_view kTableAttributes[] = {"DURABILITY", "IS_META",  "MAX_FILESIZE",      "MEMSTORE_FLUSHSIZE",
                                                 "PRIORITY",   "READONLY", "REGION_REPLICATION"};

constexpr std::string_view kOptionalFamilyAttributes[] = {"ENCRYPTION", "ENCRYPTION_KEY", "IS_MOB", "MOB_THRESHOLD"};

struct Unit {
  std::int64_t size;
  std::string_view one, many;
};
constexpr Unit kTimeUnits[] = {
    {86400, " DAY", " DAYS"}, {3600, " HOUR", " HOURS"}, {60, " MINUTE", " MINUTES"}, {1, " SECOND", " SECONDS"}};
constexpr Unit kSizeUnits[] = {{1024 * kGigabyte, "TB", "TB"},
                               {kGigabyte, "GB", "GB"},
                               {kMegabyte, "MB", "MB"},
                               {kKilobyte, "KB", "KB"},
                               {1, "B", "B"}};

// " (1 DAY 2 HOURS)", or nothing if only the smallest unit would appear.
std::string spelled_out(std::int64_t amount, std::span<const Unit> units) {
  if (amount < units[units.size() - 2].size) return "";
  std::string parts;
  for (const Unit& unit : units) {
    const std::int64_t count = amount / unit.size;
    amount %= unit.size;
    if (count > 0) parts += fmt::format("{}{}{}", parts.empty() ? "" : " ", count, count == 1 ? unit.one : unit.many);
  }
  return " (" + parts + ")";
}

std::string ttl_text(std::int32_t seconds) {
  if (seconds == kForever) return "FOREVER";
  return fmt::format("{} {}{}", seconds, seconds == 1 ? "SECOND" : "SECONDS", spelled_out(seconds, kTimeUnits));
}

std::string size_text(std::int64_t bytes) { return fmt::format("{} B{}", bytes, spelled_out(bytes, kSizeUnits)); }

void append(std::string& list, const std::string& item) { list += list.empty() ? item : ", " + item; }

using Pairs = std::vector<std::pair<std::string, std::string>>;

// A family keeps its properties in Java HashMaps, and HBase prints them in the order of their buckets.
Pairs in_java_order(const Properties& properties, std::uint32_t buckets, std::uint32_t first_hash) {
  Pairs pairs(properties.begin(), properties.end());
  std::ranges::stable_sort(pairs, {}, [&](const auto& pair) {
    const auto hash = static_cast<std::uint32_t>(java_hash_code(pair.first, first_hash));
    return (hash ^ hash >> 16) % buckets;
  });
  return pairs;
}

void append_group(std::string& list, std::string_view name, const Pairs& properties) {
  std::string pairs;
  for (const auto& [key, value] : properties) append(pairs, fmt::format("'{}' => '{}'", key, to_string_binary(value)));
  if (!pairs.empty()) append(list, fmt::format("{} => {{{}}}", name, pairs));
}

template <typename Enum>
std::string name_among(std::initializer_list<const char*> names, Enum value) {
  return names.begin()[static_cast<std::size_t>(value)];
}

}  // namespace

std::string name_of(BloomType bloom) { return name_among({"NONE", "ROW", "ROWCOL", "ROWPREFIX_FIXED_LENGTH"}, bloom); }

std::string to_string(const FamilyDescriptor& family) {
  Properties attributes = {
      {"INDEX_BLOCK_ENCODING", "NONE"},
      {"VERSIONS", std::to_string(family.versions)},
      {"KEEP_DELETED_CELLS", name_among({"FALSE", "TRUE", "TTL"}, family.keep_deleted_cells)},
      {"DATA_BLOCK_ENCODING", name_among({"NONE", "PREFIX", "FAST_DIFF"}, family.encoding)},
      {"TTL", ttl_text(family.ttl_seconds)},
      {"MIN_VERSIONS", std::to_string(family.min_versions)},
      {"REPLICATION_SCOPE", std::to_string(family.replication_scope)},
      {"BLOOMFILTER", name_of(family.bloom)},
      {"IN_MEMORY", family.in_memory ? "true" : "false"},
      {"COMPRESSION", name_among({"NONE", "SNAPPY", "GZ"}, family.compression)},
      {"BLOCKCACHE", family.block_cache ? "true" : "false"},
      {"BLOCKSIZE", size_text(family.block_size)},
  };
  // A codec that another stands in for is remembered in the metadata too, under the attribute's name.
  Properties metadata;
  for (const auto& [key, value] : family.metadata) {
    const bool is_attribute = attributes.contains(key) || std::ranges::contains(kOptionalFamilyAttributes, key);
    (is_attribute ? attributes : metadata)[key] = value;
  }
  std::string list = "NAME => '" + family.name + "'";
  for (const auto& [key, value] : in_java_order(attributes, 32, 1)) append(list, fmt::format("{} => '{}'", key, value));
  append_group(list, "METADATA", in_java_order(metadata, 32, 1));
  append_group(list, "CONFIGURATION", in_java_order(family.configuration, 16, 0));
  return "{" + list + "}";
}

std::string attributes_to_string(const TableDescriptor& table) {
  Pairs metadata;
  std::string list;
  for (const auto& [key, value] : table.values) {
    if (!std::ranges::contains(kTableAttributes, key)) {
      metadata.emplace_back(key, value);
      continue;
    }
    const auto bytes = key.ends_with("SIZE") ? parse_integer(value) : std::nullopt;
    append(list, fmt::format("{} => '{}'", key, bytes ? size_text(*bytes) : value));
  }
  append_group(list, "METADATA", metadata);
  return ", {TABLE_ATTRIBUTES => {" + list + "}}";
}

std::string to_string(const TableDescriptor& table) {
  std::string list = "'" + table.name + "'" + attributes_to_string(table);
  for (const FamilyDescriptor& family : table.families) append(list, to_string(family));
  return list;
}

std::string to_string(const RegionInfo& region) {
  return fmt::format("{{ENCODED => {}, NAME => '{}', STARTKEY => '{}', ENDKEY => '{}'}}", region.encoded_name(),
                     to_string_binary(region.name()), to_string_binary(region.start_key),
                     to_string_binary(region.end_key));
}

}  // namespace regionlab
