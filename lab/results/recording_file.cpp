#include "lab/results/recording_file.h"

#include <fmt/format.h>
#include <sqlite3.h>

#include <filesystem>
#include <string_view>
#include <utility>

#include <bit>

#include "base/errors.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/strings.h"

namespace regionlab::recording_file {
namespace {

[[noreturn]] void refuse_as_foreign(const std::string& path) {
  throw InputError(text("'{}' is not a recording. Make one with regionlab run --record.",
                        "'{}' 不是录制文件。可用 regionlab run --record 生成。", path));
}

struct Damage : InputError {
  using InputError::InputError;
};

[[noreturn]] void refuse_as_damaged(const std::string& path, const Text& how) {
  throw InputError(text("The recording '{}' is damaged: {}. Copy it again, or record the run anew.",
                        "录制文件 '{}' 已损坏：{}。请重新复制，或重新记录这次运行。", path, how));
}

bool is_own_table(std::string_view name) {
  return std::string_view(kSchema).contains(fmt::format("TABLE {}(", to_lower(name)));
}

std::string checksum_of(const SQLite::Database& database, const std::string& own_table) {
  SQLite::Statement rows(database, fmt::format("SELECT * FROM {} ORDER BY rowid", own_table));
  const int columns = rows.getColumnCount();
  Digest digest;
  for (int column = 0; column < columns; ++column) digest.add(rows.getColumnName(column));
  while (rows.executeStep()) {
    for (int column = 0; column < columns; ++column) {
      const SQLite::Column value = rows.getColumn(column);
      const int type = value.getType();
      digest.add(static_cast<std::uint64_t>(type));
      if (type == SQLITE_INTEGER) {
        digest.add(static_cast<std::uint64_t>(value.getInt64()));
      } else if (type == SQLITE_FLOAT) {
        digest.add(std::bit_cast<std::uint64_t>(value.getDouble()));
      } else if (const auto* bytes = static_cast<const char*>(value.getBlob())) {
        digest.add(BytesView(bytes, static_cast<std::size_t>(value.getBytes())));
      }
    }
  }
  return digest.hex();
}

}  // namespace

// Times are nanoseconds since time zero. In the tables of frames, `time` is when the frame ends.
const char* const kSchema = R"(
CREATE TABLE run(program_version TEXT, origin TEXT, scenario BLOB, variant TEXT, seed INTEGER, end_time INTEGER,
  end_steps INTEGER, digest TEXT, verdict TEXT);
CREATE TABLE overrides(assignment TEXT);
CREATE TABLE disabled(safeguard TEXT);
CREATE TABLE answer(origin TEXT, text BLOB);
CREATE TABLE files(name TEXT PRIMARY KEY, contents BLOB);
CREATE TABLE settings(key TEXT PRIMARY KEY, value);
CREATE TABLE inputs(time INTEGER, steps INTEGER, text TEXT);
CREATE TABLE input_files(input INTEGER, name TEXT, contents BLOB, problem_en TEXT, problem_zh TEXT);
CREATE TABLE digests(time INTEGER PRIMARY KEY, digest TEXT);

CREATE TABLE events(id INTEGER PRIMARY KEY, cause INTEGER, time INTEGER, node TEXT, kind TEXT, en TEXT, zh TEXT);
CREATE TABLE event_fields(event INTEGER REFERENCES events, name TEXT, value);
CREATE TABLE shell_lines(time INTEGER, session TEXT, kind TEXT, text TEXT, zh TEXT);
CREATE TABLE marks(name TEXT, time INTEGER);

CREATE TABLE frames(time INTEGER PRIMARY KEY, start INTEGER, operations INTEGER, failed INTEGER, p50 INTEGER,
  p99 INTEGER, worst INTEGER);
CREATE TABLE frame_operations(time INTEGER, client TEXT, server TEXT, table_name TEXT, operation TEXT, query TEXT,
  operations INTEGER, failed INTEGER, p50 INTEGER, p99 INTEGER, rpcs INTEGER, rows_read INTEGER,
  rows_returned INTEGER, cache_hits INTEGER, cache_misses INTEGER);
CREATE TABLE frame_errors(time INTEGER, client TEXT, exception TEXT, attempts INTEGER);
CREATE TABLE frame_servers(time INTEGER, server TEXT, regions INTEGER, busy_handlers INTEGER, queued_calls INTEGER,
  queued_flushes INTEGER, compactions INTEGER, most_store_files INTEGER, memstore_bytes INTEGER, cache_bytes INTEGER,
  cpu_share REAL, disk_share REAL);
CREATE TABLE frame_storage(time INTEGER, table_name TEXT, server TEXT, regions INTEGER, store_files INTEGER,
  file_bytes INTEGER, memstore_bytes INTEGER);
CREATE TABLE regions(id INTEGER PRIMARY KEY, name TEXT, table_name TEXT, start_key TEXT, end_key TEXT);
CREATE TABLE frame_regions(time INTEGER, region INTEGER REFERENCES regions, server TEXT, requests INTEGER);

CREATE TABLE metrics(name TEXT PRIMARY KEY, value REAL);
CREATE TABLE outcomes(kind TEXT, name TEXT, status TEXT, en TEXT, zh TEXT);
CREATE TABLE findings(kind TEXT, from_time INTEGER, to_time INTEGER, title_en TEXT, title_zh TEXT, evidence_en TEXT,
  evidence_zh TEXT, cure_en TEXT, cure_zh TEXT);

CREATE TABLE checksums(table_name TEXT, checksum TEXT);
)";

