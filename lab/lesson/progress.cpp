#include "lab/lesson/progress.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include <sqlite3.h>

#include "base/errors.h"
#include "lab/lesson/lesson.h"
#include "platform/platform.h"

namespace regionlab::lesson {
namespace {

constexpr int kApplicationId = 0x524C5072;  // "RLPr"
constexpr int kFormatVersion = 1;
constexpr int kPatienceMillis = 2000;  // with another program's write
constexpr Phrase kDamaged{"it is damaged", "文件已损坏"};

constexpr const char* kSchema = R"(
  CREATE TABLE lessons(name TEXT PRIMARY KEY, step INTEGER NOT NULL);
  CREATE TABLE attempts(name TEXT NOT NULL, finished_at TEXT NOT NULL, score REAL);
  CREATE INDEX attempts_by_name ON attempts(name);
)";

constexpr const char* kStandings = R"(
  SELECT name, step,
         EXISTS(SELECT 1 FROM attempts WHERE name = lessons.name),
         (SELECT score FROM attempts WHERE name = lessons.name ORDER BY rowid DESC LIMIT 1),
         (SELECT max(score) FROM attempts WHERE name = lessons.name)
  FROM lessons
)";

// Rows that no release writes.
constexpr const char* kCountOfNonsense = R"(
  SELECT (SELECT count(*) FROM lessons WHERE typeof(step) != 'integer' OR step < 0) +
         (SELECT count(*) FROM attempts WHERE score NOT BETWEEN 0 AND 1.001)
)";

// A teacher's file must not be taken for the shipped lesson of the same name.
std::string name_of(const Lesson& lesson) { return lesson.is_shipped ? lesson.name : lesson.name + ".md"; }

// False for a file that is still empty. Throws InputError for one that this release must not change.
bool holds_progress(SQLite::Database& database) {
  const int application = database.execAndGet("PRAGMA application_id").getInt();
  const int version = database.execAndGet("PRAGMA user_version").getInt();
  if (application == 0 && database.execAndGet("SELECT count(*) FROM sqlite_master").getInt() == 0) return false;
  if (application != kApplicationId) throw InputError({"it is another program's file", "它是其他程序的文件"});
  if (version > kFormatVersion) {
    throw InputError(
        text("a newer regionlab wrote it, in format {}", "它由更新版本的 regionlab 写入，格式为 {}", version));
  }
  if (database.execAndGet("PRAGMA integrity_check(1)").getString() != "ok" ||
      database.execAndGet(kCountOfNonsense).getInt() > 0) {
    throw InputError(Text::of(kDamaged));
  }
  return true;
}

std::map<std::string, Standing> read_standings(SQLite::Database& database) {
  std::map<std::string, Standing> standings;
  SQLite::Statement rows(database, kStandings);
  const auto score = [&](int column) {
    return rows.isColumnNull(column) ? std::nullopt : std::optional(rows.getColumn(column).getDouble());
  };
  while (rows.executeStep()) {
    standings[rows.getColumn(0).getString()] = {rows.getColumn(1).getInt64(), rows.getColumn(2).getInt() != 0, score(3),
                                                score(4)};
  }
  return standings;
}

void store(SQLite::Database& database, const std::string& name, const Standing& news) {
  SQLite::Statement reach(database,
                          "INSERT INTO lessons VALUES(?, ?) ON CONFLICT DO UPDATE SET step = max(step, excluded.step)");
  SQLite::bind(reach, name, news.step);
  reach.exec();
  if (!news.finished) return;
  SQLite::Statement attempt(database, "INSERT INTO attempts VALUES(?, datetime(), ?)");
  attempt.bind(1, name);
  if (news.score) attempt.bind(2, *news.score);
  attempt.exec();
}

}  // namespace

std::string default_progress_path() {
  std::filesystem::path data = platform::environment_variable("XDG_DATA_HOME");
  if (!data.is_absolute()) data = platform::user_data_folder();
  return data.is_absolute() ? (data / "regionlab" / "progress.db").string() : "";
}

Progress::Progress(std::string path) : path_(std::move(path)) {
  if (std::error_code absent; std::filesystem::exists(path_, absent)) synchronize({}, nullptr);
}

Standing Progress::standing(const Lesson& lesson) const {
  const auto found = standings_.find(name_of(lesson));
  return found == standings_.end() ? Standing{} : found->second;
}

void Progress::reach(const Lesson& lesson, std::size_t step) {
  if (std::cmp_greater(step, standing(lesson).step)) record(lesson, {.step = static_cast<std::int64_t>(step)});
}

void Progress::finish(const Lesson& lesson, std::optional<double> score) {
  record(lesson, {.step = std::ssize(lesson.steps), .finished = true, .score = score});
}

void Progress::record(const Lesson& lesson, const Standing& news) {
  Standing& standing = standings_[name_of(lesson)];
  standing.step = std::max(standing.step, news.step);
  if (news.finished) standing = {standing.step, true, news.score, std::max(standing.best_score, news.score)};
  if (!path_.empty()) synchronize(name_of(lesson), &news);
}

// One short transaction, which SQLite's journal undoes if the program is killed in the middle of it.
void Progress::synchronize(const std::string& name, const Standing* news) {
  Text why;
  try {
    if (news != nullptr) std::filesystem::create_directories(std::filesystem::absolute(path_).parent_path());
    SQLite::Database database(path_, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, kPatienceMillis);
    SQLite::Transaction transaction(
        database, news != nullptr ? SQLite::TransactionBehavior::IMMEDIATE : SQLite::TransactionBehavior::DEFERRED);
    if (!holds_progress(database)) {
      if (news == nullptr) return;
      database.exec(fmt::format("{} PRAGMA application_id = {}; PRAGMA user_version = {};", kSchema, kApplicationId,
                                kFormatVersion));
    }
    if (news != nullptr) store(database, name, *news);
    standings_ = read_standings(database);
    transaction.commit();
    trouble_.reset();
    return;
  } catch (const InputError& error) {
    why = error.message();
  } catch (const SQLite::Exception& error) {
    if (error.getErrorCode() == SQLITE_BUSY) {
      trouble_ = text("Another program keeps '{}' locked, so the latest progress is not saved.",
                      "另一个程序一直锁定着 '{}'，最新的进度没有保存。", path_);
      return;
    }
    const bool is_damaged = error.getErrorCode() == SQLITE_CORRUPT || error.getErrorCode() == SQLITE_NOTADB ||
                            error.getErrorCode() == SQLITE_ERROR;
    why = is_damaged ? text("{} ({})", "{}（{}）", kDamaged, error.what()) : Text::verbatim(error.what());
  } catch (const std::filesystem::filesystem_error& error) {
    why = Text::verbatim(error.code().message());
  }
  trouble_ = text(
      "Progress is not being saved, since '{}' cannot be used: {}. It is left as it is; move it away to start afresh.",
      "进度不会保存，因为无法使用 '{}'：{}。该文件保持原样；把它移走即可重新开始记录。", path_, why);
  path_.clear();
}

}  // namespace regionlab::lesson
