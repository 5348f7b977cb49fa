// How a design was marked, and how a fix has held up.
#include <fmt/format.h>

#include "gui/lesson/step_page.h"
#include "lab/grading/grader.h"
#include "lab/lesson/wording.h"

namespace regionlab::gui {
namespace {

constexpr float kWorthRoom = 50;

void draw_criterion(Column& column, bool is_met, const Text& title, Words worth, const Text& measured) {
  Ui& ui = column.ui();
  const Tone tone = is_met ? Tone::good : Tone::danger;
  column.space(5);
  Rect row = column.take(0);
  const float room = worth.phrase.en.empty() ? 0 : std::max(ui.width_of(worth, kCaption) + 8, kWorthRoom);
  const Point mark = column.indent(22, [&](Column& words) { words.text(title, kAside, ui.colors().text); }, room);
  draw_icon(ui, icon_of(tone), {mark.x - 3, mark.y}, 13, ui.colors().of(tone));
  row.height = column.y() - row.y;
  ui.write({row.x, mark.y - 9, row.width, 18}, worth, kCaption, ui.colors().of(tone), Align::right);
  ui.explain(row, {}, measured);
}

void draw_loss(Column& column, const grading::Criterion& criterion) {
  const Palette& colors = column.ui().colors();
  column.space(8);
  column.card({colors.card}, [&](Column& words) {
    words.text(criterion.title, {Face::bold, 13}, colors.danger);
    words.rich(lesson::Rich::of(criterion.explanation), kSmall, colors.text);
    words.space(4);
    words.text(criterion.shortfall, kSmall, colors.muted);
  });
}

}  // namespace

void draw_remark(Column& column, Tone tone, Words words, std::span<const Text> details) {
  const Palette& colors = column.ui().colors();
  const Column::Placed placed = column.card({colors.of(tone).faded(0.12F), {}, 22}, [&](Column& inner) {
    inner.text(words, kAside, colors.text);
    for (const Text& detail : details) inner.text(detail, kSmall, colors.muted);
  });
  draw_icon(column.ui(), icon_of(tone), placed.mark, 14, colors.of(tone));
}

void draw_grade(Column& column, const grading::Grade& grade, bool is_model) {
  Ui& ui = column.ui();
  const Palette& colors = ui.colors();
  const Color tone = grade.is_perfect() ? colors.good : grade.score > 0 ? colors.warning : colors.danger;
  column.space(14);
  column.caption(is_model ? Phrase{"The model answer", "参考答案"} : Phrase{"Your design", "你的设计"}, colors.muted);
  Rect row = column.take(32);
  ui.write_next(row, fmt::format("{:g}", grade.score), {Face::figures, 26}, tone, 5);
  row.y += 3;
  ui.write_next(row, fmt::format("/ {:g}", grade.out_of), kBody, colors.muted);
  if (!grade.refusal)
    ui.write(row, Phrase{"worst of five seeds", "五个种子中最差的一次"}, kSmall, colors.faint, Align::right);
  ui.meter(column.take(5), share_of(grade.score, grade.out_of), tone);
  column.space(4);
  if (grade.refusal) draw_remark(column, Tone::danger, *grade.refusal);
  for (const grading::Criterion& criterion : grade.criteria) {
    if (!criterion.points && criterion.met) continue;
    const double points = criterion.points.value_or(0);
    draw_criterion(column, criterion.met, criterion.title,
                   criterion.points ? Text::verbatim(fmt::format("{:g} / {:g}", criterion.met ? points : 0, points))
                                    : Text{"required", "必须满足"},
                   criterion.measured);
  }
  for (const grading::Criterion& criterion : grade.criteria) {
    if (!criterion.met) draw_loss(column, criterion);
  }
}

void draw_trial(Column& column, const lesson::Step& step, const lesson::Page& page) {
  const bool holds = page.goals.front().met;
  constexpr Phrase kModelWorked{"The model fix holds. The shell shows what it did.",
                                "参考修复有效，具体操作见 shell。"};
  column.space(14);
  draw_remark(column, holds ? Tone::good : Tone::danger,
              !holds            ? lesson::kFixFailed
              : page.was_solved ? kModelWorked
                                : lesson::kFixWorked);
  for (std::size_t index = 0; index < page.trial.size() && !holds; ++index) {
    const Outcome& outcome = page.trial[index];
    draw_criterion(column, !outcome.failed(), title_of_claim(step, page, index), {}, outcome.detail);
    if (!outcome.failed()) continue;
    column.indent(22, [&](Column& words) { words.text(outcome.detail, kSmall, column.ui().colors().muted); });
  }
}

}  // namespace regionlab::gui
