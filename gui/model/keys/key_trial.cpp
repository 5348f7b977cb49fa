#include "gui/model/keys/key_trial.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/errors.h"
#include "base/strings.h"
#include "engine/server/region.h"
#include "gui/model/keys/written_parts.h"
#include "gui/model/opening.h"
#include "lab/keys/split_points.h"
#include "lab/query/query_spec.h"

namespace regionlab::gui {
namespace {

constexpr std::int64_t kSampleKeys = 1000;
constexpr std::size_t kShownKeys = 4;
constexpr double kClosedLoopRate = 1000;    // a guess, since only a run can tell
constexpr double kWorthPresplitting = 0.7;  // of the busiest region's share

const PutSpec& put_of(const Scenario& scenario, const KeyInUse& key) {
  return scenario.workloads[key.workload]->puts[key.put];
}

std::string path_of(const KeyInUse& key) {
  return fmt::format("workloads.{}{}.key", key.workload, key.put == 0 ? "" : fmt::format(".also.{}", key.put - 1));
}

// In YAML's single quotes, so that no pattern is taken for a list or a map.
std::string assignment_of(const KeyInUse& key, std::string_view pattern) {
  return fmt::format("{}='{}'", path_of(key), fmt::join(split(pattern, '\''), "''"));
}

// Keys as the workload would make them: from its whole life, or from the second in the middle of that.
std::vector<Bytes> sample_keys(const Scenario& scenario, const KeyInUse& key, bool of_whole_life) {
  const WorkloadSpec& workload = *scenario.workloads[key.workload];
  const double rate = workload.rate > 0 ? workload.rate : kClosedLoopRate;
  const Duration length = std::min(workload.during.to, scenario.duration) - workload.during.from;
  const auto records = static_cast<std::int64_t>(
      std::clamp(length.seconds() * rate, 1.0, std::max(static_cast<double>(workload.count), 1.0)));
  const std::int64_t wanted =
      of_whole_life ? records : std::min(records, std::max<std::int64_t>(std::llround(rate), 50));
  const std::int64_t count = std::min(wanted, kSampleKeys);

  Record record(Random(scenario.seed, workload.name + " records"));
  Random strides(scenario.seed, "strides");
  std::vector<Bytes> keys;
  for (std::int64_t nth = 0; nth < count; ++nth) {
    // Anywhere within its stride, since every nth record would miss most buckets of a key such as `seq % 16`.
    const auto within = static_cast<std::int64_t>(strides.below(static_cast<std::size_t>(wanted / count)));
    const std::int64_t place = (records - wanted) / 2 + wanted * nth / count + within;
    const Duration time = workload.during.from + (1_s).scaled(static_cast<double>(place) / rate);
    record.draw(workload.fields, workload.preload + place, scenario.start_time + time.millis());
    keys.push_back(record.text(put_of(scenario, key).key));
  }
  return keys;
}

KeyTrial::Spread spread_of(const std::vector<Bytes>& keys, std::vector<Bytes> borders) {
  KeyTrial::Spread spread{std::move(borders)};
  spread.shares.resize(spread.borders.size() + 1);
  for (const Bytes& key : keys) spread.shares[spread.region_of(key)] += 1 / static_cast<double>(keys.size());
  return spread;
}

std::vector<Bytes> borders_that_fit(const Scenario& scenario, const KeyInUse& key) {
  constexpr std::size_t kMostRegions = 64;  // that the sample can tell apart
  KeyList sample;
  for (const Bytes& row : sample_keys(scenario, key, true)) sample.add(row);
  const auto servers = static_cast<std::size_t>(scenario.cluster.servers);
  const std::size_t regions = std::min(std::max(key.borders.size() + 1, 2 * servers), kMostRegions);
  if (sample.size() < keys::kFewestRecordsToTell) return {};
  const keys::Yardstick yardstick(sample.size(), regions, servers);
  return keys::propose_splits(keys::SortedKeys(std::move(sample)), {}, yardstick).splits;
}

// Where the statement ends that creates the table, if it is plain enough to add an option to.
std::optional<std::size_t> end_of_create(std::string_view setup, const TableName& table) {
  bool is_within = false;
  for (const std::string_view line : split(setup, '\n')) {
    const std::string_view code = trim(line.substr(0, line.find(" # ")));
    is_within =
        is_within || code.starts_with("create '" + table + "',") || code.starts_with("create \"" + table + "\",");
    if (!is_within || code.empty() || std::string_view(",[{").contains(code.back())) continue;
    if (code.contains(';')) return std::nullopt;
    return static_cast<std::size_t>(code.end() - setup.begin());
  }
  return std::nullopt;
}

KeyTrial::Read read_of(Text question, const QueryPlan& plan) {
  const Tone tone = plan.kind == QueryPlan::Kind::full_scan ? Tone::danger
                    : plan.ranges > 1                       ? Tone::warning
                                                            : Tone::good;
  return {.question = std::move(question), .cost = {summarize(plan), tone}, .explanation = explain(plan)};
}

// Through an index, it costs both of its steps.
KeyTrial::Read read_of(const QuerySpec& query) {
  KeyTrial::Read read = read_of(Text::verbatim(query.name), query.steps.back().plan);
  if (query.steps.size() == 1) return read;
  const KeyTrial::Read index = read_of({}, query.steps.front().plan);
  read.cost = {text("{} + {}", "{} + {}", index.cost.text, read.cost.text), std::max(index.cost.tone, read.cost.tone)};
  read.explanation =
      text("First the index. {} Then the table. {}", "先查索引表。{}再查主表。{}", index.explanation, read.explanation);
  return read;
}

// The scenario's own queries, or for want of any, the two that most applications have.
std::vector<KeyTrial::Read> reads_in(const Scenario& scenario, const KeyInUse& key) {
  const WorkloadSpec& workload = *scenario.workloads[key.workload];
  std::vector<KeyTrial::Read> reads;
  for (const auto& query : workload.asked_about) {
    if (std::ranges::contains(query->steps, key.put, &QueryStep::put)) reads.push_back(read_of(*query));
  }
  if (!reads.empty()) return reads;

  const auto add = [&](Text wording, const Question& question) {
    reads.push_back(read_of(std::move(wording), plan_query(workload.puts[key.put].key, workload.fields, question)));
  };
  // Fields keep their numbers under another key, unless they are a file's columns.
  const std::vector<WrittenPart> parts =
      written_parts(*key.scenario->workloads[key.workload], put_of(*key.scenario, key));
  if (const WrittenPart* identity = workload.data ? nullptr : identity_among(parts)) {
    const Expression& value = *identity->compiled;
    const bool is_padded = value.function == Expression::Function::pad;
    const std::string_view name = split(split(identity->source, '(').back(), ',').front();
    add(text("Rows of one {}", "某个 {} 的所有行", name), {{is_padded ? value.arguments.front() : value}});
  }
  add({"Rows of the last minute", "最近一分钟的所有行"}, {.last = 1_min});
  return reads;
}

KeyTrial trial_of(const Scenario& scenario, const KeyInUse& key) {
  const std::vector<Bytes> keys = sample_keys(scenario, key, false);
  KeyTrial trial{.keys = {keys.begin(), keys.begin() + std::ptrdiff_t(std::min(kShownKeys, keys.size()))},
                 .spread = spread_of(keys, key.borders)};
  KeyTrial::Spread fitted = spread_of(keys, borders_that_fit(scenario, key));
  // No borders help a key that only ever grows.
  const bool is_spread = fitted.busiest() < 0.45 || (fitted.shares.size() == 2 && fitted.busiest() < 0.65);
  if (is_spread && fitted.busiest() < kWorthPresplitting * trial.spread.busiest() &&
      end_of_create(scenario.setup.text, key.table))
    trial.presplit = std::move(fitted);

  const std::vector<KeyTrial::Read> before = reads_in(*key.scenario, key);
  trial.reads = reads_in(scenario, key);
  for (KeyTrial::Read& read : trial.reads) {
    const auto old = std::ranges::find(before, read.question, &KeyTrial::Read::question);
    if (old != before.end() && old->cost.text != read.cost.text) read.cost_before = old->cost.text;
  }
  return trial;
}

}  // namespace

const std::string& KeyInUse::pattern() const { return put_of(*scenario, *this).pattern; }
const std::string& KeyInUse::workload_name() const { return scenario->workloads[workload]->name; }

std::vector<KeyInUse> keys_in_use(const Workspace& workspace, const TableName& table) {
  const Run& origin = workspace.player().timeline().origin();
  KeyInUse key{.scenario = std::make_shared<const Scenario>(origin.scenario()), .table = table};
  for (const HostedRegion& hosted : hosted_regions(origin.world())) {
    const RegionInfo& region = hosted.region->info();
    if (region.table == table && !region.start_key.empty()) key.borders.push_back(region.start_key);
  }
  std::vector<KeyInUse> keys;
  const auto& workloads = key.scenario->workloads;
  for (key.workload = 0; key.workload < workloads.size(); ++key.workload) {
    const WorkloadSpec& workload = *workloads[key.workload];
    for (key.put = 0; key.put < workload.puts.size() && !workload.borrows_rows; ++key.put) {
      if (workload.puts[key.put].table.empty() || workload.puts[key.put].table == table) keys.push_back(key);
    }
  }
  std::ranges::stable_sort(keys, std::greater(), [&](const KeyInUse& one) {
    const WorkloadSpec& workload = *workloads[one.workload];
    return (workload.share_of(Operation::put) + workload.share_of(Operation::increment)) *
           (workload.rate > 0 ? workload.rate : kClosedLoopRate);
  });
  return keys;
}

std::size_t KeyTrial::Spread::region_of(BytesView row) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(borders, row) - borders.begin());
}

