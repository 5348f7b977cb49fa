// The settings in force, each beside HBase's default.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/config/configure.h"
#include "engine/config/setting_table.h"

namespace regionlab::gui {

struct SettingRow {
  enum class Origin : std::uint8_t { scenario, profile, hbase };

  const SettingInfo* setting = nullptr;
  std::string value, hbase_default;
  Origin origin = Origin::hbase;
};

// Those whose key or meaning has all of the words, in any letter case. What the scenario changed comes first, then what
// its profile did.
std::vector<SettingRow> setting_rows(Settings in_force, Profile profile, std::string_view words);

// "128 MB", "90 s" or "1.2".
std::string shown_value(const SettingInfo& setting, Settings& settings);

}  // namespace regionlab::gui
