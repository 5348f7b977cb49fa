#include "lab/results/write_recording.h"

#include <SQLiteCpp/VariadicBind.h>
#include <fmt/format.h>

#include <array>
#include <map>

#include "base/files.h"
#include "engine/config/setting_table.h"
#include "lab/journal/catalog.h"
#include "lab/query/query_spec.h"
#include "lab/results/recording_file.h"
#include "lab/scenario/base_runs.h"
#include "lab/scenario/recording.h"
#include "lab/world/node_names.h"

namespace regionlab {
namespace {

using SQLite::Database;

// What SQLite stores for a value.
struct Plain {
  auto operator()(const auto& number_or_string) const { return number_or_string; }
  auto operator()(std::string_view words) const { return std::string(words); }
  auto operator()(bool flag) const { return std::string(flag ? "true" : "false"); }
  auto operator()(float share) const { return static_cast<double>(share); }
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
  Inserter(Database& database, const char* table, const char* values)
      : statement_(database, fmt::format("INSERT INTO {} VALUES({})", table, values)) {}

  void operator()(const auto&... values) {
    SQLite::bind(statement_, Plain{}(values)...);
    statement_.exec();
    statement_.reset();
  }

 private:
  SQLite::Statement statement_;
};

void write_origins(Database& database, const Run& run, const RunResult& result) {
  const ScenarioSource& source = run.scenario().source;
  Inserter(database, "run", "?, ?, CAST(? AS BLOB), ?, ?, ?, ?, ?, ?")(
      std::string(REGIONLAB_VERSION), source.origin, source.text, source.variant,
      static_cast<std::int64_t>(result.seed), result.duration, result.steps, result.digest,
      std::string(result.verdict.passed ? "pass" : "fail"));
  Inserter add_override(database, "overrides", "?");
  for (const std::string& assignment : source.overrides) add_override(assignment);
  Inserter add_disabled(database, "disabled", "?");
  for (const std::string& safeguard : source.disabled) add_disabled(safeguard);
  if (source.answer) Inserter(database, "answer", "?, CAST(? AS BLOB)")(source.answer->origin, source.answer->text);
  Inserter add_file(database, "files", "?, CAST(? AS BLOB)");
  for (const auto& [name, contents] : source.files) add_file(name, contents);
  Inserter add_setting(database, "settings", "?, ?");
  Settings settings = run.scenario().settings;
  for (const SettingInfo& setting : setting_table()) {
    std::visit([&](const auto* value) { add_setting(setting.key, *value); }, setting.field(settings));
  }
  Inserter add_digest(database, "digests", "?, ?");
  for (const Frame& frame : run.journal().metrics().frames()) add_digest(frame.end, frame.digest.hex());
}

void write_inputs(Database& database, const Run& run) {
  Inserter add_input(database, "inputs", "?, ?, ?");
  Inserter add_file(database, "input_files", "?, ?, CAST(? AS BLOB), NULL, NULL");
  Inserter add_unread_file(database, "input_files", "?, ?, NULL, ?, ?");
  std::int64_t number = 0;
  for (const Input& input : run.inputs()) {
    add_input(input.moment.time, input.moment.steps, input.text);
    ++number;
    for (const Attachment& file : input.files) {
      file.contents ? add_file(number, file.name, *file.contents)
                    : add_unread_file(number, file.name, file.problem.en, file.problem.zh);
    }
  }
}

void write_journal(Database& database, const Run& run) {
  Inserter add_event(database, "events", "?, NULLIF(?, 0), ?, ?, ?, ?, ?");
  Inserter add_field(database, "event_fields", "?, ?, ?");
  for (const Event& event : run.journal().events()) {
    add_event(event.id, event.cause, run.since_zero(event.time), event.node, event.kind, describe(event, Language::en),
              describe(event, Language::zh));
    for (const Field& field : event.fields) {
      std::visit([&](const auto& value) { add_field(event.id, field.name, value); }, field.value);
    }
  }
  constexpr std::array<std::string_view, 3> kKinds{"input", "output", "error"};
  Inserter add_line(database, "shell_lines", "?, ?, ?, ?, ?");
  for (const ShellLine& line : run.journal().shell_lines()) {
    add_line(run.since_zero(line.time), line.session, kKinds[static_cast<std::size_t>(line.kind)], line.text.en,
             line.text.zh);
  }
  Inserter add_mark(database, "marks", "?, ?");
  for (const Mark& mark : run.marks()) {
    if (mark.time <= run.now()) add_mark(mark.name, mark.time);
  }
}

void write_frames(Database& database, const Run& run) {
  const Metrics& metrics = run.journal().metrics();
  const auto name = [&](NodeId node) { return label_of(run.world(), node); };
  std::map<std::uint8_t, std::string> query_names;
  for (const QuerySpec* query : queries_of(run.scenario())) query_names[query->number] = query->name;
  Inserter add_frame(database, "frames", "?, ?, ?, ?, ?, ?, ?");
  Inserter add_operations(database, "frame_operations",
                          "?, ?, NULLIF(?, ''), ?, ?, NULLIF(?, ''), ?, ?, ?, ?, ?, ?, ?, ?, ?");
  Inserter add_errors(database, "frame_errors", "?, ?, ?, ?");
  Inserter add_server(database, "frame_servers", "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?");
  Inserter add_storage(database, "frame_storage", "?, ?, NULLIF(?, ''), ?, ?, ?, ?");
  for (const Frame& frame : metrics.frames()) {
    const Service all = metrics.total({frame.start, frame.end});
    add_frame(frame.end, frame.start, all.latency.count(), all.failed, all.latency.percentile(0.5),
              all.latency.percentile(0.99), all.latency.worst());
    for (const auto& [series, one] : frame.services) {
      add_operations(frame.end, name(series.client), name(series.server), metrics.tables()[series.table],
                     operation_names()[static_cast<std::size_t>(series.operation)], query_names[series.query],
                     one.latency.count(), one.failed, one.latency.percentile(0.5), one.latency.percentile(0.99),
                     one.rpcs, one.cost.rows_read, one.rows_returned, one.cost.cache_hits, one.cost.cache_misses);
    }
    for (const Frame::ErrorRow& row : frame.errors)
      add_errors(frame.end, name(row.client), name_of(row.exception), row.count);
    for (const Frame::ServerRow& row : frame.servers) {
      add_server(frame.end, row.server, row.regions, row.busy_handlers, row.queued_calls, row.queued_flushes,
                 row.compactions, row.most_store_files, row.memstore_bytes, row.cache_bytes, row.cpu_share,
                 row.disk_share);
    }
    for (const Frame::StorageRow& row : frame.storage) {
      add_storage(frame.end, metrics.tables()[row.table], name(row.server), row.regions, row.store_files,
                  row.file_bytes, row.memstore_bytes);
    }
  }
}

// Regions are numbered as they appear. One that no frame's end has seen, such as hbase:meta, is left out.
void write_regions(Database& database, const Metrics& metrics) {
  Inserter add_region(database, "regions", "?, ?, ?, ?, ?");
  std::map<RegionId, std::int64_t> numbers;
  const void* placements_seen = nullptr;
  for (const Frame& frame : metrics.frames()) {
    if (std::exchange(placements_seen, frame.placements.get()) == frame.placements.get()) continue;
    for (const Frame::Placement& placement : *frame.placements) {
      const auto [entry, is_new] = numbers.try_emplace(placement.region, std::ssize(numbers) + 1);
      const RegionInfo& region = metrics.region(placement.region);
      if (is_new) add_region(entry->second, region, region.table, RowKey{region.start_key}, RowKey{region.end_key});
    }
  }
  Inserter add_requests(database, "frame_regions", "?, ?, ?, ?");
  for (const Frame& frame : metrics.frames()) {
    std::map<std::pair<std::int64_t, NodeId>, std::int64_t> requests;
    for (const Frame::RequestRow& row : frame.requests) {
      if (numbers.contains(row.region)) requests[{numbers[row.region], row.series.server}] += row.count;
    }
    for (const auto& [place, count] : requests) add_requests(frame.end, place.first, place.second, count);
  }
}

void write_result(Database& database, const RunResult& result) {
  Inserter add_metric(database, "metrics", "?, ?");
  for (const auto& [name, value] : result.verdict.metrics) add_metric(name, value);
  Inserter add_outcome(database, "outcomes", "?, ?, ?, ?, ?");
  const auto add_outcomes = [&](std::string_view kind, const std::vector<Outcome>& outcomes) {
    constexpr std::array<std::string_view, 3> kStatuses{"untested", "passed", "failed"};
    for (const Outcome& outcome : outcomes) {
      const std::string_view status =
          outcome.expected ? "expected" : kStatuses[static_cast<std::size_t>(outcome.status)];
      add_outcome(kind, outcome.name, status, outcome.detail.en, outcome.detail.zh);
    }
  };
  add_outcomes("check", result.verdict.checks);
  add_outcomes("expectation", result.verdict.expectations);
  Inserter add_finding(database, "findings", "?, ?, ?, ?, ?, ?, ?, ?, ?");
  for (const diagnosis::Finding& finding : result.findings) {
    add_finding(finding.kind, finding.when.from, finding.when.to, finding.title.en, finding.title.zh,
                finding.evidence.en, finding.evidence.zh, finding.cure.en, finding.cure.zh);
  }
}

}  // namespace

void write_recording(const Ending& ending, const RunResult& result, const std::string& path) {
  replace_file_by(path, [&](const std::string& draft) {
    Database database(draft, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
    database.exec(fmt::format("PRAGMA journal_mode = OFF; PRAGMA application_id = {}; PRAGMA user_version = {};",
                              recording_file::kApplicationId, recording_file::kFormat));
    SQLite::Transaction transaction(database);
    database.exec(recording_file::kSchema);
    write_origins(database, ending.run(), result);
    write_inputs(database, ending.run());
    write_journal(database, ending.run());
    const Run& measured = ending.observed().run;
    write_frames(database, measured);
    write_regions(database, measured.journal().metrics());
    write_result(database, result);
    recording_file::add_checksums(database);
    transaction.commit();
  });
}

void write_recording(const Run& run, const std::string& path) {
  const Ending ending(run);
  const auto scenario = std::make_shared<const Scenario>(run.scenario());
  write_recording(ending, {scenario, ending, BaseRuns({&scenario, 1}).verdict_of(ending)}, path);
}

}  // namespace regionlab
