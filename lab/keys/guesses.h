// What a name suggests, for a user who has not said more.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace regionlab {
class CsvTable;
}

namespace regionlab::keys {

// An expression for a field that nobody has defined: an order counts up, a city has few values, a user has many.
std::string_view guess_field(std::string_view name);
// Nobody asks for a row by its salt.
bool is_salt(std::string_view name);

// The column that tells when each record happened, if one looks like it.
std::optional<std::size_t> guess_time_column(const CsvTable& table);

}  // namespace regionlab::keys
