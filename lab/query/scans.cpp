// From a plan and the given values to row keys.
#include <algorithm>

#include "base/strings.h"
#include "lab/query/plan.h"

namespace regionlab {
namespace {

using Type = Expression::Type;

Expression constant_of(Type type, const Bytes& written) {
  switch (type) {
    case Type::integer: return {.integer = parse_integer(written).value_or(0)};
    case Type::real: return {.type = type, .real = parse_number(written).value_or(0)};
    default: return {.type = type, .text = written};
  }
}

// Sorted, and each once.
std::vector<Bytes> prefixes_of(const QueryPlan& plan, std::span<const Bytes> given, Timestamp now) {
  std::vector<Expression> variables;
  variables.reserve(given.size() + plan.salts.size());
  for (std::size_t index = 0; index < given.size(); ++index) {
    variables.push_back(constant_of(plan.given_types[index], given[index]));
  }
  Record record(Random(0, {}));
  std::vector<Bytes> prefixes;
  for (std::int64_t combination = 0; combination < plan.ranges; ++combination) {
    variables.resize(given.size());
    auto rest = static_cast<std::size_t>(combination);
    for (const std::vector<Expression>& values : plan.salts) {
      variables.push_back(values[rest % values.size()]);
      rest /= values.size();
    }
    record.draw(variables, 0, now);
    prefixes.push_back(record.text(plan.prefix));
  }
  std::ranges::sort(prefixes);
  prefixes.erase(std::ranges::unique(prefixes).begin(), prefixes.end());
  return prefixes;
}

// The key's time for the oldest row that is wanted; empty if that is so long ago that it has fewer digits.
Bytes oldest_time(const QueryPlan& plan, Timestamp now) {
  Record record(Random(0, {}));
  record.draw({}, 0, now);
  const std::size_t width = record.text(plan.time).size();
  record.draw({}, 0, std::max<Timestamp>(now - plan.last.millis(), 0));
  Bytes oldest = record.text(plan.time);
  return oldest.size() == width ? oldest : Bytes();
}

}  // namespace

std::vector<Scan> scans_of(const QueryPlan& plan, std::span<const Bytes> given, Timestamp now) {
  std::vector<Bytes> prefixes = prefixes_of(plan, given, now);
  std::vector<Scan> scans;
  if (plan.kind == QueryPlan::Kind::get) {
    for (const Bytes& row : prefixes) scans.push_back(Scan::of_row(row));
    return scans;
  }
  // Without separators, the range of salt 1 may hold that of salt 12. Then its rows are in no order of time.
  const auto holds = [](const Bytes& outer, const Bytes& inner) { return inner.starts_with(outer); };
  const bool overlap = std::ranges::adjacent_find(prefixes, holds) != prefixes.end();
  const Bytes oldest = plan.bounded_by_time && !overlap ? oldest_time(plan, now) : Bytes();
  const Bytes* outer = nullptr;
  for (const Bytes& prefix : prefixes) {
    if (outer != nullptr && holds(*outer, prefix)) continue;
    outer = &prefix;
    Scan scan{.start_row = plan.time_descends ? prefix : prefix + oldest,
              .stop_row = key_after_prefix(plan.time_descends ? prefix + oldest : prefix),
              .limit = plan.stops_early && !overlap ? plan.newest : 0};
    if (plan.reversed) {
      std::swap(scan.start_row, scan.stop_row);
      std::swap(scan.include_start, scan.include_stop);
      scan.reversed = true;
    }
    scans.push_back(std::move(scan));
  }
  return scans;
}

}  // namespace regionlab
