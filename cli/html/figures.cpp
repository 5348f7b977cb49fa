#include "cli/html/figures.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <set>

#include "cli/html/heatmap_figure.h"
#include "cli/html/markup.h"
#include "lab/diagnosis/heatmap.h"
#include "lab/diagnosis/time_columns.h"
#include "lab/journal/catalog.h"
#include "lab/query/query_spec.h"

namespace regionlab::cli::html {
namespace {

// These bound a figure's size, however long and eventful the run.
constexpr std::size_t kMostPoints = 120;
constexpr std::size_t kMostMoments = 24;
constexpr std::size_t kMostCurves = 6;
constexpr std::size_t kMostHeatmaps = 3;

using Value = std::optional<double>;

std::vector<Curve::Point> points_of(const Run& run, const std::function<Value(Window)>& value_in) {
  const TimeColumns columns(run.journal().metrics(), {0_s, run.now()}, kMostPoints);
  std::vector<Curve::Point> points;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    const Window time{columns.time_of(column).from, std::min(columns.time_of(column).to, run.now())};
    if (time.from < time.to) points.push_back({(time.from + time.to) / 2, value_in(time)});
  }
  return points;
}

std::vector<Curve::Point> rate_of(const Run& run, const std::function<std::int64_t(Window)>& count_in) {
  return points_of(run,
                   [&](Window time) { return static_cast<double>(count_in(time)) / (time.to - time.from).seconds(); });
}

std::string servers_figure(const Run& run, const TimeAxis& axis) {
  const Metrics& metrics = run.journal().metrics();
  const auto totals = metrics.requests_by_server({});
  std::vector<NodeId> servers;
  servers.reserve(totals.size());
  for (const auto& [server, requests] : totals) servers.push_back(server);
  std::ranges::stable_sort(servers, std::greater{}, [&](NodeId server) { return totals.at(server); });
  servers.resize(std::min(servers.size(), kMostCurves));
  std::ranges::sort(servers);
  std::vector<Curve> curves;
  for (const NodeId server : servers) {
    const auto requests_in = [&](Window time) { return metrics.requests_by_server(time, {.node = server})[server]; };
    const std::size_t color = servers.back().number <= kMostCurves ? server.number - 1U : curves.size();
    curves.push_back({Text::verbatim(name_of(server)), color_class(color), rate_of(run, requests_in)});
  }
  return rate_plot(totals.size() > kMostCurves ? Text{"Requests to the busiest servers", "最忙的几台服务器收到的请求"}
                                               : Text{"Requests to each server", "各服务器收到的请求"},
                   curves, axis);
}

// Each named query, and each operation that is more than those queries.
std::vector<std::pair<std::string, Scope>> kinds_of_work(const Run& run) {
  const auto count_of_work = [&](const Scope& scope) {
    return run.journal().metrics().total({}, scope).latency.count();
  };
  const std::vector<const QuerySpec*> queries = queries_of(run.scenario());
  std::vector<std::pair<std::string, Scope>> kinds;
  for (std::size_t index = 0; index < operation_names().size(); ++index) {
    const auto operation = static_cast<Operation>(index);
    std::int64_t unnamed = count_of_work({.operation = operation});
    for (const QuerySpec* query : queries) unnamed -= count_of_work({.operation = operation, .query = query->number});
    if (unnamed > 0) kinds.emplace_back(operation_names()[index], Scope{.operation = operation});
  }
  for (const QuerySpec* query : queries) {
    const Scope scope{.query = query->number};
    if (kinds.size() < kMostCurves && count_of_work(scope) > 0) kinds.emplace_back(query->name, scope);
  }
  return kinds;
}

struct Lane {
  Topic topic;
  Phrase name;
  std::string_view css_class;
};

constexpr std::array<Lane, 9> kLanes{{{Topic::fault, {"Faults", "故障"}, "warn"},
                                      {Topic::check, {"Checks", "检查"}, "bad"},
                                      {Topic::coordination, {"Sessions", "会话与选主"}, "accent"},
                                      {Topic::recovery, {"Recovery", "故障恢复"}, "c5"},
                                      {Topic::table, {"Tables", "表操作"}, "c4"},
                                      {Topic::region, {"Regions", "Region 分配"}, "c3"},
                                      {Topic::split, {"Splits", "分裂"}, "c1"},
                                      {Topic::flush, {"Flushes", "刷写"}, "c2"},
                                      {Topic::compaction, {"Compactions", "合并"}, "c0"}}};

// Events that would overlap share a stroke.
std::string strokes_of(const Run& run, Topic topic, double y, const TimeAxis& axis) {
  constexpr int kPitch = 3;
  std::set<int> places;
  for (const Event& event : run.journal().events()) {
    const EventKind& kind = *find_event_kind(event.kind);
    if (event.time < run.zero() || kind.topic != topic || kind.importance == Importance::detail) continue;
    places.insert(static_cast<int>(std::lround(axis.x_of(run.since_zero(event.time)) / kPitch)) * kPitch);
  }
  std::string path;
  for (const int x : places) path += fmt::format("M{} {}v10", x, y - 5);
  return path;
}

}  // namespace

