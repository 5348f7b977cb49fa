#include "cli/lesson/dialogue.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/lesson/pages.h"
#include "cli/lesson/views.h"
#include "cli/shell_line_editor.h"
#include "lab/lesson/practice.h"
#include "lab/lesson/wording.h"
#include "platform/platform.h"

namespace regionlab::cli {

using lesson::Page;
using lesson::Phase;

Dialogue::Dialogue(lesson::Player& player, lesson::Progress& progress, const Style& style)
    : player_(player), progress_(progress), style_(style) {
  player_.finish_work();
  if (platform::is_terminal(stdin)) editor_ = std::make_unique<LineEditor>(player_.timeline().run().world());
}

Dialogue::~Dialogue() = default;

bool Dialogue::run() {
  fmt::print("{}", title_page(player_.lesson(), style_));
  for (catch_up(); !player_.is_finished(); catch_up()) {
    if (const Text next = invitation(); next != std::exchange(invited_, next)) {
      fmt::print("\n{}", paragraph(next, Ink::dim, 0, style_));
    }
    const bool has_controls = player_.page().phase == Phase::acting && player_.page().edits.empty();
    if (const auto line = read_line(has_controls ? "hbase> " : "> ")) take(*line);
    if (has_left_) break;
  }
  if (has_an_outcome(player_)) progress_.finish(player_.lesson(), player_.score().share());
  return player_.is_finished();
}

void Dialogue::catch_up() {
  if (skips_walkthrough_) lesson::skip_walkthrough(player_);
  player_.finish_work();
  if (player_.is_finished()) return;
  print_changes();
  progress_.reach(player_.lesson(), player_.page().step + 1);
  shown_ = player_.page();
  echoes_input_ = true;
}

Viewer Dialogue::viewer() const { return {player_.timeline().run(), style_, player_.hides_the_cause()}; }

void Dialogue::print_scene(const lesson::Scene& scene) {
  const Run& run = player_.timeline().run();
  if (scene.is_fresh || scene.from < shown_until_) events_shown_ = 0;
  if (!scene.is_fresh && scene.from < shown_until_) {
    say(Ink::dim, text("Back at {}.", "已回到 {}。", format_duration(scene.from)));
  }
  // An operator has to open the log.
  const bool has_news = scene.from < run.now() && !(scene.is_fresh && player_.hides_the_cause());
  const std::string news = has_news ? viewer().news(scene.from, events_shown_, echoes_input_) : "";
  fmt::print("{}{}", news.empty() || !echoes_input_ ? "" : "\n", news);
  shown_until_ = run.now();
  events_shown_ = run.journal().events().size();
}

void Dialogue::print_view(const std::string& view) const {
  if (player_.timeline().run().journal().metrics().frames().empty()) return;
  if (view == "metrics") fmt::print("\n{}", viewer().metrics());
  if (view == "keys") fmt::print("\n{}", viewer().heatmap({}));
}

void Dialogue::print_changes() {
  const Page& page = player_.page();
  const lesson::Step& step = player_.step();
  PagePrinter printer(player_.lesson(), page, style_);
  printer.number_commands(&commands_);
  const bool is_new = !shown_ || shown_->step != page.step;
  if (is_new) {
    shown_ = Page{.phase = Phase::thinking, .goals = std::vector<lesson::GoalState>(page.goals.size())};
    commands_.clear();
    invited_ = {};
    fmt::print("{}", printer.heading(skips_walkthrough_));
  }
  const Page& before = *shown_;
  const bool has_moved = is_new || before.phase != page.phase;
  const std::optional<lesson::Scene> scene = player_.take_scene();
  if (scene) print_scene(*scene);
  const bool has_edited = !is_new && scene && scene->is_fresh && !page.edits.empty();
  if (has_edited || (is_new && page.phase != Phase::done)) print_view(step.opening.cue.view);

  if (step.prediction && page.phase == Phase::predicting) commands_.clear();
  if (before.phase == Phase::thinking && page.phase != Phase::thinking) {
    if (step.prediction) printer.number_commands(nullptr);  // a number is then a choice
    fmt::print("{}", printer.opening() + printer.points());
    printer.number_commands(&commands_);
  }
  if (has_moved && page.phase == Phase::predicting) fmt::print("{}", printer.prediction());
  if (has_moved && page.phase == Phase::acting) fmt::print("{}", printer.goals());
  if ((has_moved && page.phase == Phase::acting) || page.edits != before.edits) {
    if (page.phase != Phase::predicting) fmt::print("{}", printer.edits());
  }
  if (page.refusal && page.refusal != before.refusal) say(Ink::red, *page.refusal);
  for (std::size_t hint = before.hints; hint < page.hints; ++hint) fmt::print("{}", printer.hint(hint));
  if (page.grade != before.grade) fmt::print("{}", printer.grade());
  if (has_moved) fmt::print("{}", printer.trial());
  for (std::size_t goal = 0; goal < page.goals.size() && !step.has_fix(); ++goal) {
    if (page.goals[goal].met && !before.goals[goal].met) fmt::print("{}", printer.goal(goal));
    if (has_edited && !page.goals[goal].met && !page.goals[goal].measured.empty())
      say(Ink::yellow, page.goals[goal].measured);
  }
  if (has_moved && page.phase == Phase::done) {
    if (is_new || step.result) print_view(step.result ? step.result->cue.view : step.opening.cue.view);
    fmt::print("{}", printer.result(false));
  }
  const std::size_t known = std::min(before.surprises.size(), page.surprises.size());
  fmt::print("{}", tell_surprises(std::span(page.surprises).subspan(known), style_));
}

Text Dialogue::invitation() const {
  const Page& page = player_.page();
  const lesson::Step& step = player_.step();
  const Phrase proceeding = label_of_proceeding(player_.lesson(), page);
  const Text tools = player_.hides_the_cause()
                         ? Text{" Look around with :metrics, :log, :heatmap, :regions and the shell.",
                                "可用 :metrics、:log、:heatmap、:regions 和 shell 命令排查。"}
                         : Text{};
  switch (page.phase) {
    case Phase::thinking:
      return {"Answer aloud or type it, in about 30 seconds. An empty line shows the model answer.",
              "请在约 30 秒内口头作答，或输入你的回答。输入空行即可查看参考回答。"};
    case Phase::predicting:
      return text("Choose from 1 to {}.", "请在 1 到 {} 中选择。", step.prediction->options.size()) + tools;
    case Phase::acting: {
      if (only_waits(step)) return text("Enter: {}", "回车：{}", label_of_solving(step));
      Text how = !page.edits.empty()
                     ? Text{"Change the design with :edit, or with PATH = VALUE.", "用 :edit 或“路径 = 值”修改设计。"}
                 : commands_.empty() ? Text{"Type shell commands.", "请输入 shell 命令。"}
                                     : Text{"Type a command, or its number.", "请输入命令，或它的编号。"};
      if (std::ranges::any_of(step.goals, [](const lesson::Goal& goal) { return goal.event.has_value(); })) {
        how = how + Text{" Time stands still at the prompt: `sleep 5` lets the cluster work.",
                         "等待输入时时间是静止的，可用 `sleep 5` 让集群继续运行。"};
      }
      if (step.has_fix())
        how = how + Text{" Then :judge runs on and judges your fix.", "然后用 :judge 继续运行，评判你的修复。"};
      return how + Text{" Also :hint, :solve, :back, :help.", "还可以用 :hint、:solve、:back、:help。"};
    }
    case Phase::setback:
      return {"Enter: try again. :solve shows a fix that works.", "回车：再试一次。:solve 可查看有效的修复。"};
    default:
      if (step.points.empty()) return text("Enter: {}", "回车：{}", proceeding);
      return {"Which points did you make? Type their numbers, or `all`; an empty line for none.",
              "你答到了哪些要点？请输入编号，或 `all`；一个都没有则直接回车。"};
  }
}

void Dialogue::say(Ink ink, const Text& words) const { fmt::print("{}", paragraph(words, ink, 2, style_)); }

void report_trouble(const lesson::Progress& progress, const Style& style) {
  static Text reported;
  if (!progress.trouble() || std::exchange(reported, *progress.trouble()) == *progress.trouble()) return;
  warn(reported, style.language);
}

}  // namespace regionlab::cli
