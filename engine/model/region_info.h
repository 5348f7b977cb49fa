// A region: one table's rows from a start key up to an end key.
#pragma once

#include <compare>
#include <cstdint>
#include <string>

#include "base/bytes.h"
#include "engine/model/schema.h"

namespace regionlab {

// Stands for a region's name in messages and maps.
struct RegionId {
  std::uint64_t value = 0;

  auto operator<=>(const RegionId&) const = default;
  void serialize(auto& archive) { archive(value); }
};

struct RegionInfo {
  TableName table;
  Bytes start_key;  // empty: from the first row
  Bytes end_key;    // excluded; empty: to the last row
  Timestamp created = 0;
  RegionId id;

  static RegionInfo make(TableName table, Bytes start_key, Bytes end_key, Timestamp created);
  static const RegionInfo& meta();

  bool is_meta() const { return table == kMetaTable; }
  bool contains(BytesView row) const { return row >= start_key && (end_key.empty() || row < end_key); }

  // "table,start key,creation time.encoded name."
  Bytes name() const;
  // 32 hex digits; the name of the region's directory.
  std::string encoded_name() const;
  // For people: "events [2aaaaaaa, 55555554)".
  std::string label() const;

  bool operator==(const RegionInfo&) const = default;
  void serialize(auto& archive) { archive(table, start_key, end_key, created, id); }
};

const TableDescriptor& meta_descriptor();

}  // namespace regionlab
