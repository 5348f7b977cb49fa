// Small helpers for reading what people type.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace regionlab {

std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

// ASCII only, whatever the locale.
std::string to_lower(std::string_view text);
std::string to_upper(std::string_view text);

// The whole text, less surrounding spaces, must be the number.
std::optional<std::int64_t> parse_integer(std::string_view text);
std::optional<double> parse_number(std::string_view text);

// "true" or "false" in any letter case.
std::optional<bool> parse_boolean(std::string_view text);

// The candidate that `word` is probably a misspelling of, if any is close enough.
std::optional<std::string> near_miss(std::string_view word, std::span<const std::string> candidates,
                                     std::size_t most_edits = 6);

}  // namespace regionlab
