#include "gui/lesson/interview_pages.h"

#include <fmt/format.h>

#include <algorithm>

#include "gui/lesson/step_page.h"
#include "gui/toolkit/controls.h"
#include "lab/lesson/wording.h"

namespace regionlab::gui {
namespace {

constexpr std::int64_t kMinutes[] = {0, 10, 20, 45};

void draw_topic(Column& column, const lesson::Label& topic, lesson::InterviewPlan& plan,
                const lesson::Progress& progress) {
  Ui& ui = column.ui();
  const Palette& colors = ui.colors();
  const std::size_t count = pick_questions({.topic = std::string(topic.name), .review = plan.review}, progress).size();
  const bool is_chosen = plan.topic == topic.name;
  Rect row = column.take(30);
  const Touch touch = ui.touch(fmt::format("interview-topic/{}", topic.name), row);
  if (touch.clicked) plan.topic = topic.name;
  if (is_chosen || touch.hovered) ui.fill(row, is_chosen ? colors.accent.faded(0.16F) : colors.card, kControlRadius);
  row = row.inset(9, 0);
  const Point mark = row.cut_left(14, 9).center();
  ui.arc(mark, 6.5F, is_chosen ? colors.accent : colors.faint, 1.5F);
  if (is_chosen) ui.disc(mark, 3.5F, colors.accent);
  ui.write_last(row, std::to_string(count), kSmall, colors.muted);
  ui.write(row, topic.many, kBody, count > 0 ? colors.text : colors.faint);
}

}  // namespace

void draw_interview_form(Column& column, lesson::InterviewPlan& plan, const lesson::Progress& progress) {
  Ui& ui = column.ui();
  const Palette& colors = ui.colors();
  column.text(Phrase{"Practise for an interview", "面试练习"}, kTitle, colors.text);
  column.space(4);
  column.text(Phrase{"Answer aloud, compare with a model answer, then watch the run that proves it.",
                     "先口头作答，再对照参考回答，最后观看证明它的那次运行。"},
              kAside, colors.muted);
  column.space(14);
  column.caption(Phrase{"Topic", "主题"}, colors.muted);
  draw_topic(column, {.many = {"All topics", "全部主题"}}, plan, progress);
  for (const lesson::Label& topic : lesson::interview_topics()) draw_topic(column, topic, plan, progress);
  column.space(6);
  checkbox(ui, "interview-review", column.take(28).inset(8, 0), Phrase{"Only those that I missed", "只练答得不好的题"},
           plan.review);

  column.space(12);
  column.caption(Phrase{"Mock interview", "模拟面试"}, colors.muted);
  const Words labels[] = {Phrase{"No clock", "不计时"}, Phrase{"10 min", "10 分钟"}, Phrase{"20 min", "20 分钟"},
                          Phrase{"45 min", "45 分钟"}};
  const auto chosen = static_cast<std::size_t>(std::ranges::find(kMinutes, plan.minutes.value_or(0)) - kMinutes);
  if (const auto picked = segments(ui, "interview-minutes", column.take(30), labels, chosen)) {
    plan.minutes = *picked > 0 ? std::optional(kMinutes[*picked]) : std::nullopt;
  }
  column.space(6);
  if (plan.minutes) {
    column.text(Phrase{"Questions come in random order, without their walkthroughs.", "题目顺序随机，并跳过演示环节。"},
                kSmall, colors.muted);
    column.space(6);
  }
  if (pick_questions(plan, progress).empty()) draw_remark(column, Tone::muted, excuse_for_no_questions(plan));
}

std::shared_ptr<const lesson::Lesson> draw_interview_summary(Column& column, const lesson::Sitting& sitting) {
  const Palette& colors = column.ui().colors();
  column.text(
      sitting.minutes_left().value_or(1) > 0 ? Phrase{"That was all", "全部答完"} : Phrase{"Time is up", "时间到"},
      kTitle, colors.text);
  column.text(tell_score(*sitting.questions.front(), sitting.total()), kReading, colors.muted);
  column.space(12);
  std::shared_ptr<const lesson::Lesson> clicked;
  for (std::size_t index = 0; index < sitting.scores.size(); ++index) {
    const lesson::Lesson& question = *sitting.questions[index];
    const Tone tone = sitting.was_missed(index) ? Tone::danger : Tone::good;
    const Column::Placed placed =
        column.card({colors.card, {}, 24, fmt::format("interview-question/{}", index)}, [&](Column& words) {
          words.text(question.title, kAside, colors.text);
          words.text(tell_score(question, sitting.scores[index]), kSmall, colors.muted);
        });
    draw_icon(column.ui(), icon_of(tone), placed.mark, 13, colors.of(tone));
    if (placed.touch.clicked) clicked = sitting.questions[index];
    column.space(5);
  }
  column.space(6);
  column.text(Phrase{"Click a question to study it with its walkthrough. Missed ones come back for review.",
                     "点击题目可连同演示一起学习。答得不好的题会进入复习。"},
              kSmall, colors.muted);
  return clicked;
}

}  // namespace regionlab::gui
