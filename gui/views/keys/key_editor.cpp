#include "gui/views/keys/key_editor.h"

#include <fmt/format.h>

#include "gui/model/data/cell_words.h"
#include "gui/toolkit/controls.h"
#include "gui/views/charts/chart_parts.h"

namespace regionlab::gui {
namespace {

constexpr float kLine = 18;

void draw_caption(const Ui& ui, Rect& row, Phrase caption) { ui.write_next(row, caption, kCaption, ui.colors().muted); }

void draw_error(Ui& ui, Rect& area, const Text& error) {
  Rect text = area;
  draw_icon(ui, Icon::alert, text.cut_left(16, 6).origin() + Point{8, kLine / 2}, 13, ui.colors().danger);
  ui.name("key-error", area.cut_top(ui.paragraph(text, error, kSmall, ui.colors().danger), 6));
}

Tone tone_of(const KeyTrial::Spread& spread) {
  const double even = 1 / static_cast<double>(spread.shares.size());
  return spread.busiest() > 0.8 ? Tone::danger : spread.busiest() > 2 * even + 0.02 ? Tone::warning : Tone::good;
}

// A bar for each region, or for each few.
void draw_shares(const Ui& ui, const Rect& area, const KeyTrial::Spread& spread) {
  std::vector<double> bars(std::min(spread.shares.size(), 48UZ));
  for (std::size_t region = 0; region < spread.shares.size(); ++region)
    bars[region * bars.size() / spread.shares.size()] += spread.shares[region];
  const Color ink = ui.colors().of(tone_of(spread));
  const double full = std::max(std::ranges::max(bars), std::min(2.5 / static_cast<double>(bars.size()), 1.0));
  for (std::size_t bar = 0; bar < bars.size(); ++bar) {
    Rect column = area.column(bar, bars.size(), bars.size() > 20 ? 1 : 3);
    ui.fill(column, ui.colors().card, 2);
    ui.fill(column.cut_bottom(column.height * share_of(bars[bar], full)), ink, 2);
  }
}

}  // namespace

bool KeyEditor::follow(Ui& ui, const Workspace& workspace, const TableName& table) {
  // A new branch keeps the draft, and another scenario does not.
  const bool is_other_history = std::exchange(history_, workspace.history()) != workspace.history();
  const bool is_other_scenario = std::exchange(scenario_, &workspace.run().scenario()) != &workspace.run().scenario();
  if ((is_other_history && is_other_scenario) || table != table_) {
    table_ = table;
    keys_ = keys_in_use(workspace, table);
    if (!keys_.empty()) choose(0);
  }
  if (keys_.empty()) return false;
  if (trying_ && trying_->is_done()) {
    trial_ = trying_->take();
    presplits_ = trial_->pattern != key().pattern();
    trying_.reset();
  }
  if (!trying_ && (!trial_ || trial_->pattern != draft_))
    trying_.emplace([key = key(), draft = draft_](JobState&) { return try_key(key, draft); });
  if (trying_) ui.keep_working();
  return true;
}

void KeyEditor::choose(std::size_t index) {
  chosen_ = index;
  rewrites_ = rewrites_of(key());
  draft_ = key().pattern();
  trying_.reset();
  trial_.reset();
  wants_run_ = false;
}

bool KeyEditor::can_run() const {
  return trial_ && trial_->error.empty() && (draft_ != key().pattern() || (presplits_ && trial_->presplit));
}

void KeyEditor::run_when_ready(Ui& ui, Workspace& workspace) {
  if (!trial_ || trial_->pattern != draft_ || !std::exchange(wants_run_, false) || !can_run()) return;
  workspace.wish_beside = choice_with(workspace.run(), key(), *trial_, presplits_);
  draft_ = key().pattern();  // this side goes on showing its own
  if (ui.is_typing_in("key-pattern")) ui.stop_typing();
}

void KeyEditor::draw_field(Ui& ui, const Rect& area) {
  const TextField field{.hint = "{user}_{now}", .font = kKeyFont};
  if (boxed_field(ui, "key-pattern", area, draft_, field)) wants_run_ = true;
  if (trial_ && !trial_->error.empty()) ui.outline(area, ui.colors().danger, kControlRadius);
  if (!ui.is_typing_in("key-pattern")) {
    ui.explain(area, draft_,
               Phrase{"Text, with fields and functions in braces: seq, now, hex(crc32(x), 2), md5(x), reverse(x), "
                      "invert(now), pad(x, 8), date(now, 'yyyyMMdd'). Enter runs it.",
                      "普通文本，花括号内写字段和函数：seq、now、hex(crc32(x), 2)、md5(x)、reverse(x)、invert(now)、"
                      "pad(x, 8)、date(now, 'yyyyMMdd')。按回车运行。"});
  }
}

void KeyEditor::draw_panel(Ui& ui, Workspace& workspace, Rect area) {
  ui.name("key-editor", area);
  area = begin_panel(ui, area);
  Rect header = area.cut_top(kHeaderHeight, 4);
  ui.write_next(header, Phrase{"Row key", "行键"}, kStrong, ui.colors().text);
  const auto workloads = [&] {
    std::vector<MenuItem> items;
    items.reserve(keys_.size());
    for (const KeyInUse& one : keys_)
      items.push_back({Text::verbatim(one.workload_name()), {}, one.pattern(), true, &one == &key()});
    return items;
  };
  if (keys_.size() == 1) {
    ui.write(header, key().workload_name(), kSmall, ui.colors().muted);
  } else if (const auto index = picker(ui, "key-workload", header, {key().workload_name()}, header.width, workloads)) {
    choose(*index);
  }
  // A long pattern is shown whole, until it is typed in.
  const std::size_t lines = std::min(ui.wrap(draft_, kKeyFont, area.width - 18).size(), 3UZ);
  const Rect field = area.cut_top(13 + kKeyFont.line_height() * real(lines), 6);
  draw_field(ui, field);
  if (lines > 1 && !ui.is_typing_in("key-pattern")) {
    ui.fill(field.inset(3), ui.colors().well);
    ui.push_clip(field.inset(5));
    ui.paragraph(field.inset(9, 6), draft_, kKeyFont, ui.colors().text);
    ui.pop_clip();
  }

  const Button run{.label = Phrase{"Run it side by side", "并排运行对比"},
                   .hint = can_run() ? Words() : Phrase{"Change the key first.", "请先修改行键。"},
                   .enabled = can_run(),
                   .primary = can_run(),
                   .lead = Icon::side_by_side};
  const Rect foot = area.cut_bottom(30, 6);
  area.width += 10;  // for the scroll bar
  Rect rest = ui.begin_scrolling("key-trial", area);
  rest = {rest.x, rest.y, area.width - 10, 2000};
  draw_rewrites(ui, rest);
  if (trial_ && !trial_->error.empty()) {
    draw_error(ui, rest, trial_->error);
  } else if (trial_) {
    draw_spread(ui, rest);
    draw_reads(ui, rest);
  }
  ui.end_scrolling(rest.y);
  if (ui.button("key-run", foot, run)) wants_run_ = true;
  run_when_ready(ui, workspace);
}

void KeyEditor::draw_rewrites(Ui& ui, Rect& area) {
  if (rewrites_.empty()) return;
  const Rect row = area.cut_top(26, 10);
  for (std::size_t index = 0; index < rewrites_.size(); ++index) {
    const Rewrite& rewrite = rewrites_[index];
    const Rect place = row.column(index, rewrites_.size(), 4);
    const bool is_on = draft_ == rewrite.pattern;
    const Touch touch = ui.touch(fmt::format("key-rewrite/{}", rewrite.name), place);
    ui.fill(place, is_on ? ui.colors().accent.faded(0.26F) : ui.colors().card, kControlRadius);
    if (touch.hovered) ui.fill(place, ui.colors().text.faded(0.08F), kControlRadius);
    ui.write(place, rewrite.label, kSmall, ui.colors().text, Align::center);
    ui.tooltip(touch, rewrite.pattern, rewrite.meaning);
    if (touch.clicked) draft_ = is_on ? key().pattern() : rewrite.pattern;
  }
}

void KeyEditor::draw_spread(Ui& ui, Rect& area) {
  const Palette& colors = ui.colors();
  const KeyTrial::Spread& spread = presplits_ && trial_->presplit ? *trial_->presplit : trial_->spread;
  const float top = area.y;
  Rect row = area.cut_top(kLine);
  draw_caption(ui, row, {"Sample keys", "行键示例"});
  ui.write(row, Phrase{"region", "Region"}, kTiny, colors.muted, Align::right);
  for (const Bytes& key : trial_->keys) {
    row = area.cut_top(kLine - 1);
    ui.write_last(row, fmt::format("→ {}", spread.region_of(key) + 1), kSmall, colors.muted);
    ui.write(row, legible(key), kKeyFont, colors.text);
  }
  ui.name("key-samples", {area.x, top, area.width, area.y - top});

  area.cut_top(10);
  row = area.cut_top(kLine, 3);
  const std::size_t regions = spread.shares.size();
  ui.write_next(row,
                text(regions == 1 ? "It starts with {} region" : "Writes over {} regions", "建表时的 {} 个 Region",
                     format_count(count_of(regions))),
                kCaption, colors.muted);
  ui.write(row, text("busiest {}", "最高 {}", format_percent(spread.busiest())), kCaption, colors.of(tone_of(spread)),
           Align::right);
  const Rect bars = area.cut_top(34, 4);
  draw_shares(ui, bars, spread);
  ui.name("key-spread", bars);
  ui.explain(bars, Phrase{"One second of writes", "一秒内的写入"},
             Phrase{"Worked out from the pattern alone, over the regions that the table starts with.",
                    "仅根据行键模式推算，按建表时的 Region 划分。"});
  if (trial_->presplit) {
    row = area.cut_top(24);
    checkbox(ui, "key-presplit", row,
             text("Pre-split to fit: {} regions", "按此行键预分区（{} 个）", trial_->presplit->shares.size()),
             presplits_);
    ui.explain(row, Phrase{"The regions must fit the key", "Region 的划分要与行键匹配"},
               Phrase{"Spread keys help only if the borders of the regions lie among them.",
                      "行键再分散，也得有 Region 的边界落在它们之间才有用。"});
  }
  area.cut_top(6);
}

void KeyEditor::draw_reads(Ui& ui, Rect& area) const {
  const float top = area.y;
  Rect row = area.cut_top(kLine);
  draw_caption(ui, row, {"What reads take", "读取的代价"});
  for (const KeyTrial::Read& read : trial_->reads) {
    const Color color = ui.colors().of(read.cost.tone);
    const float begins = area.y;
    row = area.cut_top(kLine + 1);
    draw_icon(ui, icon_of(read.cost.tone), row.cut_left(12, 6).center(), 11, color);
    ui.write_last(row, read.cost.text, kSmall, color);
    ui.write(row, read.question, kSmall, ui.colors().text);
    if (!read.cost_before.empty()) {
      ui.write(area.cut_top(kLine - 3), text("was {}", "原为{}", read.cost_before), kTiny, ui.colors().muted,
               Align::right);
    }
    if (trial_->reads.size() == 1 || read.cost.tone != Tone::good) {
      const Rect under{area.x + 18, area.y, area.width - 18, 0};
      area.cut_top(ui.paragraph(under, read.explanation, kTiny, ui.colors().muted), 4);
    }
    ui.explain({area.x, begins, area.width, area.y - begins}, read.question, read.explanation);
  }
  ui.name("key-reads", {area.x, top, area.width, area.y - top});
}

void KeyEditor::draw_line(Ui& ui, Workspace& workspace, Rect& area) {
  Rect row = area.cut_top(kHeaderHeight, 6);
  ui.name("key-editor", row);
  ui.write_next(row, Phrase{"Row key", "行键"}, kCaption, ui.colors().muted);
  const bool is_edited = draft_ != key().pattern();
  const Button run{.label = Phrase{"Run", "运行"}, .enabled = can_run(), .primary = true};
  if (is_edited && last_button(ui, "key-run", row, run)) wants_run_ = true;

  const Phrase label{"Rewrite", "改写"};
  Rect place = rewrites_.empty() ? Rect{} : row.cut_right(ui.width_of(Button{.label = label, .icon = Icon::expand}), 6);
  draw_field(ui, row);
  const auto rewrites = [&] {
    std::vector<MenuItem> items;
    items.reserve(rewrites_.size());
    for (const Rewrite& one : rewrites_) items.push_back({Text::of(one.label), Text::of(one.meaning), one.pattern});
    return items;
  };
  if (const auto index = rewrites_.empty() ? std::nullopt : picker(ui, "key-rewrite", place, {label}, 200, rewrites)) {
    draft_ = rewrites_[*index].pattern;
    wants_run_ = true;
  }
  if (trial_ && !trial_->error.empty()) draw_error(ui, area, trial_->error);
  run_when_ready(ui, workspace);
}

void KeyEditor::draw_reads_in_brief(Ui& ui, Rect row) const {
  if (!trial_) return;
  ui.name("key-reads", row);
  for (const KeyTrial::Read& read : trial_->reads) {
    if (ui.width_of(read.question, kSmall) + ui.width_of(read.cost.text, kSmall) + 22 > row.width) return;
    const Rect before = row;
    draw_icon(ui, icon_of(read.cost.tone), row.cut_left(12, 5).center(), 11, ui.colors().of(read.cost.tone));
    ui.write_next(row, read.question, kSmall, ui.colors().muted, 5);
    ui.write_next(row, read.cost.text, kSmall, ui.colors().of(read.cost.tone), 14);
    ui.explain({before.x, row.y, row.x - before.x, row.height}, read.question, read.explanation);
  }
}

}  // namespace regionlab::gui
