// What a check has seen: a broken promise, or something that HBase permits and that is only counted.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "base/bytes.h"
#include "base/text.h"
#include "base/units.h"
#include "engine/model/schema.h"

namespace regionlab {

enum class Check : std::uint8_t { durability, reads, atomicity, counters, single_writer, tiling, files, recovery };
inline constexpr std::array<std::string_view, 8> kCheckNames{"durability",    "reads",  "atomicity", "counters",
                                                             "single_writer", "tiling", "files",     "recovery"};

// The first of each is recorded as an event of this name.
enum class Anomaly : std::uint8_t { stale_read, increment_repeated, put_repeated, answer_outdated };
inline constexpr std::array<std::string_view, 4> kAnomalyNames{"stale_read", "increment_repeated", "put_repeated",
                                                               "answer_outdated"};

// Where and from when to look for the events that explain it.
struct Scene {
  TableName table;  // empty: anywhere
  std::optional<Bytes> row;
  Time since;

  Text label() const;  // "row 'r1' of events"
};

struct Finding {
  Check check = Check::durability;
  std::optional<Anomaly> permitted;
  Scene scene;
  Text what;
};

Text mismatch(const Text& expected, const Text& actual);

}  // namespace regionlab
