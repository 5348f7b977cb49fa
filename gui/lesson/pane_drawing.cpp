// The pane's header, body and footer, and its keys.
#include <fmt/format.h>

#include "base/strings.h"
#include "gui/lesson/pane_contents.h"
#include "gui/lesson/step_page.h"
#include "lab/lesson/shelf.h"
#include "lab/lesson/wording.h"

namespace regionlab::gui {
namespace {

using lesson::Phase;

constexpr float kPadding = 16;
constexpr float kScrollbarRoom = 12;
constexpr float kButtonHeight = 36;

constexpr Chord kGoOn{Key::enter, Held::ctrl};

void draw_segments(const Ui& ui, const Rect& bar, std::size_t count, std::size_t done, bool has_current) {
  const Palette& colors = ui.colors();
  if (count > 24) return ui.meter(bar, share_of(done, count), colors.accent);
  for (std::size_t index = 0; index < count; ++index) {
    const Color color = index < done                   ? colors.accent
                        : index == done && has_current ? colors.accent.faded(0.45F)
                                                       : colors.line;
    ui.fill(bar.column(index, count, 3), color, 2);
  }
}

}  // namespace

Text lesson_keys() {
  return text(
      "In a lesson, {} or PgDn goes on, B or PgUp goes back, H gives a hint, and 1 to 9 choose or run a command.",
      "在课程中：{} 或 PgDn 继续，B 或 PgUp 返回，H 提示，1 到 9 选择选项或运行命令。", label_of(kGoOn));
}

void LessonPane::Contents::draw(Ui& ui, Workspace& workspace, Rect area) {
  if (!is_open()) return;
  ui.panel(area);
  Rect corner = area.inset(8);
  const bool closes = ui.button("lesson-close", corner.cut_top(28).cut_right(28),
                                {.icon = Icon::cross, .hint = Phrase{"Leave the lesson", "退出课程"}, .quiet = true});
  area = area.inset(kPadding, 12);
  draw_header(ui, area);
  const Rect footer = area.cut_bottom(kButtonHeight, 10);
  area.width += kScrollbarRoom;
  draw_body(ui, workspace, area);
  draw_footer(ui, workspace, footer);
  if (closes) close(workspace);
}

void LessonPane::Contents::draw_header(Ui& ui, Rect& area) const {
  const Palette& colors = ui.colors();
  Rect row = area.cut_top(20, 8);
  row.cut_right(26);
  const Text caption = !session_  ? Text{"Interview", "面试"}
                       : sitting_ ? caption_of(*sitting_)
                                  : caption_of(session_->lesson());
  ui.write_next(row, to_upper(caption.in(ui.language())), {Face::bold, 11.5F}, colors.accent);
  if (!session_) return;
  const lesson::Lesson& lesson = session_->lesson();
  if (!sitting_) {
    ui.write(row, lesson.title, kSmall, colors.muted);
    ui.explain(row, lesson.title, lesson.summary);
  }
  const std::optional<lesson::Page>& page = session_->page();
  const Rect bar = area.cut_top(4, 12);
  draw_segments(ui, bar, lesson.steps.size(), page ? page->step + (page->phase == Phase::done ? 1 : 0) : 0,
                !page || page->phase != Phase::done);
  if (page)
    ui.explain(bar.inset(0, -6), text("Step {} of {}", "第 {} 步，共 {} 步", page->step + 1, lesson.steps.size()),
               lesson_keys());
}

void LessonPane::Contents::draw_body(Ui& ui, Workspace& workspace, const Rect& area) {
  Rect page = ui.begin_scrolling("lesson-page", area);
  page.width = area.width - kScrollbarRoom;  // with a scrollbar or without, so that lines never break anew
  Column::Shared shared;
  Column column(ui, shared, page);
  std::shared_ptr<const lesson::Lesson> studied;
  if (!session_) {
    if (sitting_->questions.empty()) draw_interview_form(column, sitting_->plan, progress_);
    if (!sitting_->questions.empty()) studied = draw_interview_summary(column, *sitting_);
  } else if (session_->failure()) {
    draw_remark(column, Tone::danger, *session_->failure());
  } else if (!session_->page()) {
    column.text(session_->lesson().title, kTitle, ui.colors().text);
    column.text(Phrase{"Setting up the cluster…", "正在准备集群……"}, kReading, ui.colors().muted);
  } else if (session_->player().is_finished() && !sitting_) {
    draw_ending(column);
  } else {
    draw_step(column, workspace);
  }
  const bool is_at_start = !session_ || !session_->page() || session_->page()->step == 0;
  if (progress_.trouble() && (is_at_start || session_->player().is_finished())) {
    column.space(14);
    draw_remark(column, Tone::warning, *progress_.trouble());
  }
  // How far a page can scroll is known only a frame after it has grown.
  if (frames_to_scroll_ > 0) {
    --frames_to_scroll_;
    ui.scroll_to(scroll_to_);
    ui.keep_drawing();
  }
  ui.end_scrolling(column.y() + 8);
  if (shared.clicked_command) session_->type(workspace, *shared.clicked_command);
  take_keys(ui, workspace, shared.commands);
  if (!studied) return;
  attempt(workspace, [&] { open({studied}); });
  if (session_) sitting_.reset();
}

void LessonPane::Contents::draw_step(Column& column, Workspace& workspace) {
  const lesson::Page& page = *session_->page();
  const float top = column.y();
  if (session_->has_strayed(workspace)) {
    draw_remark(column, Tone::warning,
                Phrase{"Another run is on show, which the lesson does not follow.",
                       "当前显示的是另一次运行，课程不会跟随它。"});
    column.space(6);
    if (column.ui().button("lesson-return", column.take(30),
                           {.label = Phrase{"Back to the lesson's run", "回到课程的运行"}})) {
      session_->return_to_run(workspace);
    }
    column.space(12);
  }
  StepPage body{session_->lesson(), page, session_->player(), drafts_, seconds_thinking_};
  body.draw(column);
  if (page.step == 0 && !session_->lesson().translation_faults.empty()) {
    column.space(14);
    draw_remark(column, Tone::warning, session_->lesson().translation_faults.front());
  }
  if (page.step == 0 && page.phase == Phase::done && session_->lesson().kind == lesson::Kind::lesson) {
    column.space(18);
    column.text(lesson_keys(), kSmall, column.ui().colors().faint);
  }
  if (page.phase == Phase::thinking && seconds_thinking_ < kSecondsToAnswer) column.ui().keep_drawing();

  const Sight sight{page.step, page.phase, page.hints, page.grade.get()};
  if (const std::optional<Sight> before = std::exchange(sight_, sight); before != sight) {
    const bool is_new =
        !before || before->step != page.step || before->phase == Phase::thinking || page.phase == Phase::predicting;
    const float newest = before && page.hints > before->hints         ? body.top_of_hint
                         : page.phase == Phase::acting && !page.grade ? body.top_of_goals
                                                                      : body.top_of_outcome;
    scroll_to_ = is_new ? 0 : newest - top;
    frames_to_scroll_ = 2;
  }
  if (session_->is_holding_back()) return;
  if (body.wants_run) session_->player().edit(drafts_);
  if (body.wants_solution) attempt(workspace, [&] { session_->player_after(workspace).solve(); });
}

void LessonPane::Contents::draw_ending(Column& column) {
  Ui& ui = column.ui();
  const Palette& colors = ui.colors();
  const lesson::Lesson& lesson = session_->lesson();
  column.space(28);
  const Point center = column.take(72).center();
  ui.disc(center, 36, colors.good.faded(0.14F));
  ui.disc(center, 26, colors.good);
  draw_icon(ui, Icon::check, center, 26, colors.panel);
  column.space(14);
  ui.write(column.take(28), Phrase{"Finished", "已完成"}, {Face::bold, 20}, colors.text, Align::center);
  ui.write(column.take(24), tell_score(lesson, session_->player().score()), kReading, colors.muted, Align::center);
  const auto next = lesson_after(lesson);
  if (!next) return;
  column.space(28);
  column.caption(Phrase{"Next", "下一个"}, colors.muted);
  column.text(next->title, kReadingStrong, colors.text);
  column.text(next->summary, kAside, colors.muted);
}

void LessonPane::Contents::draw_footer(Ui& ui, Workspace& workspace, Rect row) {
  if (session_ && session_->page() && !session_->failure()) {
    lesson::Player& player = session_->player();
    const lesson::Page& page = *session_->page();
    const Button back{.icon = Icon::previous,
                      .hint = Phrase{"Back, with the run as it was (B)", "返回，运行也随之恢复（B）"},
                      .enabled = !session_->is_working() && (player.can_go_back() || player.is_finished())};
    if (ui.button("lesson-back", row.cut_left(kButtonHeight + 4, 6), back)) player.back();
    const std::size_t hints = page.phase == Phase::done ? 0 : session_->lesson().steps[page.step].hints.size();
    const Button hint{.label = Phrase{"Hint", "提示"},
                      .hint = Phrase{"Key: H", "快捷键：H"},
                      .enabled = page.hints < hints && !session_->is_holding_back()};
    if (hints > 0 && ui.button("lesson-hint", row.cut_left(ui.width_of(hint) + 6, 6), hint)) player.ask_for_hint();
  }
  const Offer offer = main_offer(workspace);
  const bool is_enabled = offer.act != nullptr;
  const bool is_clicked = ui.button(
      "lesson-next", row, {.label = offer.label, .enabled = is_enabled, .primary = is_enabled && offer.is_primary});
  // A lecturer's clicker sends Page Down and Page Up.
  const bool is_keyed =
      ((!ui.has_keyboard() || ui.is_typing_in("console")) && is_pressed(kGoOn)) || ui.take(Key::page_down);
  if (is_enabled && (is_clicked || is_keyed)) attempt(workspace, offer.act);
}

// A digit chooses, ticks a point, or runs the command of that number.
void LessonPane::Contents::take_keys(Ui& ui, Workspace& workspace, std::span<const std::string> commands) {
  if (ui.has_keyboard() || !session_ || !session_->page() || session_->failure()) return;
  lesson::Player& player = session_->player();
  if (ui.take(Key{'B'}) || ui.take(Key::page_up)) player.back();
  if (session_->is_holding_back()) return;
  if (ui.take(Key{'H'})) player.ask_for_hint();
  for (std::size_t index = 0; index < 9; ++index) {
    if (!ui.take(digit_for(index))) continue;
    player.choose(index);
    player.toggle_point(index);
    if (player.page().phase != Phase::predicting && player.page().points.empty() && index < commands.size())
      session_->type(workspace, commands[index]);
  }
}

}  // namespace regionlab::gui
