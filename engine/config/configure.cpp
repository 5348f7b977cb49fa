#include "engine/config/configure.h"

#include <algorithm>
#include <iterator>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/errors.h"
#include "base/strings.h"
#include "base/typed_text.h"
#include "engine/config/known_keys.h"
#include "engine/config/setting_table.h"

namespace regionlab {
namespace {

constexpr std::int64_t kMaxThreads = 10'000;

// Older spellings that HBase still reads.
constexpr std::pair<std::string_view, std::string_view> kOlderKeys[] = {
    {"hbase.hstore.compactionThreshold", "hbase.hstore.compaction.min"},
    {"hbase.regionserver.global.memstore.upperLimit", "hbase.regionserver.global.memstore.size"},
    {"hbase.regionserver.lease.period", "hbase.client.scanner.timeout.period"},
    {"hbase.regionserver.hlog.sync.timeout", "hbase.regionserver.wal.sync.timeout"},
    {"ipc.server.max.callqueue.length", "hbase.ipc.server.max.callqueue.length"},
    {"ipc.server.max.callqueue.size", "hbase.ipc.server.max.callqueue.size"},
    {"dfs.block.size", "dfs.blocksize"},
    {"dfs.socket.timeout", "dfs.client.socket-timeout"},
    {"heartbeat.recheck.interval", "dfs.namenode.heartbeat.recheck-interval"},
    {"KeyPrefixRegionSplitPolicy.prefix_length", "hbase.regionserver.region.split_restriction.prefix_length"},
    {"prefix_split_key_policy.prefix_length", "hbase.regionserver.region.split_restriction.prefix_length"},
    {"DelimitedKeyPrefixRegionSplitPolicy.delimiter", "hbase.regionserver.region.split_restriction.delimiter"},
};

// For these HBase takes -1 as it takes 0: to turn the rule off.
constexpr std::string_view kOffBelowZero[] = {
    "hbase.client.keyvalue.maxsize",
    "hbase.hregion.majorcompaction",
    "hbase.increasing.policy.initial.size",
    "hbase.regionserver.optionalcacheflushinterval",
};

const SettingInfo* find_setting(std::string_view key) {
  const auto table = setting_table();
  const auto found = std::ranges::find(table, current_key(key), &SettingInfo::key);
  return found == table.end() ? nullptr : &*found;
}

const std::vector<std::string>& simulated_keys() {
  static const std::vector<std::string> kKeys = [] {
    std::vector<std::string> keys;
    for (const SettingInfo& setting : setting_table()) keys.emplace_back(setting.key);
    for (const auto& [older, current] : kOlderKeys) keys.emplace_back(older);
    return keys;
  }();
  return kKeys;
}

// Java lets a float end in F or D, and hbase-default.xml has 1.2F.
std::optional<double> parse_java_float(std::string_view value) {
  value = trim(value);
  if (!value.empty() && std::string_view("fFdD").contains(value.back())) value.remove_suffix(1);
  return parse_number(value);
}

// People write Long.MAX_VALUE for "never", which is more than the clock can hold.
std::optional<Duration> parse_time(std::string_view value, Duration bare_unit) {
  constexpr Duration kFiftyYears = 60_min * 24 * 365 * 50;
  if (parse_integer(value) > kFiftyYears / bare_unit) return kFiftyYears;
  return parse_duration(value, bare_unit);
}

template <typename Value>
bool store(SettingField field, std::optional<Value> value, Value least, Value most) {
  if (!value || *value < least || *value > most) return false;
  *std::get<Value*>(field) = *value;
  return true;
}

bool store_choice(SettingField field, std::string_view value, std::string_view choices) {
  const std::string name = to_lower(trim(value.substr(value.rfind('.') + 1)));
  for (const std::string_view choice : split(choices, '|')) {
    if (to_lower(choice) != name) continue;
    *std::get<std::string*>(field) = choice;
    return true;
  }
  return false;
}

bool parse_into(SettingField field, const SettingInfo& setting, std::string_view value) {
  constexpr std::int64_t kMostCount = INT32_MAX;
  constexpr std::int64_t kMostRate = std::int64_t{1} << 50;  // leaves room to multiply by a count
  constexpr Duration kLongest = Duration::forever();
  switch (setting.type) {
    case SettingType::flag: return store(field, parse_boolean(value), false, true);
    case SettingType::count: return store<std::int64_t>(field, parse_integer(value), 0, kMostCount);
    case SettingType::positive: return store<std::int64_t>(field, parse_integer(value), 1, kMostCount);
    case SettingType::threads: return store<std::int64_t>(field, parse_integer(value), 1, kMaxThreads);
    case SettingType::size: return store<std::int64_t>(field, parse_size(value), 0, INT64_MAX);
    case SettingType::rate: {
      const auto size = parse_size(value).transform([&](std::int64_t bytes) { return std::min(bytes, kMostRate); });
      return store<std::int64_t>(field, size, 1, kMostRate);
    }
    case SettingType::number: return store(field, parse_java_float(value), 0.0, 1e9);
    case SettingType::share: return store(field, parse_java_float(value), 0.0, 1.0);
    case SettingType::duration: return store(field, parse_time(value, 1_ms), 0_s, kLongest);
    case SettingType::period: return store(field, parse_time(value, 1_ms), 1_ms, kLongest);
    case SettingType::seconds: return store(field, parse_time(value, 1_s), 1_ms, kLongest);
    case SettingType::choice: return store_choice(field, value, setting.choices);
    case SettingType::free_text: *std::get<std::string*>(field) = value; return true;
  }
  std::unreachable();
}

Text what_it_takes(const SettingInfo& setting) {
  switch (setting.type) {
    case SettingType::flag: return {"true or false", "true 或 false"};
    case SettingType::count: return {"a whole number, 0 or more", "不小于 0 的整数"};
    case SettingType::positive: return {"a whole number, 1 or more", "不小于 1 的整数"};
    case SettingType::threads:
      return text("a whole number from 1 to {}", " 1 到 {} 之间的整数", format_count(kMaxThreads));
    case SettingType::size: return {"a size, such as 1048576 or 1MB", "大小，如 1048576 或 1MB"};
    case SettingType::rate: return {"a size above 0, such as 1048576 or 1MB", "大于 0 的大小，如 1048576 或 1MB"};
    case SettingType::number: return {"a number, 0 or more", "不小于 0 的数"};
    case SettingType::share: return {"a number from 0 to 1", "0 到 1 之间的数"};
    case SettingType::duration: return {"milliseconds, or a time such as 6s", "毫秒数或时长，如 6s"};
    case SettingType::period: return {"milliseconds above 0, or a time such as 6s", "大于 0 的毫秒数或时长，如 6s"};
    case SettingType::seconds: return {"seconds above 0, or a time such as 500ms", "大于 0 的秒数或时长，如 500ms"};
    case SettingType::choice:
    case SettingType::free_text:
      return text("one of {}", "以下之一：{}", fmt::to_string(fmt::join(split(setting.choices, '|'), ", ")));
  }
  std::unreachable();
}

Text unknown_key(std::string_view key) {
  std::vector<std::string> keys = simulated_keys();
  std::ranges::copy_if(keys_not_simulated(), std::back_inserter(keys),
                       [](const std::string& other) { return !other.ends_with('.'); });
  const Text suggestion = did_you_mean(key, keys);
  return text("There is no setting '{:.120}'.", "没有名为 '{:.120}' 的配置项。", key) +
         (suggestion.empty()
              ? Text{" docs/reference/settings.md lists them.", "全部配置项见 docs/reference/settings.md。"}
              : suggestion);
}

}  // namespace

Settings settings_of(Profile profile) {
  Settings settings;
  for (const SettingInfo& setting : setting_table()) {
    const bool scaled = profile == Profile::classroom && !setting.classroom.empty();
    invariant(parse_into(setting.field(settings), setting, scaled ? setting.classroom : setting.production),
              "every default is a valid value");
  }
  return settings;
}

std::string_view current_key(std::string_view key) {
  for (const auto& [older, current] : kOlderKeys) {
    if (key == older) return current;
  }
  return key;
}

KeyStatus status_of_key(std::string_view key) {
  if (find_setting(key) != nullptr) return KeyStatus::simulated;
  // A family such as "dfs." must not swallow a slip in a key that is simulated.
  constexpr std::size_t kSlipEdits = 2;
  const bool known = std::ranges::any_of(keys_not_simulated(), [&](std::string_view other) {
    return other.ends_with('.') ? key.starts_with(other) && !near_miss(key, simulated_keys(), kSlipEdits)
                                : key == other;
  });
  return known ? KeyStatus::not_simulated : KeyStatus::unknown;
}

bool resembles_simulated_key(std::string_view key) { return near_miss(key, simulated_keys()).has_value(); }

std::expected<void, Text> configure(Settings& settings, std::string_view key, std::string_view value) {
  const SettingInfo* setting = find_setting(key);
  if (setting == nullptr) {
    if (status_of_key(key) == KeyStatus::not_simulated) return {};
    return std::unexpected(unknown_key(key));
  }
  if (trim(value) == "-1" && std::ranges::find(kOffBelowZero, key) != std::end(kOffBelowZero)) value = "0";
  const std::string written = setting->type == SettingType::free_text ? std::string(value) : with_ascii_forms(value);
  if (parse_into(setting->field(settings), *setting, written)) return {};
  const std::vector<std::string_view> choices = split(setting->choices, '|');
  const Text meant =
      setting->type != SettingType::choice
          ? Text{}
          : did_you_mean(value.substr(value.rfind('.') + 1), std::vector<std::string>(choices.begin(), choices.end()));
  return std::unexpected(text("{0} cannot be '{1:.120}'. It takes {2}.", "{0} 不能是 '{1:.120}'，应为{2}。", key, value,
                              what_it_takes(*setting)) +
                         meant);
}

std::expected<void, Text> check_together(const Settings& settings) {
  const double share = settings.server.global_memstore_share + settings.server.block_cache_share;
  if (share > 0.8001) {
    return std::unexpected(text(
        "hbase.regionserver.global.memstore.size and hfile.block.cache.size add up to {:.2f}. HBase does not start "
        "above 0.8: lower one of them.",
        "hbase.regionserver.global.memstore.size 与 hfile.block.cache.size 之和为 {:.2f}，超过 0.8 时 HBase "
        "无法启动，请调低其中一项。",
        share));
  }
  return {};
}

std::expected<Settings, Text> overridden(Settings settings, const std::map<std::string, std::string>& overrides) {
  for (const auto& [key, value] : overrides) {
    const std::string current(current_key(key));
    if (find_setting(key) == nullptr || (current != key && overrides.contains(current))) continue;
    if (auto outcome = configure(settings, key, value); !outcome) return std::unexpected(outcome.error());
  }
  return settings;
}

}  // namespace regionlab