TimeAxis axis_of(const Run& run) {
  TimeAxis axis{.length = run.now()};
  for (const Mark& mark : run.marks()) {
    if (mark.time <= run.now() && axis.moments.size() < kMostMoments) axis.moments.push_back({mark.time, mark.name});
  }
  for (const Event& event : run.journal().events()) {
    if (event.time < run.zero() || find_event_kind(event.kind)->topic != Topic::fault) continue;
    const Duration time = run.since_zero(event.time);
    const auto is_near = [&](const TimeAxis::Moment& other) {
      return std::abs(axis.x_of(other.time) - axis.x_of(time)) < 2;
    };
    if (axis.moments.size() < kMostMoments && std::ranges::none_of(axis.moments, is_near))
      axis.moments.push_back({time});
  }
  for (const Frame& frame : run.journal().metrics().frames()) {
    for (const Frame::OutageRow& outage : frame.outages) {
      if (axis.outages.empty() || axis.x_of(outage.from) > axis.x_of(axis.outages.back().to) + 1)
        axis.outages.push_back({outage.from, outage.to});
      axis.outages.back().to = std::max(axis.outages.back().to, outage.to);
    }
  }
  return axis;
}

std::vector<Curve::Point> throughput_of(const Run& run, const Scope& scope) {
  return rate_of(run, [&](Window time) { return run.journal().metrics().total(time, scope).succeeded(); });
}

std::vector<Curve::Point> latency_of(const Run& run, double share, const Scope& scope) {
  return points_of(run, [&](Window time) {
    const Histogram latency = run.journal().metrics().total(time, scope).latency;
    return latency.count() > 0 ? Value(latency.percentile(share).seconds()) : std::nullopt;
  });
}

// The busiest table, and those that findings are about.
std::string heatmap_figures(const Run& run, const RunResult& result, const TimeAxis& axis) {
  const Metrics& metrics = run.journal().metrics();
  std::vector<TableIndex> tables;
  const auto add = [&](std::optional<TableIndex> table) {
    if (table && tables.size() < kMostHeatmaps && !std::ranges::contains(tables, *table)) tables.push_back(*table);
  };
  if (result.verdict.operations > 0) add(busiest_table(metrics));
  for (const diagnosis::Finding& finding : result.findings) add(finding.table);
  std::string figures;
  for (const TableIndex table : tables) figures += heatmap_figure(metrics, table, axis);
  return figures;
}

std::string service_figures(const Run& run, const TimeAxis& axis) {
  const Metrics& metrics = run.journal().metrics();
  std::vector<Curve> rates, latencies;
  for (const auto& [name, scope] : kinds_of_work(run)) {
    rates.push_back({Text::verbatim(name), color_class(latencies.size()), throughput_of(run, scope)});
    latencies.push_back({Text::verbatim(name + " p99"), rates.back().css_class, latency_of(run, 0.99, scope)});
  }
  if (rates.empty()) return {};
  latencies.push_back({{"p50 of all", "总体 p50"}, "muted dashed", latency_of(run, 0.5)});
  if (metrics.total({}).failed > 0) {
    rates.push_back({{"failed", "失败"}, "bad", rate_of(run, [&](Window time) { return metrics.total(time).failed; })});
  }
  return latency_plot({"Latency", "延迟"}, latencies, axis) + rate_plot({"Throughput", "吞吐量"}, rates, axis) +
         servers_figure(run, axis);
}

std::string timeline_figure(const Run& run, const RunResult& result, const TimeAxis& axis) {
  constexpr double kLaneHeight = 22;
  std::string drawing;
  double y = kLaneHeight / 2;
  const auto add_lane = [&](const std::string& label, const std::string& content) {
    drawing +=
        fmt::format(R"(<path class="grid" d="M{} {}H{}"/>)", kPlotLeft, y, kPlotRight) + side_label(y, label) + content;
    y += kLaneHeight;
  };
  for (std::size_t index = 0; index < result.findings.size(); ++index) {
    const Window when = result.findings[index].when;
    add_lane(both(text("Finding {}", "诊断 {}", index + 1), "tspan"),
             fmt::format(R"(<rect class="inked warn" x="{:.1f}" y="{}" width="{:.1f}" height="8" rx="4"/>)",
                         axis.x_of(when.from), y - 4, std::max(axis.x_of(when.to) - axis.x_of(when.from), 8.0)));
  }
  for (const Lane& lane : kLanes) {
    const std::string strokes = strokes_of(run, lane.topic, y, axis);
    if (!strokes.empty())
      add_lane(both(Text::of(lane.name), "tspan"),
               fmt::format(R"(<path class="curve {}" d="{}"/>)", lane.css_class, strokes));
  }
  return drawing.empty() ? "" : figure({"Events", "事件"}, "", drawing, y - kLaneHeight / 2, axis);
}

}  // namespace regionlab::cli::html
