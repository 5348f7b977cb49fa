// What those who write and read recordings share. docs/reference/recordings.md describes the tables.
//
// Whatever users have stored must open in every later release. So a new format only adds tables, and columns at the end
// of a table, and readers ask only for what the file's format has.
#pragma once

#include <SQLiteCpp/SQLiteCpp.h>

#include <functional>
#include <string>

#include "base/text.h"
#include "base/units.h"

namespace regionlab::recording_file {

inline constexpr int kApplicationId = 0x524C6162;  // "RLab"
inline constexpr int kFormat = 3;

extern const char* const kSchema;

// The last thing to write. They are of each table's rows, not of the file's bytes, so that a user may add views and
// indexes.
void add_checksums(SQLite::Database& database);

// One row of a query, read from left to right. Take each value in a statement or a braced list of its own, where the
// order is certain.
class Columns {
 public:
  explicit Columns(const SQLite::Statement& statement) : statement_(statement) {}

  std::string string() { return next().getString(); }
  std::int64_t integer() { return next().getInt64(); }
  double real() { return next().getDouble(); }
  Duration time();
  Text words() { return {string(), string()}; }  // two columns: English, then Chinese

 private:
  SQLite::Column next() { return statement_.getColumn(column_++); }

  const SQLite::Statement& statement_;
  int column_ = 0;
};

class Reader {
 public:
  // Calls `read` if the file is a sound recording of a format that this release knows. Throws InputError.
  static void open(const std::string& path, const std::function<void(const Reader&)>& read);

  int format() const { return format_; }
  void for_each_row(const std::string& sql, const std::function<void(Columns)>& take) const;

 private:
  explicit Reader(const std::string& path);
  void require_sound();
  void require_checksums() const;

  SQLite::Database database_;
  int format_ = 0;
};

}  // namespace regionlab::recording_file
