#include "gui/frame/history_page.h"

#include <fmt/format.h>

#include "base/strings.h"
#include "gui/frame/parts.h"
#include "gui/model/panels/event_list.h"
#include "gui/model/panels/search.h"
#include "gui/toolkit/controls.h"

namespace regionlab::gui {
namespace {

constexpr float kHistoryRowHeight = 21;
constexpr std::size_t kMostCauses = 12;

void draw_fact(const Ui& ui, Rect& area, Words label, Words value) {
  Rect row = area.cut_top(22);
  ui.write_next(row, label, kProse, ui.colors().muted);
  ui.write(row, value, kProse, ui.colors().text, Align::right);
}

void draw_point(const Ui& ui, Rect& area, Tone tone, const Text& words) {
  Rect right = area;
  draw_icon(ui, icon_of(tone), right.cut_left(13, 8).cut_top(kProse.line_height()).center(), 12, ui.colors().of(tone));
  area.cut_top(ui.paragraph(right, words, kProse, ui.colors().text), 5);
}

}  // namespace

HistoryPage::HistoryPage(std::string path, Text why)
    : path_(std::move(path)), why_(std::move(why)), history_(read_history(path_)) {
  choose_lines();
}

void HistoryPage::choose_lines() {
  lines_.clear();
  const auto add = [&](std::optional<Duration> time, const Text& words, Tone tone, const History::Event* event) {
    if (words_.empty() || has_each_word(words.en + words.zh + (event != nullptr ? event->kind : ""), words_))
      lines_.push_back({time, words, tone, event});
  };
  if (tab_ == Tab::events) {
    for (const History::Event& event : history_.events) add(event.time, event.words, Tone::plain, &event);
  } else if (tab_ == Tab::shell) {
    for (const History::ShellLine& line : history_.shell_lines) {
      const Tone tone = line.kind == "input" ? Tone::plain : line.kind == "error" ? Tone::danger : Tone::muted;
      const std::vector<std::string_view> english = split(line.words.en, '\n');
      const std::vector<std::string_view> chinese = split(line.words.zh, '\n');
      for (std::size_t index = 0; index < std::max(english.size(), chinese.size()); ++index) {
        const auto part = [&](const auto& parts) { return std::string(index < parts.size() ? parts[index] : ""); };
        add(line.time, {part(english), part(chinese)}, tone, nullptr);
      }
    }
  } else {
    for (const std::string_view line : split(history_.scenario_text, '\n'))
      add({}, Text::verbatim(line), Tone::plain, nullptr);
  }
  reveal_ = 0;
}

void HistoryPage::draw(Ui& ui, Desk& desk, Rect area) {
  draw_banner(ui, desk, area);
  const Rect summary = area.cut_right(std::clamp(area.width * 0.3F, 320.0F, 440.0F), kGap);
  if (!history_.frames.empty()) draw_chart(ui, area.cut_top(150, kGap));
  draw_lines(ui, area);
  draw_summary(ui, summary);
}

void HistoryPage::draw_banner(Ui& ui, Desk& desk, Rect& area) const {
  const Palette& colors = ui.colors();
  const Rect banner = area.cut_top(80, kGap);
  ui.fill(banner, colors.panel.mixed(colors.warning, 0.12F), kPanelRadius);
  Rect inside = banner.inset(16, 9);
  draw_icon(ui, Icon::lock, inside.cut_left(20, 14).center(), 18, colors.warning);
  const Button afresh{.label = Phrase{"Run it afresh", "重新运行"}, .primary = true, .lead = Icon::play};
  if (ui.button("afresh", inside.cut_right(ui.width_of(afresh), 16).with_height(34), afresh))
    desk.departure = Choice{.source = path_, .afresh = true};
  ui.write(inside.cut_top(24), text("{}: its stored history, read-only", "{}：录制时保存的历史（只读）", path_),
           kStrong, colors.text);
  ui.write_clamped(inside,
                   text("regionlab {} recorded this, and this release does not repeat it. {}",
                        "它由 regionlab {} 录制，当前版本无法原样重现。{}", history_.program_version, why_),
                   kProse, colors.muted);
}

void HistoryPage::draw_chart(Ui& ui, Rect area) {
  const Palette& colors = ui.colors();
  ui.panel(area);
  area = area.inset(16, 10);
  const auto rate_of = [](const History::Frame& frame) {
    return static_cast<double>(frame.operations) / std::max((frame.end - frame.start).seconds(), 1e-9);
  };
  const double peak = rate_of(std::ranges::max(history_.frames, {}, rate_of));
  Rect title = area.cut_top(22, 4);
  ui.write_last(title, text("peak {}/s", "峰值 {}/s", format_count(std::llround(peak))), kSmall, colors.muted);
  ui.write(title, Phrase{"Operations per second", "每秒操作数"}, kStrong, colors.text);
  const Rect axis = area.cut_bottom(16);
  ui.write(axis, "0", kSmall, colors.faint);
  ui.write(axis, format_duration(history_.end), kSmall, colors.faint, Align::right);

  const auto across = [&](Duration time) { return share_of(time.nanos, history_.end.nanos); };
  std::vector<Point> points;
  const History::Frame* pointed = nullptr;
  for (const History::Frame& frame : history_.frames) {
    points.push_back(area.at(across(frame.end), 1 - share_of(rate_of(frame), peak)));
    if (pointed == nullptr && points.back().x >= ui.mouse().x) pointed = &frame;
  }
  ui.fill_under(points, area.bottom(), colors.request.faded(0.16F));
  ui.line(points, colors.request, 1.5F);
  if (selected_ != nullptr)
    ui.line({area.at(across(selected_->time), 0), area.at(across(selected_->time), 1)}, colors.text);

  const Touch touch = ui.touch("history-chart", area);
  if (pointed == nullptr) return;
  ui.tooltip(touch, format_clock(pointed->end),
             text("{} operations, {} failed · p50 {} · p99 {}", "{} 次操作，{} 次失败 · p50 {} · p99 {}",
                  pointed->operations, pointed->failed, format_duration(pointed->p50), format_duration(pointed->p99)));
  const auto is_earlier = [&](const Line& line) { return line.time < pointed->end; };
  if (touch.held) reveal_ = std::ranges::count_if(lines_, is_earlier);
}

void HistoryPage::draw_lines(Ui& ui, Rect area) {
  const Palette& colors = ui.colors();
  ui.panel(area);
  area = area.inset(10);
  Rect row = area.cut_top(30, kGap);
  const Words tabs[] = {Phrase{"Events", "事件"}, Phrase{"Shell", "Shell"}, Phrase{"Scenario", "场景"}};
  const auto tab = segments(ui, "history-tab", row.cut_left(width_of_segments(ui, tabs), kGap), tabs,
                            static_cast<std::size_t>(tab_));
  if (tab) tab_ = static_cast<Tab>(*tab);
  const std::string before = words_;
  search_field(ui, kFilterField, row, words_, {Phrase{"Filter", "筛选"}, kProse});
  if (tab || words_ != before) choose_lines();

  const VisibleRows visible =
      ui.begin_list("history", area, lines_.size(), kHistoryRowHeight, std::exchange(reveal_, {}));
  for (std::size_t index = visible.first; index < visible.end; ++index) {
    const Line& line = lines_[index];
    const Touch touch = ui.touch(fmt::format("stored/{}", index), visible.row(index));
    if (touch.clicked) selected_ = line.event;
    draw_line_background(ui, visible.row(index), line.event != nullptr && line.event == selected_, touch.hovered);
    Rect place = visible.row(index).inset(6, 0);
    if (line.time) ui.write(place.cut_left(56, 12), format_clock(*line.time), kSmallCode, colors.muted, Align::right);
    const Font font = line.event != nullptr ? kProse : kSmallCode;
    ui.write(place, line.words, font, colors.of(line.tone));
    if (touch.rested && ui.width_of(line.words, font) > place.width) ui.tooltip(touch, {}, line.words);
  }
  ui.end_list();
}

void HistoryPage::draw_selected(const Ui& ui, Rect& area) const {
  ui.write(area.cut_top(26), selected_->kind, kTitle, ui.colors().text);
  for (const auto& [name, value] : selected_->fields) draw_fact(ui, area, name, value);
  draw_section_title(ui, area, Phrase{"Why?", "为什么？"});
  const History::Event* event = selected_;
  for (std::size_t told = 0; event != nullptr && told < kMostCauses; ++told) {
    draw_point(ui, area, Tone::muted, format_clock(event->time) + Text::verbatim("  ") + event->words);
    const auto cause = std::ranges::lower_bound(history_.events, event->cause, {}, &History::Event::id);
    event = cause != history_.events.end() && cause->id == event->cause ? &*cause : nullptr;
  }
  draw_rule(ui, area);
}

void HistoryPage::draw_summary(Ui& ui, const Rect& area) {
  ui.panel(area);
  Rect content{area.x + 16, ui.begin_scrolling("summary", area.inset(2, 8)).y + 4, area.width - 32, kEndless};
  if (selected_ != nullptr) draw_selected(ui, content);
  ui.write(content.cut_top(26), history_.origin, kTitle, ui.colors().text);
  if (history_.passed)
    draw_point(ui, content, *history_.passed ? Tone::good : Tone::danger,
               *history_.passed ? Text{"Passed", "通过"} : Text{"Failed", "未通过"});
  draw_fact(ui, content, Phrase{"Variant", "变体"}, history_.variant.empty() ? "base" : history_.variant);
  draw_fact(ui, content, Phrase{"Seed", "种子"}, std::to_string(history_.seed));
  draw_fact(ui, content, Phrase{"Length", "时长"}, format_duration(history_.end));
  draw_fact(ui, content, Phrase{"Digest", "摘要"}, history_.digest);
  for (const auto& [name, time] : history_.marks) draw_fact(ui, content, name, format_duration(time));

  if (!history_.outcomes.empty()) draw_section_title(ui, content, Phrase{"Checks and expectations", "检查与期望"});
  for (const History::Outcome& outcome : history_.outcomes) {
    if (outcome.status == "untested") continue;
    const Tone tone = outcome.status == "passed"   ? Tone::good
                      : outcome.status == "failed" ? Tone::danger
                                                   : Tone::warning;
    draw_point(ui, content, tone, text("{}: {}", "{}：{}", outcome.name, outcome.detail));
  }
  if (!history_.findings.empty()) draw_section_title(ui, content, Phrase{"Findings", "诊断发现"});
  for (const History::Finding& finding : history_.findings)
    draw_point(ui, content, Tone::warning,
               text("{}: {} {}", "{}：{}{}", finding.title, finding.evidence, finding.cure));
  if (!history_.metrics.empty()) draw_section_title(ui, content, Phrase{"Metrics", "指标"});
  for (const auto& [name, value] : history_.metrics)
    draw_fact(ui, content, name,
              std::abs(value) < 1000 ? fmt::format("{:.4g}", value) : format_count(std::llround(value)));
  ui.end_scrolling(content.y);
}

}  // namespace regionlab::gui
