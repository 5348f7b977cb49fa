#include "gui/lesson/step_page.h"

#include <fmt/format.h>

#include <algorithm>

#include "gui/toolkit/controls.h"
#include "lab/lesson/wording.h"

namespace regionlab::gui {
namespace {

using lesson::Phase;

constexpr Font kHeading{Face::bold, 18};
constexpr Font kField{Face::mono, 13};
constexpr float kBetweenParts = 16;
constexpr float kMarkRoom = 26;

void draw_tick(const Ui& ui, Point center, Icon icon, Color color) {
  ui.disc(center, 9, color);
  draw_icon(ui, icon, center, 11, ui.colors().panel);
}

}  // namespace

void StepPage::draw(Column& column) {
  const Palette& colors = column.ui().colors();
  if (const Phrase caption = caption_of(step().heading); !caption.en.empty()) {
    column.caption(caption, step().heading == lesson::Heading::wrong_answer ? colors.danger : colors.accent);
  }
  // A myth is its title, which the pane's header has little room for.
  if (lesson.kind == lesson::Kind::myth && page.step == 0) {
    column.card({colors.card},
                [&](Column& claim) { claim.text(text("“{}”", "“{}”", lesson.title), kTitle, colors.text); });
  } else {
    column.rich(filled(step().title, page.values), kHeading, colors.text, false);
  }
  column.space(8);
  if (page.phase == Phase::thinking) return draw_question(column);
  column.prose(filled(step().opening.prose, page.values), kReading, colors.text);
  if (!step().points.empty()) draw_points(column);
  if (step().prediction && page.phase != Phase::done) draw_prediction(column);
  if (!step().goals.empty() && page.phase != Phase::predicting) draw_goals(column);
  if (page.phase != Phase::done) draw_hints(column);

  top_of_outcome = column.y();
  if (page.grade) draw_grade(column, *page.grade, page.was_solved);
  if (!page.trial.empty()) draw_trial(column, step(), page);
  if (page.phase == Phase::done) draw_result(column);
  if (page.surprises.empty()) return;
  column.space(kBetweenParts);
  draw_remark(column, Tone::warning, lesson::kSurprise, page.surprises);
}

void StepPage::draw_question(Column& column) const {
  Ui& ui = column.ui();
  const Palette& colors = ui.colors();
  column.space(24);
  const Point center = column.take(96).center();
  const double left = std::max(kSecondsToAnswer - seconds_thinking, 0.0);
  ui.arc(center, 42, colors.line, 5);
  ui.arc(center, 42, colors.accent, 5, 0, share_of(left, kSecondsToAnswer));
  ui.write(Rect::around(center, 70, 30), fmt::format("{:.0f}", std::ceil(left)), {Face::figures, 26},
           left > 0 ? colors.text : colors.faint, Align::center);
  column.space(20);
  column.text(left > 0 ? Phrase{"Answer aloud, as you would in an interview. A good answer takes about 30 seconds.",
                                "像真正面试那样说出你的回答。好的回答大约需要 30 秒。"}
                       : Phrase{"That was 30 seconds. Finish your thought, then compare.",
                                "30 秒到了。把话说完，再对照参考回答。"},
              kReading, colors.muted);
}

void StepPage::draw_points(Column& column) {
  Ui& ui = column.ui();
  const Palette& colors = ui.colors();
  column.space(kBetweenParts);
  column.caption(Phrase{"Tick the points that you made", "勾选你答到的要点"}, colors.muted);
  for (std::size_t index = 0; index < step().points.size(); ++index) {
    const bool is_made = page.points[index];
    const Column::Placed placed = column.card(
        {is_made ? colors.good.faded(0.12F) : colors.card, {}, kMarkRoom, fmt::format("lesson-point/{}", index)},
        [&](Column& words) { words.rich(filled(step().points[index], page.values), kAside, colors.text, false); });
    column.space(4);
    const Rect box = Rect::around(placed.mark, 16, 16);
    is_made ? ui.fill(box, colors.good, 4) : ui.outline(box, colors.faint, 4, 1.5F);
    if (is_made) draw_icon(ui, Icon::check, placed.mark, 11, colors.panel);
    if (placed.touch.clicked) player.toggle_point(index);
  }
}

void StepPage::draw_prediction(Column& column) {
  const lesson::Prediction& prediction = *step().prediction;
  const Palette& colors = column.ui().colors();
  const bool is_open = page.phase == Phase::predicting;
  if (!is_open && !page.choice) return;
  column.space(kBetweenParts);
  column.rich(filled(prediction.question, page.values), is_open ? kReadingStrong : kAside,
              is_open ? colors.text : colors.muted, false);
  column.space(7);
  if (is_open && !prediction.prose.empty()) {
    column.prose(filled(prediction.prose, page.values), kReading, colors.text);
    column.space(9);
  }
  for (std::size_t index = 0; index < prediction.options.size(); ++index) {
    if (is_open || page.choice == index) draw_option(column, index);
  }
}

void StepPage::draw_option(Column& column, std::size_t index) {
  Ui& ui = column.ui();
  const Palette& colors = ui.colors();
  const bool is_open = page.phase == Phase::predicting;
  const bool is_chosen = page.choice == index;
  Column::Card card{.fill = colors.card, .lead = kMarkRoom};
  if (is_open) card.name = fmt::format("lesson-choice/{}", index);
  if (is_open && is_chosen) card = {colors.accent.faded(0.14F), colors.accent, kMarkRoom, card.name};
  const Column::Placed placed = column.card(card, [&](Column& words) {
    words.rich(filled(step().prediction->options[index].words, page.values), kBody, colors.text, false);
  });
  column.space(6);
  is_chosen ? ui.disc(placed.mark, 9, colors.accent) : ui.arc(placed.mark, 8.5F, colors.faint, 1.5F);
  ui.write(Rect::around(placed.mark, 18, 18), std::to_string(index + 1), {Face::bold, 11},
           is_chosen ? colors.on_accent : colors.muted, Align::center);
  if (placed.touch.clicked) player.choose(index);
}

void StepPage::draw_goals(Column& column) {
  Ui& ui = column.ui();
  const Palette& colors = ui.colors();
  top_of_goals = column.y();
  if (step().has_fix() && page.phase == Phase::done && page.edits.empty()) return;
  column.space(kBetweenParts);
  const bool offers_commands =
      page.phase == Phase::acting && std::ranges::any_of(step().goals, [](const lesson::Goal& goal) {
        return std::ranges::contains(goal.prose, lesson::Block::Kind::commands, &lesson::Block::kind);
      });
  column.caption(offers_commands ? Phrase{"Your turn · click to run", "轮到你了 · 点击命令即可运行"}
                                 : Phrase{"Your turn", "轮到你了"},
                 colors.muted);
  for (std::size_t index = 0; index < step().goals.size(); ++index) {
    const lesson::Goal& goal = step().goals[index];
    const lesson::GoalState& state = page.goals[index];
    if (index > 0) column.space(8);
    const Point mark = column.indent(kMarkRoom, [&](Column& words) {
      words.rich(filled(goal.words, page.values), state.met ? kReading : kReadingStrong,
                 state.met ? colors.muted : colors.text, false);
    });
    const Point center{mark.x - 4, mark.y};
    state.met ? draw_tick(ui, center, Icon::check, colors.good) : ui.arc(center, 8, colors.accent, 1.8F);
    if (state.met) column.pass_over(filled(goal.prose, page.values));
    if (state.met || page.phase == Phase::done || goal.prose.empty()) continue;
    column.space(5);
    column.prose(filled(goal.prose, page.values), kAside, colors.muted);
  }
  if (!page.edits.empty()) draw_edits(column);
  // The footer's main button is taken, by running or judging.
  if (page.phase == Phase::done || (page.edits.empty() && !step().has_fix())) return;
  column.space(6);
  const Button solve{.label = label_of_solving(step()), .quiet = true, .lead = Icon::eye};
  wants_solution = ui.button("lesson-solve", column.take(28).cut_left(ui.width_of(solve)), solve);
}

void StepPage::draw_edits(Column& column) {
  Ui& ui = column.ui();
  const Palette& colors = ui.colors();
  for (lesson::Edit& draft : drafts) {
    column.space(8);
    column.text(draft.path, {Face::mono, 12}, colors.muted);
    column.space(2);
    const std::string name = "lesson-edit-" + draft.path;
    if (page.phase != Phase::done) {
      const std::size_t rows = ui.wrap(draft.value, kField, column.take(0).width - 34).size();
      const Rect box = column.take(kField.line_height() * real(std::clamp<std::size_t>(rows, 1, 12)) + 16);
      wants_run |= boxed_field(ui, name, box, draft.value, {.font = kField, .multiline = true});
    } else {
      column.card({colors.well},
                  [&](Column& value) { value.text(draft.value.empty() ? "-" : draft.value, kField, colors.text); });
    }
  }
  if (page.refusal) {
    column.space(8);
    draw_remark(column, Tone::danger, *page.refusal);
  }
  for (const lesson::GoalState& state : page.goals) {
    if (state.met || state.measured.empty()) continue;
    column.space(6);
    column.text(text("Now: {}", "当前：{}", state.measured), kSmall, colors.warning);
  }
}

void StepPage::draw_hints(Column& column) {
  const Palette& colors = column.ui().colors();
  for (std::size_t index = 0; index < page.hints; ++index) {
    top_of_hint = column.y();
    column.space(index == 0 ? 12 : 6);
    const Column::Placed placed = column.card({colors.warning.faded(0.1F), {}, 22}, [&](Column& words) {
      words.prose(filled(step().hints[index], page.values), kAside, colors.text);
    });
    draw_icon(column.ui(), Icon::info, placed.mark, 14, colors.warning);
  }
}

void StepPage::draw_result(Column& column) const {
  const Palette& colors = column.ui().colors();
  if (!step().result) return;
  column.space(kBetweenParts);
  const bool has_chosen = page.choice && !page.was_skipped;
  const bool was_right = has_chosen && step().prediction->options[*page.choice].right;
  column.caption(step().prediction ? verdict_on_choice(step(), page) : Phrase{"Result", "结果"}, was_right ? colors.good
                                                                                                 : has_chosen
                                                                                                     ? colors.warning
                                                                                                     : colors.muted);
  const auto explain = [&](const lesson::Option& option) {
    const Color tone = option.right ? colors.good : colors.danger;
    const Column::Placed placed = column.card({tone.faded(0.11F), {}, kMarkRoom}, [&](Column& words) {
      words.rich(filled(option.words, page.values), kStrong, colors.text, false);
      words.prose(filled(option.explanation, page.result_values), kAside, colors.text);
    });
    draw_tick(column.ui(), placed.mark, option.right ? Icon::check : Icon::cross, tone);
    column.space(option.right ? 10 : 6);
  };
  if (has_chosen && !was_right) explain(step().prediction->options[*page.choice]);
  if (step().prediction) explain(*std::ranges::find(step().prediction->options, true, &lesson::Option::right));
  column.prose(filled(step().result->prose, page.result_values), kReading, colors.text);
}

}  // namespace regionlab::gui
