#include "gui/model/metrics/setting_rows.h"

#include <fmt/format.h>

#include <algorithm>

#include "gui/model/panels/search.h"

namespace regionlab::gui {
namespace {

// Not by what is shown, which is rounded.
bool is_same(const SettingInfo& setting, Settings& left, Settings& right) {
  return std::visit([&](auto* value) { return *value == *std::get<decltype(value)>(setting.field(right)); },
                    setting.field(left));
}

}  // namespace

std::string shown_value(const SettingInfo& setting, Settings& settings) {
  const SettingField field = setting.field(settings);
  if (const auto* const* time = std::get_if<Duration*>(&field)) return **time == 0_s ? "0" : format_duration(**time);
  if (const auto* const* number = std::get_if<std::int64_t*>(&field)) {
    const bool is_size = setting.type == SettingType::size || setting.type == SettingType::rate;
    if (**number == INT64_MAX) return "Long.MAX_VALUE";
    return is_size && **number > 0 ? format_size(**number) : format_count(**number);
  }
  if (const auto* const* flag = std::get_if<bool*>(&field)) return fmt::format("{}", **flag);
  if (const auto* const* number = std::get_if<double*>(&field)) return fmt::format("{}", **number);
  return *std::get<std::string*>(field);
}

std::vector<SettingRow> setting_rows(Settings in_force, Profile profile, std::string_view words) {
  Settings of_hbase = settings_of(Profile::production);
  Settings of_profile = settings_of(profile);
  std::vector<SettingRow> rows;
  for (const SettingInfo& setting : setting_table()) {
    if (!words.empty() &&
        !has_each_word(fmt::format("{} {} {}", setting.key, setting.meaning.en, setting.meaning.zh), words))
      continue;
    SettingRow row{&setting, shown_value(setting, in_force), shown_value(setting, of_hbase)};
    if (!is_same(setting, in_force, of_hbase)) row.origin = SettingRow::Origin::profile;
    if (!is_same(setting, in_force, of_profile)) row.origin = SettingRow::Origin::scenario;
    rows.push_back(std::move(row));
  }
  std::ranges::stable_sort(rows, {}, &SettingRow::origin);
  return rows;
}

}  // namespace regionlab::gui
