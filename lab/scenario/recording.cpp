#include "lab/scenario/recording.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fmt/format.h>

#include <filesystem>

#include "base/errors.h"
#include "base/files.h"
#include "engine/config/setting_table.h"
#include "lab/journal/catalog.h"

namespace regionlab {
namespace {

constexpr int kApplicationId = 0x524C6162;  // "RLab"
constexpr int kFormatVersion = 1;

// Times are nanoseconds since time zero.
constexpr const char* kSchema = R"(
  CREATE TABLE run(program_version TEXT, origin TEXT, scenario BLOB, variant TEXT, seed INTEGER, end_time INTEGER,
                   end_steps INTEGER, digest TEXT);
  CREATE TABLE overrides(assignment TEXT);
  CREATE TABLE disabled(safeguard TEXT);
  CREATE TABLE files(name TEXT PRIMARY KEY, contents BLOB);
  CREATE TABLE settings(key TEXT PRIMARY KEY, value);
  CREATE TABLE inputs(time INTEGER, steps INTEGER, text TEXT);
  CREATE TABLE digests(time INTEGER PRIMARY KEY, digest TEXT);
  CREATE TABLE events(id INTEGER PRIMARY KEY, cause INTEGER, time INTEGER, node TEXT, kind TEXT, en TEXT, zh TEXT);
  CREATE TABLE event_fields(event INTEGER REFERENCES events, name TEXT, value);
  CREATE TABLE shell_lines(time INTEGER, session TEXT, kind TEXT, text TEXT);
)";

// What SQLite stores for a setting or an event's field.
struct Plain {
  auto operator()(const auto& number_or_string) const { return number_or_string; }
  auto operator()(bool flag) const { return std::string(flag ? "true" : "false"); }
  auto operator()(Duration duration) const { return duration.nanos; }
  auto operator()(ByteSize size) const { return size.bytes; }
  auto operator()(const RowKey& key) const { return to_string_binary(key.bytes); }
  auto operator()(NodeId node) const { return name_of(node); }
  auto operator()(const RegionInfo& region) const { return to_string_binary(region.name()); }
  auto operator()(Reason reason) const { return std::string(reason.name); }
  auto operator()(const Text& words) const { return words.en; }
};

class Inserter {
 public:
  Inserter(SQLite::Database& database, const char* sql) : statement_(database, sql) {}

  void operator()(const auto&... values) {
    SQLite::bind(statement_, values...);
    statement_.exec();
    statement_.reset();
  }

