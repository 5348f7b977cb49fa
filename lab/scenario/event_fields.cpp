#include "lab/scenario/event_fields.h"

#include <algorithm>
#include <numeric>

#include "base/errors.h"
#include "base/strings.h"
#include "engine/protocol/nodes.h"
#include "lab/journal/catalog.h"
#include "lab/scenario/run.h"

namespace regionlab {
namespace {

bool has_name(const Event& event, std::string_view field) {
  return !name_in(event, field).empty() || event.find<RowKey>(field) != nullptr ||
         event.find<std::string>(field) != nullptr;
}

std::optional<Text> missing_field(std::string_view field, bool is_number, std::span<const Event* const> events,
                                  const Run& run) {
  const auto has = [&](const Event* event, std::string_view name) {
    return is_number ? amount_in(*event, name, run).has_value() : has_name(*event, name);
  };
  if (std::ranges::any_of(events, [&](const Event* event) { return has(event, field); })) return std::nullopt;
  std::vector<std::string> names{is_number ? "time" : "node"};
  for (const Field& other : events.front()->fields) {
    if (has(events.front(), other.name)) names.emplace_back(other.name);
  }
  return text("{} has no {} '{}'.", "{} 没有{}字段 '{}'。", events.front()->kind,
              is_number ? Phrase{"number", "数值"} : Phrase{"name", "名称"}, field) +
         suggest(field, names);
}

Text no_such_reason(std::string_view field, std::string_view name) {
  return text("`{}` is never '{}'.", "`{}` 不会是 '{}'。", field, name) + did_you_mean(name, reason_names());
}

std::optional<Text> unknown_reason(const Term::Condition& condition, const Event& event) {
  if (event.find<Reason>(condition.field) == nullptr || std::ranges::contains(reason_names(), condition.name)) {
    return std::nullopt;
  }
  return no_such_reason(condition.field, condition.name);
}

}  // namespace

std::string name_in(const Event& event, std::string_view field) {
  if (const auto* words = event.find<std::string>(field)) return *words;
  if (const auto* reason = event.find<Reason>(field)) return std::string(reason->name);
  if (const auto* node = event.find<NodeId>(field)) return name_of(*node);
  if (const auto* key = event.find<RowKey>(field)) return to_string_binary(key->bytes);
  if (const auto* region = event.find<RegionInfo>(field)) return region->encoded_name();
  if (const auto* region = event.find<RegionInfo>("region"); region != nullptr && field == "table")
    return region->table;
  return field == "node" ? name_of(event.node) : "";
}

std::optional<Amount> amount_in(const Event& event, std::string_view field, const Run& run) {
  if (const auto* count = event.find<std::int64_t>(field)) return Amount{static_cast<double>(*count)};
  if (const auto* number = event.find<double>(field)) return Amount{*number};
  if (const auto* size = event.find<ByteSize>(field)) return Amount{static_cast<double>(size->bytes), Unit::bytes};
  if (const auto* length = event.find<Duration>(field)) return Amount{length->seconds(), Unit::seconds};
  if (field == "time") return Amount{run.since_zero(event.time).seconds(), Unit::seconds};
  return std::nullopt;
}

void require_well_spelt(std::string_view field, std::string_view value) {
  const auto is_misspelt = [](std::string_view name, const std::vector<std::string>& known) {
    return !std::ranges::contains(known, name) && near_miss(name, known);
  };
  if (const std::vector<std::string>& fields = event_field_names(); is_misspelt(field, fields)) {
    throw InputError(text("No event has a field '{}'.", "事件没有名为 '{}' 的字段。", field) +
                     did_you_mean(field, fields));
  }
  if (field == "why" && is_misspelt(value, reason_names())) throw InputError(no_such_reason(field, value));
}

bool compare(double left, std::string_view sign, double right) {
  if (sign == "!=") return left != right;
  return sign.contains(left < right ? '<' : left > right ? '>' : '=');
}

bool meets(const Event& event, const Term::Condition& condition, const Run& run) {
  if (!condition.name.empty()) return (name_in(event, condition.field) == condition.name) == (condition.sign == "==");
  const std::optional<Amount> amount = amount_in(event, condition.field, run);
  return amount && compare(amount->value, condition.sign, condition.number);
}

std::optional<Text> misfit(const Term& term, std::span<const Event* const> events, const Run& run) {
  if (events.empty()) return std::nullopt;
  for (const Term::Condition& condition : term.conditions) {
    if (auto problem = missing_field(condition.field, condition.name.empty(), events, run)) return problem;
    if (auto problem = unknown_reason(condition, *events.front())) return problem;
  }
  return term.field.empty() ? std::nullopt : missing_field(term.field, true, events, run);
}

std::optional<Amount> statistic_of(const Term& term, std::span<const Event* const> events, const Run& run) {
  using enum Term::Summary;
  std::vector<double> values;
  Unit unit = Unit::plain;
  for (const Event* event : events) {
    const std::optional<Amount> amount = amount_in(*event, term.field, run);
    if (!amount) continue;
    values.push_back(amount->value);
    unit = amount->unit;
  }
  const double total = std::accumulate(values.begin(), values.end(), 0.0);
  if (values.empty() && term.summary != sum) return std::nullopt;
  switch (term.summary) {
    case mean: return Amount{total / static_cast<double>(values.size()), unit};
    case min: return Amount{std::ranges::min(values), unit};
    case max: return Amount{std::ranges::max(values), unit};
    case first: return Amount{values.front(), unit};
    case last: return Amount{values.back(), unit};
    default: return Amount{total, unit};
  }
}

}  // namespace regionlab
