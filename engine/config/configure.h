// Turns keys and texts into Settings.
#pragma once

#include <expected>
#include <map>
#include <string>
#include <string_view>

#include "base/text.h"
#include "engine/config/settings.h"

namespace regionlab {

// `production` has HBase's defaults. `classroom` scales sizes and periods down, so that a flush, a compaction, a split
// and a recovery all fit in a minute.
enum class Profile { production, classroom };

Settings settings_of(Profile profile);

enum class KeyStatus {
  simulated,
  not_simulated,  // a key of HBase, HDFS or ZooKeeper that has no effect here
  unknown,
};

KeyStatus status_of_key(std::string_view key);
bool resembles_simulated_key(std::string_view key);

// Today's name for a key that has been renamed; any other key itself. If both are set, today's wins.
std::string_view current_key(std::string_view key);

// Sets one key, or says what is wrong and how to mend it. A key that is not simulated changes nothing and is no error.
std::expected<void, Text> configure(Settings& settings, std::string_view key, std::string_view value);

// Checks the rules that involve several settings.
std::expected<void, Text> check_together(const Settings& settings);

// `settings` with the CONFIGURATION of a table or family on top. As in HBase, keys that mean nothing are ignored.
std::expected<Settings, Text> overridden(Settings settings, const std::map<std::string, std::string>& overrides);

}  // namespace regionlab
