#include "lab/results/history.h"

#include <algorithm>

#include "lab/results/recording_file.h"

namespace regionlab {
namespace {

using recording_file::Columns;
using recording_file::Reader;

void read_journal(const Reader& file, History& history) {
  std::vector<History::Event>& events = history.events;
  file.for_each_row("SELECT id, cause, time, node, kind, en, zh FROM events ORDER BY id", [&](Columns row) {
    events.push_back({row.integer(), row.integer(), row.time(), row.string(), row.string(), row.words()});
  });
  file.for_each_row("SELECT event, name, value FROM event_fields ORDER BY rowid", [&](Columns row) {
    const std::int64_t id = row.integer();
    const auto event = std::ranges::lower_bound(events, id, {}, &History::Event::id);
    std::pair field{row.string(), row.string()};
    if (event != events.end() && event->id == id) event->fields.push_back(std::move(field));
  });
  // Format 1 kept what shells printed in English only.
  const std::string chinese = file.format() >= 2 ? "zh" : "text";
  file.for_each_row(
      "SELECT time, session, kind, text, " + chinese + " FROM shell_lines ORDER BY rowid",
      [&](Columns row) { history.shell_lines.push_back({row.time(), row.string(), row.string(), row.words()}); });
}

void read_results(const Reader& file, History& history) {
  file.for_each_row("SELECT verdict FROM run", [&](Columns row) { history.passed = row.string() == "pass"; });
  file.for_each_row("SELECT name, time FROM marks ORDER BY rowid", [&](Columns row) {
    std::pair mark{row.string(), row.time()};
    history.marks.push_back(std::move(mark));
  });
  file.for_each_row("SELECT start, time, operations, failed, p50, p99, worst FROM frames ORDER BY time",
                    [&](Columns row) {
                      history.frames.push_back(
                          {row.time(), row.time(), row.integer(), row.integer(), row.time(), row.time(), row.time()});
                    });
  file.for_each_row("SELECT name, value FROM metrics ORDER BY rowid", [&](Columns row) {
    std::pair metric{row.string(), row.real()};
    history.metrics.push_back(std::move(metric));
  });
  file.for_each_row("SELECT kind, name, status, en, zh FROM outcomes ORDER BY rowid", [&](Columns row) {
    history.outcomes.push_back({row.string() == "check", row.string(), row.string(), row.words()});
  });
  file.for_each_row(
      "SELECT kind, from_time, to_time, title_en, title_zh, evidence_en, evidence_zh, cure_en, cure_zh FROM findings "
      "ORDER BY rowid",
      [&](Columns row) {
        history.findings.push_back({row.string(), row.time(), row.time(), row.words(), row.words(), row.words()});
      });
}

}  // namespace

History read_history(const std::string& path) {
  History history;
  Reader::open(path, [&](const Reader& file) {
    file.for_each_row("SELECT program_version, origin, variant, scenario, digest, seed, end_time FROM run",
                      [&](Columns row) {
                        history = {file.format(),
                                   row.string(),
                                   row.string(),
                                   row.string(),
                                   row.string(),
                                   row.string(),
                                   static_cast<std::uint64_t>(row.integer()),
                                   row.time()};
                      });
    read_journal(file, history);
    if (file.format() >= 2) read_results(file, history);
  });
  return history;
}

}  // namespace regionlab
