#include "cli/lesson/views.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/strings.h"
#include "cli/layout.h"
#include "cli/lesson/pages.h"
#include "engine/protocol/nodes.h"
#include "lab/diagnosis/heatmap.h"
#include "lab/journal/catalog.h"
#include "lab/lesson/errand.h"
#include "lab/lesson/operator_view.h"

namespace regionlab::cli {
namespace {

constexpr std::size_t kMostOfAKind = 2;
constexpr std::size_t kLogLines = 40;
constexpr std::size_t kMostRegions = 40;
constexpr std::size_t kColumns = 40;
constexpr std::size_t kBands = 16;

constexpr Phrase kNothingYet{"  Nothing has been measured yet. Let time pass, as with `sleep 5`.\n",
                             "  还没有任何测量数据。可以用 `sleep 5` 让时间流逝。\n"};

std::string tell_event(const Event& event, const Run& run, const Style& style) {
  const std::string lead = fmt::format("  {:>8.3f} s  ", run.since_zero(event.time).seconds());
  const bool is_fault = find_event_kind(event.kind)->topic == Topic::fault;
  return style.palette(Ink::dim, lead) +
         style.palette(is_fault ? Ink::red : Ink::dim, wrapped(describe(event, style.language), lead.size())) + '\n';
}

// A metric as a row of bars, one for each column of time, and its highest value. Zero and no samples are blank.
class Sparklines {
 public:
  Sparklines(const Run& run, const Style& style)
      : run_(run), style_(style), columns_(run.journal().metrics(), {0_s, run.now()}, kColumns) {}

