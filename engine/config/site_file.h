// Reads an hbase-site.xml as Hadoop does. It never opens another file, and never reads the environment.
#pragma once

#include <cstdint>
#include <expected>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace regionlab {

struct SiteEntry {
  std::string key;
  std::string value;
  std::int64_t line = 0;  // of the key, from 1

  bool operator==(const SiteEntry&) const = default;
};

struct SiteError {
  std::int64_t line = 0;
  Text message;
};

// The properties in force, in the file's order: not those that are empty or overridden. ${key} is replaced by that
// property's value or default; one that names neither, such as ${user.name}, stays as it is.
std::expected<std::vector<SiteEntry>, SiteError> parse_site_file(std::string_view contents);

}  // namespace regionlab
