// A decision or a step worth telling, as typed values. Its wording, in both languages, is in lab/journal/catalog.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/bytes.h"
#include "base/text.h"
#include "base/units.h"
#include "engine/model/region_info.h"
#include "sim/node_id.h"

namespace regionlab {

struct ByteSize {
  std::int64_t bytes = 0;
};
struct RowKey {
  Bytes bytes;
};
// Names a phrase of the catalog, which may itself use the event's fields.
struct Reason {
  std::string_view name;
};

struct Field {
  std::string_view name;  // a literal
  std::variant<std::int64_t, double, Duration, ByteSize, RowKey, NodeId, RegionInfo, Reason, std::string, Text> value;
};

// For a Field from a size() or a sequence id.
constexpr std::int64_t count_of(std::uint64_t count) { return static_cast<std::int64_t>(count); }

struct Event {
  EventId id = 0;
  EventId cause = 0;
  Time time;
  NodeId node;            // where it happened
  std::string_view kind;  // a literal, such as "flush_started"
  std::vector<Field> fields;

  // Null unless the event has such a field of this type.
  template <typename Value>
  const Value* find(std::string_view name) const {
    for (const Field& field : fields) {
      if (field.name == name) return std::get_if<Value>(&field.value);
    }
    return nullptr;
  }
};

// Where events go. Nothing in a simulation reads them back.
class EventSink {
 public:
  virtual void append(Event event) = 0;

 protected:
  ~EventSink() = default;
};

}  // namespace regionlab