  void add(const Text& label, Unit unit, const auto& value_in) {
    constexpr std::string_view kBars[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    std::vector<double> values(columns_.size());
    for (std::size_t column = 0; column < values.size(); ++column) values[column] = value_in(columns_.time_of(column));
    const double highest = std::ranges::max(values);
    if (highest <= 0) return;
    std::string bars;
    for (const double value : values)
      bars += kBars[static_cast<std::size_t>(std::ceil(std::max(value, 0.0) / highest * 8))];
    rows_.push_back({{label.in(style_.language)}, {'|' + bars + '|'}, {format_measure(highest, unit), Ink::dim}});
  }

  void add_measure(const Text& label, std::string_view name, const Scope& scope) {
    const Measure& measure = *std::ranges::find(measures(), name, &Measure::name);
    const Observed observed{run_, run_.checks_so_far()};
    add(label, measure.unit, [&](Window window) { return measure.take({observed, scope, window}).value_or(0); });
  }

  // The highest that it stood at in each column.
  void add_gauge(const Text& label, NodeId server, Unit unit, const auto& read) {
    add(label, unit, [&](Window window) {
      double highest = 0;
      run_.journal().metrics().for_each_frame(window, [&](const Frame& frame) {
        const auto row = std::ranges::find(frame.servers, server, &Frame::ServerRow::server);
        if (row != frame.servers.end()) highest = std::max(highest, static_cast<double>(std::invoke(read, *row)));
      });
      return highest;
    });
  }

  std::string take() {
    const std::string end = format_duration(run_.now());
    rows_.insert(rows_.begin(),
                 {{},
                  {fmt::format("0 s{:>{}}", end, std::max(columns_.size(), end.size() + 2) - 1), Ink::dim},
                  {std::string(Phrase{"highest", "最高"}.in(style_.language)), Ink::dim}});
    return table_of(rows_, style_.palette);
  }

 private:
  const Run& run_;
  const Style& style_;
  TimeColumns columns_;
  std::vector<TableRow> rows_;
};

void add_server_lines(Sparklines& lines, const Metrics& metrics, NodeId server) {
  const auto label = [&](Phrase what) { return text("{} {}", "{} {}", name_of(server), what); };
  lines.add(label({"requests", "请求"}), Unit::per_second, [&](Window window) {
    return static_cast<double>(metrics.requests_by_server(window)[server]) / (window.to - window.from).seconds();
  });
  using Row = Frame::ServerRow;
  lines.add_gauge(label({"queued calls", "排队的调用"}), server, Unit::plain, &Row::queued_calls);
  lines.add_gauge(label({"memstore", "MemStore"}), server, Unit::bytes, &Row::memstore_bytes);
  lines.add_gauge(label({"files in a store", "单个 Store 的文件数"}), server, Unit::plain, &Row::most_store_files);
  lines.add_gauge(label({"disk busy %", "磁盘繁忙度 %"}), server, Unit::plain,
                  [](const Row& row) { return std::round(row.disk_share * 100); });
}

}  // namespace

std::string Viewer::news(Duration since, std::size_t first_event, bool with_input) const {
  std::multimap<Time, std::string> lines;
  for (const ShellLine& line : lesson::lines_to_tell(run, since, is_operator)) {
    const bool was_typed = line.session == run.console() && line.kind == ShellLine::Kind::input;
    if (with_input || !was_typed) lines.emplace(line.time, tell_shell_line(line, style));
  }
  std::map<std::string_view, std::size_t> counts;
  std::size_t left_out = 0;
  for (std::size_t index = first_event; index < run.journal().events().size(); ++index) {
    const Event& event = run.journal().events()[index];
    if (run.since_zero(event.time) < since || find_event_kind(event.kind)->importance != Importance::headline) continue;
    if (is_operator && !is_seen_by_operator(event)) continue;
    if (++counts[event.kind] <= kMostOfAKind) {
      lines.emplace(event.time, tell_event(event, run, style));
    } else {
      ++left_out;
    }
  }
  std::string told;
  for (const auto& [time, line] : lines) told += line;
  if (left_out == 0) return told;
  return told + style(Ink::dim, text("    … and {} more like these; see :log\n",
                                     "    ……另有 {} 条类似事件，可用 :log 查看\n", left_out));
}

std::string Viewer::log(std::string_view words) const {
  std::vector<std::string> lines;
  const auto& events = run.journal().events();
  for (std::size_t count = events.size(); count > 0 && lines.size() < kLogLines; --count) {
    const Event& event = events[count - 1];
    if (event.time < run.zero()) break;
    if (find_event_kind(event.kind)->importance == Importance::detail || (is_operator && !is_seen_by_operator(event)))
      continue;
    const std::string line = fmt::format("{} {} {}", name_of(event.node), event.kind, describe(event, style.language));
    if (to_lower(line).contains(to_lower(words))) lines.push_back(tell_event(event, run, style));
  }
  std::string told;
  for (const std::string& line : lines) told.insert(0, line);
  return told.empty() ? style(Ink::dim, {"  The log has no such line.\n", "  日志中没有这样的记录。\n"}) : told;
}

std::string Viewer::regions() const {
  const Run ended = run.with_last_frame_closed();
  const Metrics& all = ended.journal().metrics();
  const std::map<RegionId, std::int64_t> requests = all.requests_by_region({});
  const auto head = [&](Phrase words) { return TableCell{std::string(words.in(style.language)), Ink::dim}; };
  std::vector<TableRow> rows{{head({"Region", "Region"}), head({"Server", "服务器"}), head({"Requests", "请求数"})}};
  const std::vector<Frame::Placement>& placements = *all.frames().back().placements;
  for (const auto& [region, server] : std::span(placements).first(std::min(placements.size(), kMostRegions))) {
    rows.push_back({{all.region(region).label()},
                    server ? TableCell{name_of(server)} : TableCell{head({"offline", "离线"}).words, Ink::red},
                    {format_count(requests.contains(region) ? requests.at(region) : 0)}});
  }
  if (placements.size() > kMostRegions) rows.push_back({{"…"}});
  return table_of(rows, style.palette);
}

std::string Viewer::metrics() const {
  constexpr std::size_t kMostServers = 8;
  const Metrics& all = run.journal().metrics();
  if (all.frames().empty()) return style(Ink::dim, Text::of(kNothingYet));
  Sparklines lines(run, style);
  lines.add_measure({"throughput", "吞吐量"}, "throughput", {});
  for (const Operation operation : {Operation::put, Operation::get, Operation::scan, Operation::increment}) {
    const std::string_view name = operation_names()[static_cast<std::size_t>(operation)];
    lines.add_measure(text("p99 of {}", "{} 的 p99", name), "p99", {operation});
  }
  lines.add_measure({"failed operations", "失败的操作"}, "failed_operations", {});
  lines.add_measure({"busy client threads", "忙碌的客户端线程"}, "busy_clients", {});
  lines.add_measure({"files per read", "每次读取的文件数"}, "files_per_read", {});
  lines.add_measure({"cache hit ratio", "缓存命中率"}, "cache_hit_ratio", {});
  lines.add_measure({"bytes returned", "返回的字节数"}, "bytes_returned", {});
  const Observed observed{run, run.checks_so_far()};
  for (std::size_t index = 0; index < exception_names().size(); ++index) {
    lines.add(Text::verbatim(exception_names()[index]), Unit::plain, [&](Window window) {
      return static_cast<double>(count_errors({observed, {}, window}, static_cast<Exception>(index)));
    });
  }
  const std::vector<NodeId> servers = run.world().nodes(Role::server);
  for (const NodeId server : std::span(servers).first(std::min(servers.size(), kMostServers))) {
    add_server_lines(lines, all, server);
  }
  return lines.take();
}

std::string Viewer::heatmap(std::string_view table) const {
  constexpr std::string_view kShades[] = {" ", "░", "▒", "▓", "█"};
  const Metrics& all = run.journal().metrics();
  std::optional<TableIndex> index = busiest_table(all);
  if (const auto named = std::ranges::find(all.tables(), table); named != all.tables().end()) {
    index = static_cast<TableIndex>(named - all.tables().begin());
  } else if (!table.empty()) {
    return paragraph(text("There is no table '{}'.", "没有表 '{}'。", table) + suggest(table, all.tables()), Ink::red,
                     2, style);
  }
  if (!index || all.frames().empty()) return style(Ink::dim, Text::of(kNothingYet));
  Heatmap heat(all, {.table = *index, .window = {0_s, run.now()}, .most_columns = kColumns, .most_bands = kBands});
  heat.follow(all);
  std::vector<TableRow> rows;
  for (std::size_t band = 0; band < heat.bands().size(); ++band) {
    if (band > 0 && heat.bands()[band].start == heat.bands()[band - 1].start) continue;
    std::string shades, server;
    for (std::size_t column = 0; column < heat.columns(); ++column) {
      shades += kShades[static_cast<std::size_t>(std::ceil(heat_level(heat.rate(column, band).value_or(0)) * 4))];
    }
    for (const Heatmap::Tenure& tenure : heat.tenures()) {
      if (tenure.first_band <= band && band < tenure.end_band) server = tenure.server ? name_of(tenure.server) : "";
    }
    rows.push_back({{fmt::format("{:.24}", to_string_binary(heat.bands()[band].start)), Ink::dim},
                    {'|' + shades + '|'},
                    {server}});
  }
  return paragraph(text("Requests to {} from 0 s to {}, by row key; fuller is busier",
                        "表 {} 从 0 s 到 {} 的请求，按行键排列；越实越繁忙", all.tables()[*index],
                        format_duration(run.now())),
                   Ink::dim, 2, style) +
         table_of(rows, style.palette);
}

}  // namespace regionlab::cli
