#include "lab/keys/reads.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "base/strings.h"
#include "lab/keys/guesses.h"
#include "lab/query/record_book.h"
#include "lab/scenario/write_document.h"

namespace regionlab::keys {
namespace {

using Function = Expression::Function;

constexpr std::size_t kProbes = 32;
constexpr std::size_t kMostLikelyFields = 5;
constexpr std::int64_t kNewest = 20;

bool uses(const Expression& part, Function function) {
  return part.function == function ||
         std::ranges::any_of(part.arguments, [&](const Expression& inner) { return uses(inner, function); });
}

// The fields that are not made from others, and are no times. A reader knows a user, and works out the user's hash.
void add_subjects(const Expression& part, const Fields& fields, std::set<std::int64_t>& seen,
                  std::vector<Expression>& subjects) {
  for (const Expression& inner : part.arguments) add_subjects(inner, fields, seen, subjects);
  if (part.function != Function::field || !seen.insert(part.integer).second) return;
  const Expression& definition = fields.compiled()[static_cast<std::size_t>(part.integer)];
  if (uses(definition, Function::field)) return add_subjects(definition, fields, seen, subjects);
  const bool is_time = uses(definition, Function::now) || fields.as_number(part).function == Function::now;
  if (!is_time && definition.function != Function::constant && !is_salt(fields.name_of(part))) subjects.push_back(part);
}

// Whether each record has a value of its own, as far as the first ones show.
bool identifies_records(const Sample& sample, const Expression& field) {
  const std::int64_t looked_at = std::min<std::int64_t>(sample.size(), 20'000);
  std::set<Bytes> values;
  for (std::int64_t index = 0; index < looked_at; ++index) values.insert(sample.record(index).text(field));
  return std::ssize(values) * 100 >= looked_at * 98;
}

// A round stretch that is a small part of the sample.
std::string recent_stretch(const Sample& sample) {
  std::string stretch = "1s";
  for (const char* longer : {"10s", "1min", "10min", "1h", "1d", "7d", "30d"}) {
    if (parse_duration(longer)->seconds() * 20 <= sample.seconds()) stretch = longer;
  }
  return stretch;
}

}  // namespace

Node parse_query(const std::string& written, std::size_t number) {
  const std::string_view words = trim(written);
  const std::string yaml = words.starts_with('{') ? std::string(words)
                           : words.contains(':')  ? fmt::format("{{{}}}", words)
                                                  : fmt::format("{{given: [{}]}}", words);
  Node query = parse_document(yaml, "--query");
  query.key = fmt::format("query{}", number);
  if (query.items.size() == 1 && query.items[0].kind == Node::Kind::map) query = Node(query.items[0]);
  query.allow_only({"given", "newest", "by", "last"});
  return query;
}

std::vector<Node> likely_queries(const Sample& sample, std::span<const Expression> keys) {
  std::set<std::int64_t> seen;
  std::vector<Expression> subjects;
  for (const Expression& key : keys) add_subjects(key, sample.fields(), seen, subjects);
  const bool knows_times = sample.data() == nullptr || sample.has_own_times();
  std::vector<Node> queries;
  for (const Expression& subject : subjects | std::views::take(kMostLikelyFields)) {
    const std::string name = sample.fields().name_of(subject);
    Node& query = queries.emplace_back(map_of("by_" + name, {list_of("given", {scalar({}, name)})}));
    if (knows_times && !identifies_records(sample, subject)) query.items.push_back(scalar("newest", kNewest));
  }
  if (knows_times) queries.push_back(map_of("recent", {scalar("last", recent_stretch(sample))}));
  return queries;
}

Text describe_query(const Node& query) {
  std::vector<std::string> given;
  if (const Node* names = query.find("given")) {
    for (const Node& name : names->as_list(SIZE_MAX)) given.push_back(name.scalar);
  }
  const Node* newest = query.find("newest");
  const Node* last = query.find("last");
  const Text whose =
      given.empty() ? Text{}
                    : text(" of one {}", "某个 {} 的",
                           Text{fmt::to_string(fmt::join(given, " and ")), fmt::to_string(fmt::join(given, "、"))});
  const Text when =
      last == nullptr ? Text{} : text(" in the last {}", "最近 {} 内的", format_duration(last->as_duration()));
  const Text which =
      newest == nullptr ? Text{"the records", "记录"} : text("the newest {}", "最新 {} 条", newest->scalar);
  return text("{0}{1}{2}", "{1}{2}{0}", which, whose, when);
}

ReadTrial::ReadTrial(const Sample& sample, Question question)
    : sample_(sample), question_(std::move(question)), groups_(static_cast<std::size_t>(sample.size())) {
  const auto probe_of = [&](std::int64_t index) {
    Record record = sample.record(index);
    Probe probe{values_of(question_.given, record)};
    probe.group = group_of(probe.given);
    return probe;
  };
  for (std::size_t index = 0; index < groups_.size() && !question_.given.empty(); ++index) {
    groups_[index] = probe_of(static_cast<std::int64_t>(index)).group;
  }
  const auto records = std::views::iota(0U, static_cast<std::uint32_t>(sample.size()));
  if (question_.last > 0_s) {
    const Timestamp oldest = sample.now(sample.size() - 1) - question_.last.millis();
    first_recent_ = *std::ranges::partition_point(records, [&](std::uint32_t one) { return sample.now(one) < oldest; });
  }
  // A record is picked and not a value, so busy users are asked about more often, as in a workload.
  Random random(0, "probes");
  for (std::size_t left = question_.given.empty() ? 1 : kProbes; left > 0; --left) {
    const Probe& probe = probes_.emplace_back(probe_of(random.between(first_recent_, sample.size() - 1)));
    const std::int64_t wanted = std::count(groups_.begin() + first_recent_, groups_.end(), probe.group);
    rows_wanted_ += static_cast<double>(question_.newest > 0 ? std::min(wanted, question_.newest) : wanted);
  }
  rows_wanted_ /= static_cast<double>(probes_.size());
}

ReadCost ReadTrial::cost(const Expression& key, const SortedKeys& keys) const {
  ReadCost cost{.plan = plan_query(key, sample_.fields().compiled(), question_), .rows_wanted = rows_wanted_};
  for (const Probe& probe : probes_) {
    for (const Scan& scan : scans_of(cost.plan, probe.given, sample_.now(sample_.size() - 1))) {
      const bool is_get = cost.plan.kind == QueryPlan::Kind::get;
      const Scan range = is_get ? Scan{.start_row = scan.start_row, .stop_row = key_after(scan.start_row)} : scan;
      cost.rows_read += static_cast<double>(rows_read(range, probe, keys));
    }
  }
  cost.rows_read /= static_cast<double>(probes_.size());
  const bool reads_much = cost.rows_read * 2 > static_cast<double>(keys.rows().size());
  cost.reads_most_of_table =
      reads_much && (cost.plan.kind == QueryPlan::Kind::full_scan || cost.rows_read > 4 * rows_wanted_);
  return cost;
}

std::size_t ReadTrial::rows_read(const Scan& scan, const Probe& probe, const SortedKeys& keys) const {
  const Bytes& high = scan.reversed ? scan.start_row : scan.stop_row;
  const std::size_t first = keys.rows_before(scan.reversed ? scan.stop_row : scan.start_row);
  const std::size_t end = std::max(first, high.empty() ? keys.rows().size() : keys.rows_before(high));
  if (scan.limit == 0) return end - first;
  std::size_t read = 0;
  for (std::int64_t found = 0; found < scan.limit && read < end - first; ++read) {
    found += matches(keys.rows()[scan.reversed ? end - 1 - read : first + read], probe) ? 1 : 0;
  }
  return read;
}

}  // namespace regionlab::keys