double KeyTrial::Spread::busiest() const { return std::ranges::max(shares); }

KeyTrial try_key(const KeyInUse& key, const std::string& pattern) {
  KeyTrial trial;
  try {
    if (trim(pattern).empty())
      throw InputError({"Write a pattern, such as {user}_{now}.", "请写一个行键模式，如 {user}_{now}。"});
    ScenarioSource source = key.scenario->source;
    source.overrides.push_back(assignment_of(key, pattern));
    trial = trial_of(pattern == key.pattern() ? *key.scenario : *load_scenario(source), key);
  } catch (const InputError& error) {
    // The place is the field that the user is typing in.
    trial.error = error.message();
    for (std::string* message : {&trial.error.en, &trial.error.zh}) {
      const std::string place = "--set " + path_of(key);
      if (!message->starts_with(place)) continue;
      message->erase(
          0, place.size() + std::string_view(message->substr(place.size()).starts_with("：") ? "：" : ": ").size());
    }
  }
  trial.pattern = pattern;
  return trial;
}

Choice choice_with(const Run& run, const KeyInUse& key, const KeyTrial& trial, bool presplits) {
  Choice choice = choice_of(run);
  choice.label = Text::verbatim(trial.pattern);
  choice.overrides.push_back(assignment_of(key, trial.pattern));
  if (!presplits || !trial.presplit) return choice;
  // SPLITS reads \xNN, and this way no byte can end the string.
  std::vector<std::string> borders;
  for (const Bytes& border : trial.presplit->borders)
    borders.push_back(fmt::format("'{}'", fmt::join(split(to_string_binary(border), '\''), "\\x27")));
  std::string setup = key.scenario->setup.text;
  setup.insert(*end_of_create(setup, key.table), fmt::format(", SPLITS => [{}]", fmt::join(borders, ", ")));
  choice.overrides.push_back("setup=" + setup);
  return choice;
}

}  // namespace regionlab::gui