 private:
  SQLite::Statement statement_;
};

void write_origins(SQLite::Database& database, const Run& run) {
  const ScenarioSource& source = run.scenario().source;
  Inserter(database, "INSERT INTO run VALUES(?, ?, CAST(? AS BLOB), ?, ?, ?, ?, ?)")(
      REGIONLAB_VERSION, source.origin, source.text, source.variant, static_cast<std::int64_t>(run.world().seed()),
      run.now().nanos, run.moment().steps, run.digest());
  Inserter add_override(database, "INSERT INTO overrides VALUES(?)");
  for (const std::string& assignment : source.overrides) add_override(assignment);
  Inserter add_disabled(database, "INSERT INTO disabled VALUES(?)");
  for (const std::string& safeguard : source.disabled) add_disabled(safeguard);
  Inserter add_file(database, "INSERT INTO files VALUES(?, CAST(? AS BLOB))");
  for (const auto& [name, contents] : source.files) add_file(name, contents);
  Inserter add_setting(database, "INSERT INTO settings VALUES(?, ?)");
  Settings settings = run.scenario().settings;
  for (const SettingInfo& setting : setting_table()) {
    std::visit([&](const auto* value) { add_setting(std::string(setting.key), Plain{}(*value)); },
               setting.field(settings));
  }
  Inserter add_input(database, "INSERT INTO inputs VALUES(?, ?, ?)");
  for (const Input& input : run.inputs()) add_input(input.moment.time.nanos, input.moment.steps, input.text);
}

void write_history(SQLite::Database& database, const Run& run) {
  Inserter add_digest(database, "INSERT INTO digests VALUES(?, ?)");
  for (const Frame& frame : run.journal().metrics().frames()) add_digest(frame.end.nanos, frame.digest.hex());
  Inserter add_event(database, "INSERT INTO events VALUES(?, NULLIF(?, 0), ?, ?, ?, ?, ?)");
  Inserter add_field(database, "INSERT INTO event_fields VALUES(?, ?, ?)");
  for (const Event& event : run.journal().events()) {
    add_event(event.id, event.cause, run.since_zero(event.time).nanos, name_of(event.node), std::string(event.kind),
              describe(event, Language::en), describe(event, Language::zh));
    for (const Field& field : event.fields) {
      std::visit([&](const auto& value) { add_field(event.id, std::string(field.name), Plain{}(value)); }, field.value);
    }
  }
  constexpr std::array kKinds{"input", "output", "error"};
  Inserter add_line(database, "INSERT INTO shell_lines VALUES(?, ?, ?, ?)");
  for (const ShellLine& line : run.journal().shell_lines()) {
    add_line(run.since_zero(line.time).nanos, name_of(line.session), kKinds[static_cast<std::size_t>(line.kind)],
             line.text.en);
  }
}

void for_each_row(const SQLite::Database& database, const char* sql, auto&& take) {
  for (SQLite::Statement rows(database, sql); rows.executeStep();)
    take([&](int index) { return rows.getColumn(index); });
}

Recording read_tables(const SQLite::Database& database) {
  Recording recording;
  ScenarioSource& source = recording.source;
  for_each_row(database, "SELECT program_version, origin, scenario, variant, seed, end_time, end_steps FROM run",
               [&](auto column) {
                 recording.program_version = column(0).getString();
                 source = {column(1).getString(), column(2).getString(), column(3).getString()};
                 recording.seed = static_cast<std::uint64_t>(column(4).getInt64());
                 recording.end = {{column(5).getInt64()}, column(6).getInt64()};
               });
  for_each_row(database, "SELECT assignment FROM overrides ORDER BY rowid",
               [&](auto column) { source.overrides.push_back(column(0).getString()); });
  for_each_row(database, "SELECT safeguard FROM disabled ORDER BY rowid",
               [&](auto column) { source.disabled.push_back(column(0).getString()); });
  for_each_row(database, "SELECT name, contents FROM files",
               [&](auto column) { source.files[column(0).getString()] = column(1).getString(); });
  for_each_row(database, "SELECT time, steps, text FROM inputs ORDER BY rowid", [&](auto column) {
    recording.inputs.push_back({{{column(0).getInt64()}, column(1).getInt64()}, column(2).getString()});
  });
  for_each_row(database, "SELECT time, digest FROM digests ORDER BY time",
               [&](auto column) { recording.digests.push_back({{column(0).getInt64()}, column(1).getString()}); });
  return recording;
}

}  // namespace

void write_recording(const Run& run, const std::string& path) {
  replace_file_by(path, [&](const std::string& draft) {
    SQLite::Database database(draft, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
    database.exec(fmt::format("PRAGMA journal_mode = OFF; PRAGMA application_id = {}; PRAGMA user_version = {};",
                              kApplicationId, kFormatVersion));
    SQLite::Transaction transaction(database);
    database.exec(kSchema);
    write_origins(database, run);
    write_history(database, run);
    transaction.commit();
  });
}

Recording read_recording(const std::string& path) {
  try {
    SQLite::Database database(std::filesystem::absolute(path).string());
    if (database.execAndGet("PRAGMA application_id").getInt() != kApplicationId) {
      throw InputError(text("'{}' is not a recording. Make one with regionlab run --record.",
                            "'{}' 不是记录文件。可用 regionlab run --record 生成。", path));
    }
    if (const int version = database.execAndGet("PRAGMA user_version").getInt(); version != kFormatVersion) {
      throw InputError(text("'{}' has format {}, and this regionlab reads format {}. Use the release that wrote it.",
                            "'{}' 的格式版本为 {}，而本程序只能读取版本 {}。请使用写入它的那个版本。", path, version,
                            kFormatVersion));
    }
    // A view could be a query that never ends.
    if (database
            .execAndGet("SELECT count(*) FROM sqlite_schema WHERE type = 'view' AND lower(name) IN "
                        "('run', 'overrides', 'disabled', 'files', 'inputs', 'digests')")
            .getInt() > 0) {
      throw SQLite::Exception("a table is missing");
    }
    return read_tables(database);
  } catch (const SQLite::Exception& error) {
    throw InputError(text("Cannot read the recording '{}': {}.", "无法读取记录文件 '{}'：{}。", path, error.what()));
  }
}

Run replay(const Recording& recording) {
  Run run(load_scenario(recording.source), recording.seed);
  for (const Input& input : recording.inputs) {
    run.advance_to(input.moment);
    run.give(input);
  }
  run.advance_to(recording.end);
  return run;
}

std::optional<Duration> first_divergence(const Recording& recording, const Run& run) {
  const auto& frames = run.journal().metrics().frames();
  for (std::size_t index = 0; index < std::min(frames.size(), recording.digests.size()); ++index) {
    if (frames[index].digest.hex() != recording.digests[index].digest) return recording.digests[index].time;
  }
  return std::nullopt;
}

}  // namespace regionlab
