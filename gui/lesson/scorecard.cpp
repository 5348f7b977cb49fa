// How a design was marked, and how a fix has held up.
#include <fmt/format.h>

#include "gui/lesson/step_page.h"
#include "lab/grading/grader.h"
#include "lab/lesson/wording.h"

namespace regionlab::gui {
namespace {

constexpr Font kFigures{Face::mono, 12};

void draw_criterion(Column& column, const grading::Criterion& criterion) {
  Ui& ui = column.ui();
  const Palette& colors = ui.colors();
  const Tone tone = criterion.met ? Tone::good : Tone::danger;
  const Text worth =
      criterion.points
          ? Text::verbatim(fmt::format("{:g}/{:g}", criterion.met ? *criterion.points : 0, *criterion.points))
          : Text{"required", "必须满足"};
  lesson::Rich title = lesson::Rich::of(criterion.title + Text::verbatim("  "));
  title.en.push_back({.text = worth.en, .bold = true});
  title.zh.push_back({.text = worth.zh, .bold = true});
  column.space(6);
  const Point mark = column.indent(22, [&](Column& words) {
    words.rich(title, kAside, colors.text, false);
    if (criterion.met) return;
    words.text(criterion.measured, kFigures, colors.danger);
    if (criterion.title.en != criterion.claim)
      words.text(text("It takes {}", "要求 {}", criterion.claim), kFigures, colors.muted);
    words.rich(lesson::Rich::of(criterion.explanation), kSmall, colors.muted);
  });
  draw_icon(ui, icon_of(tone), {mark.x - 3, mark.y}, 13, colors.of(tone));
}

}  // namespace

void draw_remark(Column& column, Tone tone, Words words, std::span<const Text> details) {
  const Palette& colors = column.ui().colors();
  const Column::Placed placed = column.card({colors.of(tone).faded(0.12F), {}, 22}, [&](Column& inner) {
    inner.text(words, kAside, colors.text);
    for (const Text& detail : details) inner.text(detail, kFigures, colors.muted);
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
    if (criterion.points || !criterion.met) draw_criterion(column, criterion);
  }
}

void draw_trial(Column& column, const lesson::Page& page) {
  const bool holds = page.goals.front().met;
  std::vector<Text> details;
  for (const Outcome& outcome : page.trial) {
    if (outcome.failed()) details.push_back(text("{}; it takes {}", "{}；要求 {}", outcome.detail, outcome.name));
  }
  column.space(14);
  draw_remark(column, holds ? Tone::good : Tone::danger,
              page.was_solved && holds
                  ? Phrase{"The model fix holds; see the shell for what it did.", "参考修复有效，具体操作见 shell。"}
              : holds ? lesson::kFixWorked
                      : lesson::kFixFailed,
              details);
}

}  // namespace regionlab::gui
