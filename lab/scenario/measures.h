// The named metrics of a run, each worked out from its frames, its events or its ledger when someone asks.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "lab/journal/metrics.h"

namespace regionlab {

class Checks;
class Run;
struct Event;

// Everything that metrics are read from.
struct Observed {
  const Run& run;        // its last frame is closed
  const Checks& checks;  // after the final audit
};

struct Query {
  const Observed& observed;
  Scope scope;
  std::optional<Window> window;  // nothing: the whole run
};

enum class Unit : std::uint8_t { plain, per_second, seconds, bytes };

struct Measure {
  // What can narrow it, as bits
  static constexpr std::uint8_t kOperation = 1, kWorkload = 2, kTable = 4, kNode = 8;

  std::string_view name;
  Unit unit;
  std::uint8_t scopes;
  std::optional<double> (*take)(const Query&);  // nothing: there are no samples
  bool low_is_worse = false;
};

std::span<const Measure> measures();

// Whether a scenario that names this kind of event means this one. Those about a system table's regions count only if
// the scope names that table.
bool is_in_scope(const Event& event, const Run& run, const Scope& scope);
// In order, since time zero.
std::vector<const Event*> events_of(const Query& query, std::string_view kind);
std::int64_t count_errors(const Query& query, Exception exception);

std::string format_measure(double value, Unit unit);

}  // namespace regionlab