void add_checksums(SQLite::Database& database) {
  SQLite::Statement tables(database, "SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'checksums'");
  SQLite::Statement insert(database, "INSERT INTO checksums VALUES(?, ?)");
  for (; tables.executeStep(); insert.reset()) {
    const std::string table = tables.getColumn(0).getString();
    insert.bind(1, table);
    insert.bind(2, checksum_of(database, table));
    insert.exec();
  }
}

Duration Columns::time() {
  const Duration value{integer()};
  if (value > Duration::forever() || value < Duration{} - Duration::forever()) {
    throw Damage({"a time is out of range", "有时间值超出了范围"});
  }
  return value;
}

Reader::Reader(const std::string& path) : database_(std::filesystem::absolute(path).string()) {
  if (database_.execAndGet("PRAGMA application_id").getInt() != kApplicationId) refuse_as_foreign(path);
  format_ = database_.execAndGet("PRAGMA user_version").getInt();
  if (format_ > kFormat) {
    throw InputError(text(
        "'{}' comes from a newer regionlab: it has format {}, and this release reads up to {}. Upgrade to open it.",
        "'{}' 由更新版本的 regionlab 生成：其格式版本为 {}，而本程序最高只支持 {}。请升级后再打开。", path, format_,
        kFormat));
  }
  require_sound();
}

void Reader::require_sound() {
  if (format_ < 1) throw Damage({"it names no format", "其中没有格式版本"});
  // SQLite takes what is missing of a last page for zeros.
  std::error_code ignored;
  const std::int64_t page = database_.execAndGet("PRAGMA page_size").getInt64();
  if (std::cmp_less(std::filesystem::file_size(database_.getFilename(), ignored),
                    page * database_.execAndGet("PRAGMA page_count").getInt64())) {
    throw Damage({"its end is missing", "文件不完整"});
  }
  // A user may add views, but one in a table's place could be a query that never ends.
  for_each_row("SELECT name FROM sqlite_schema WHERE type = 'view'", [](Columns view) {
    const std::string name = view.string();
    if (is_own_table(name)) throw Damage(text("it has no table `{}`", "缺少 `{}` 表", name));
  });
  for_each_row("PRAGMA quick_check(1)", [](Columns answer) {
    if (answer.string() != "ok") throw Damage({"some of its pages are unreadable", "部分数据页无法读取"});
  });
  if (database_.execAndGet("SELECT count(*) FROM run").getInt() != 1) {
    throw Damage({"it does not hold exactly one run", "其中的运行记录不是恰好一条"});
  }
  if (format_ >= 3) require_checksums();
}

void Reader::require_checksums() const {
  for_each_row("SELECT table_name, max(checksum) FROM checksums GROUP BY table_name", [&](Columns row) {
    const std::string table = row.string();
    if (is_own_table(table) && checksum_of(database_, table) == row.string()) return;
    throw Damage(text("its table `{:.40}` has changed since it was written", "`{:.40}` 表在写入之后被改动过", table));
  });
}

void Reader::open(const std::string& path, const std::function<void(const Reader&)>& read) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) {
    throw InputError(
        text("Cannot read the recording '{}': there is no such file.", "无法读取录制文件 '{}'：文件不存在。", path) +
        did_you_mean_file(path));
  }
  try {
    read(Reader(path));
  } catch (const Damage& damage) {
    refuse_as_damaged(path, damage.message());
  } catch (const SQLite::Exception& error) {
    if (error.getErrorCode() == SQLITE_NOTADB) refuse_as_foreign(path);
    if (error.getErrorCode() != SQLITE_CORRUPT && error.getErrorCode() != SQLITE_ERROR) {
      throw InputError(text("Cannot read the recording '{}': {}.", "无法读取录制文件 '{}'：{}。", path, error.what()));
    }
    refuse_as_damaged(path, text("it may have been cut short, or copied as text ({})",
                                 "它可能不完整，或曾被当作文本传输（{}）", error.what()));
  }
}

void Reader::for_each_row(const std::string& sql, const std::function<void(Columns)>& take) const {
  for (SQLite::Statement rows(database_, sql); rows.executeStep();) take(Columns(rows));
}

}  // namespace regionlab::recording_file
