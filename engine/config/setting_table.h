// The one table of settings: HBase's key, its type, HBase's default, the classroom's value and its meaning.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "base/text.h"
#include "base/units.h"

namespace regionlab {

struct Settings;

// Where a setting's value lives in a Settings.
using SettingField = std::variant<bool*, std::int64_t*, double*, Duration*, std::string*>;

enum class SettingType {
  flag,
  count,     // 0 or more
  positive,  // 1 or more
  threads,   // 1 to 10,000, since each takes memory
  size,      // bytes, or with a unit
  rate,      // a size above zero
  number,
  share,     // 0 to 1
  duration,  // milliseconds, or with a unit
  period,    // a duration of at least a millisecond
  seconds,   // a period whose bare number counts seconds
  choice,    // one of `choices`, with or without a Java package
  free_text,
};

struct SettingInfo {
  std::string_view key;
  SettingType type;
  SettingField (*field)(Settings&);
  std::string_view production;  // HBase's default
  std::string_view classroom;   // empty if the same
  Phrase meaning;
  std::string_view choices;  // separated by |
};

std::span<const SettingInfo> setting_table();

}  // namespace regionlab
