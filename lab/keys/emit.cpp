#include "lab/keys/emit.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <ranges>

#include "base/ratio.h"
#include "base/strings.h"
#include "lab/keys/advice.h"
#include "lab/scenario/write_document.h"

namespace regionlab::keys {
namespace {

// So that it runs in a few seconds, however large the sample.
constexpr std::int64_t kMostRecords = 100'000;
constexpr double kLongestSeconds = 600;
constexpr double kQueriesInAll = 25;  // each may be a full scan
constexpr std::size_t kMostColumns = 10;

struct Pace {
  std::int64_t records = 0;
  double seconds = 0;
  double speed = 0;  // if the records have their own times
};

// Up, to two significant digits.
double rounded(double number) {
  const double unit = std::pow(10.0, std::floor(std::log10(number)) - 1);
  return std::ceil(number / unit - 1e-9) * unit;
}

std::string number_text(double number) { return fmt::format("{:.10g}", number); }

Pace pace_of(const Sample& sample) {
  Pace pace{.records = std::min(sample.size(), kMostRecords)};
  const auto records = static_cast<double>(pace.records);
  if (!sample.has_own_times()) {
    pace.seconds = std::min(records / sample.rate(), kLongestSeconds);
    return pace;
  }
  const double span = std::max(sample.data()->seconds(pace.records - 1), 0.001);
  pace.speed = rounded(span / std::clamp(records / sample.rate(), 20.0, kLongestSeconds));
  pace.seconds = span / pace.speed;
  return pace;
}

Node data_of(const Study& study, const Pace& pace, const std::string& path) {
  namespace fs = std::filesystem;
  const Request& request = study.request;
  // A path that climbs far says less than the whole one.
  const std::string relative = fs::proximate(*request.data, fs::absolute(path).parent_path()).generic_string();
  const std::string file =
      relative.starts_with("../../") ? fs::weakly_canonical(fs::absolute(*request.data)).generic_string() : relative;
  Node data = map_of("data", {scalar("file", file)});
  if (study.sample.has_own_times()) {
    data.items.push_back(scalar("time", study.sample.data()->table().names()[*study.sample.data()->time_column()]));
    data.items.push_back(scalar("speed", number_text(pace.speed)));
  }
  if (request.encoding) data.items.push_back(scalar("encoding", *request.encoding));
  if (request.separator) data.items.push_back(quoted_scalar("separator", *request.separator));
  if (request.date_order) data.items.push_back(scalar("date_order", *request.date_order));
  if (request.no_header) data.items.push_back(scalar("header", "false"));
  return data;
}

Node writer_of(const Study& study, const Design& design, const Pace& pace, const std::string& path) {
  const Sample& sample = study.sample;
  Node writer = map_of({}, {scalar("name", "writer")});
  if (sample.data() != nullptr) writer.items.push_back(data_of(study, pace, path));
  if (pace.speed == 0) writer.items.push_back(scalar("rate", number_text(sample.rate()) + "/s"));
  if (sample.data() == nullptr || pace.records < sample.data()->size())
    writer.items.push_back(scalar("count", pace.records));
  Node fields = map_of("fields", {});
  for (const SampleField& field : sample.definitions()) fields.items.push_back(quoted_scalar(field.name, field.source));
  if (!fields.items.empty()) writer.items.push_back(std::move(fields));
  writer.items.push_back(quoted_scalar("key", design.pattern));
  if (sample.data() == nullptr) return writer;
  Node columns = map_of("columns", {});
  for (const std::string& name : sample.data()->table().names() | std::views::take(kMostColumns)) {
    columns.items.push_back(quoted_scalar("cf:" + name, '{' + name + '}'));
  }
  writer.items.push_back(std::move(columns));
  return writer;
}

Node reader_of(const Study& study, const Pace& pace) {
  Node mix = map_of("mix", {});
  for (const Node& query : study.queries) mix.items.push_back(scalar(query.key, 1));
  const double rate = rounded(kQueriesInAll / std::max(pace.seconds, 5.0));
  return map_of({}, {scalar("name", "reader"), scalar("rate", number_text(rate) + "/s"), std::move(mix),
                     map_of("queries", study.queries)});
}

Node setup_of(const Study& study, const Design& design) {
  return scalar("setup", create_line(kTable, study.given_splits.value_or(design.proposed)));
}

// What the study leads one to expect of this design, so that a change for the worse is noticed.
Node expectations_of(const Study& study, const Design& design, const Pace& pace) {
  Node expect = list_of("expect", {scalar({}, "lost_writes == 0")});
  if (design.collisions == 0 && !design.spread.much_later) expect.items.push_back(scalar({}, "overwritten_rows == 0"));
  if (design.rating == Rating::even && pace.seconds < kLongestSeconds) {
    const double most = std::max(design.spread.worst_server_share(), study.yardstick.fair_share) + 0.1;
    if (most < 1)
      expect.items.push_back(scalar({}, "hottest_server_share(put) < " + format_percent(std::ceil(most * 20) / 20)));
  }
  return expect;
}

}  // namespace

std::string scenario_of(const Study& study, const std::string& path, Language language) {
  const Design& best = best_design(study);
  const Pace pace = pace_of(study.sample);
  Node workloads = list_of("workloads", {writer_of(study, best, pace, path)});
  if (!study.queries.empty()) workloads.items.push_back(reader_of(study, pace));
  Node root = map_of(
      {}, {scalar("name", std::string(Phrase{"Row key design", "行键设计"}.in(language))), scalar("view", "keys"),
           scalar("seed", study.request.seed), scalar("duration", 1_s * (std::llround(pace.seconds) + 2)),
           map_of("cluster", {scalar("servers", static_cast<std::int64_t>(study.yardstick.servers))}),
           setup_of(study, best), std::move(workloads), expectations_of(study, best, pace)});
  Node variants = map_of("variants", {});
  for (const Design& design : study.designs) {
    if (&design == &best) continue;
    variants.items.push_back(map_of("key-" + to_lower({&design.letter, 1}),
                                    {quoted_scalar("workloads.writer.key", design.pattern), setup_of(study, design),
                                     expectations_of(study, design, pace)}));
  }
  if (!variants.items.empty()) root.items.push_back(std::move(variants));
  const Phrase heading{"# Written by regionlab keys. Try it with regionlab run, regionlab compare or regionlab-gui.\n",
                       "# 由 regionlab keys 生成。可用 regionlab run、regionlab compare 或 regionlab-gui 运行。\n"};
  return std::string(heading.in(language)) + to_yaml(root);
}

}  // namespace regionlab::keys
