// regionlab-gui: reads the command line, and opens the window or takes a picture of it.
#include <fmt/base.h>

#include <algorithm>

#include "base/command_line.h"
#include "base/errors.h"
#include "base/files.h"
#include "base/strings.h"
#include "gui/frame/app.h"
#include "gui/frame/preference_file.h"
#include "gui/model/opening.h"
#include "lab/arguments/common.h"
#include "lab/grading/grader.h"
#include "lab/scenario/document.h"
#include "platform/platform.h"

namespace regionlab::gui {
namespace {

constexpr int kLargestSide = 8192;
constexpr double kIdlePatience = 3600;

struct Options {
  Choice choice;
  std::vector<std::string> variants;
  std::optional<std::int64_t> seed, step;
  std::optional<double> scale;
  std::string answer, lesson, at, view, size, theme, screenshot;
  std::optional<Language> language;
  bool reduced_motion = false, full_screen = false;
};

std::vector<OfferedWord> offer_views(const std::string&) {
  std::vector<OfferedWord> words;
  for (const ViewTab& tab : make_views()) words.push_back({std::string(tab.name), Text::of(tab.purpose)});
  return words;
}

std::string view_names() {
  std::string names;
  for (const ViewTab& tab : make_views()) names.append(names.empty() ? "" : ", ").append(tab.name);
  return names;
}

void declare(Command command, Options& options) {
  const Argument scenario =
      command
          .add("SCENARIO", options.choice.source, "",
               {"A shipped scenario, a scenario file, a recording, or `sandbox` (default: the gallery)",
                "内置场景、场景文件、录制文件或 `sandbox`（默认：打开首页）"})
          .offers([](const std::string& subject) {
            std::vector<OfferedWord> words = offer_scenarios(subject);
            words.push_back({std::string(kSandbox), {"An empty cluster to build on", "可自由搭建的空集群"}});
            return words;
          })
          .offers(Paths::files);
  command.add("--lesson", options.lesson, "NAME", {"A shipped lesson or a lesson file", "内置课程或课程文件"})
      .excludes(scenario)
      .offers(offer_lessons)
      .offers(Paths::files);
  command.add("--step", options.step, "N", {"The lesson's step to open at", "从课程的第几步开始"}).between(1, 9999);
  command
      .add("--variant", options.variants, "NAME",
           {"One of the scenario's variants; twice for two side by side", "场景的某个变体；指定两次则并排对比"})
      .offers(offer_variants);
  add_set(command, options.choice.overrides);
  add_disable(command, options.choice.disabled);
  command.add("--answer", options.answer, "FILE", {"An answer to the scenario's challenge", "该设计挑战的一份答案"});
  command
      .add("--seed", options.seed, "N",
           {"Use this random seed in place of the scenario's", "用这个随机种子代替场景自带的种子"})
      .between(0, INT64_MAX);
  command
      .add("--at", options.at, "TIME|MARK",
           {"Open paused at a time, such as 26.4s, or at a mark", "在某个时间（如 26.4s）或标记处暂停打开"})
      .offers(offer_marks);
  command.add("--view", options.view, "NAME", text("The view to show: {}", "要显示的视图：{}", view_names()))
      .offers(offer_views);
  command.add("--size", options.size, "WxH",
              {"The window's size in pixels, such as 1600x900", "窗口大小，以像素计，如 1600x900"});
  command.add("--scale", options.scale, "F",
              {"How large text and shapes are (default: grows with the window)", "文字与图形的缩放（默认随窗口大小）"});
  command.add("--theme", options.theme, "dark|light", {"The colours", "配色"}).one_of({"dark", "light"});
  command.add_flag("--reduced-motion", options.reduced_motion,
                   {"Nothing glides, flows or pulses", "关闭滑动、流动等动画"});
  command.add_flag("--full-screen", options.full_screen, {"Fill the monitor; F leaves", "全屏显示；按 F 退出"});
  command.add("--screenshot", options.screenshot, "FILE.png",
              {"Write a picture of the window, and exit", "保存窗口截图后退出"});
  command.add_example("regionlab-gui", {"The gallery of lessons and scenarios", "打开首页，浏览课程和场景"});
  command.add_example("regionlab-gui --lesson first-crash", {"Start with lesson 1", "从第 1 课开始"});
  command.add_example("regionlab-gui wal-replay --at 28s --view recovery",
                      {"Open paused in the middle of a recovery", "打开后暂停在故障恢复的中途"});
  command.add_example("regionlab-gui wal-replay --variant base --variant twice",
                      {"Two runs side by side", "并排对比两次运行"});
  command.add_example("regionlab-gui sandbox", {"Build a cluster of your own", "搭建自己的集群"});
}

WindowSize parse_window_size(const std::string& size) {
  if (size.empty()) return {};
  const std::string lower = to_lower(size);
  const std::vector<std::string_view> sides = split(lower, 'x');
  const std::int64_t width = parse_integer(sides.front()).value_or(0);
  const std::int64_t height = parse_integer(sides.back()).value_or(0);
  if (sides.size() != 2 || width < kSmallestWindow.width || height < kSmallestWindow.height ||
      std::max(width, height) > kLargestSide) {
    throw InputError(text("--size: '{0}' is not a size from {1}x{2} to {3}x{3}. Try 1600x900.",
                          "--size：“{0}”不是 {1}x{2} 到 {3}x{3} 之间的尺寸。可以试试 1600x900。", size,
                          kSmallestWindow.width, kSmallestWindow.height, kLargestSide));
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

void require_view(const std::string& name) {
  if (name.empty() || std::ranges::contains(make_views(), name, &ViewTab::name)) return;
  throw InputError(text("--view: there is no view '{}'. The views are: {}.",
                        "--view：没有名为“{}”的视图。可用的视图：{}。", name, view_names()));
}

// Flags win over what is remembered, which a picture does not depend on.
Preferences preferences_of(const Options& options) {
  if (options.scale && !(*options.scale >= kSmallestScale && *options.scale <= kLargestScale)) {
    throw InputError(
        text("--scale takes a number from {} to {}.", "--scale 应在 {} 到 {} 之间。", kSmallestScale, kLargestScale));
  }
  Preferences preferences{.language = language_of_locale(), .full_screen = options.full_screen};
  if (options.screenshot.empty()) recall_preferences(default_preference_path(), preferences);
  if (options.language) preferences.language = *options.language;
  if (!options.theme.empty()) preferences.theme = options.theme == "light" ? Theme::light : Theme::dark;
  if (options.scale) preferences.scale = real(*options.scale);
  if (options.reduced_motion) preferences.reduced_motion = true;
  return preferences;
}

// Nothing for the gallery or a lesson.
std::optional<Choice> choice_of(const Options& options) {
  if (options.variants.size() > 2) {
    throw InputError(
        text("--variant can be given twice at most, for two runs side by side. For more, use `regionlab compare`.",
             "--variant 最多指定两次，用于并排对比。要对比更多变体，请使用 `regionlab compare`。"));
  }
  Choice choice = options.choice;
  const bool is_about_a_run = !options.variants.empty() || !choice.overrides.empty() || !choice.disabled.empty() ||
                              !options.answer.empty() || options.seed || !options.at.empty();
  if (!options.lesson.empty() && is_about_a_run) {
    throw InputError(text(
        "A lesson sets up its own runs, so --lesson does not go with --variant, --set, --disable, --answer, --seed or "
        "--at.",
        "课程会自行准备运行，因此 --lesson 不能与 --variant、--set、--disable、--answer、--seed 或 --at 同时使用。"));
  }
  if (options.step && options.lesson.empty())
    throw InputError(text("--step goes with --lesson.", "--step 只能与 --lesson 一起使用。"));
  if (choice.source.empty()) {
    if (!options.lesson.empty() || (!is_about_a_run && options.view.empty())) return std::nullopt;
    choice.source = "wal-replay";
  }
  choice.seed = options.seed;
  if (!options.variants.empty()) choice.variant = options.variants.front();
  if (!options.answer.empty()) {
    const Answer answer{options.answer, read_file(options.answer, kMaxDocumentSize)};
    choice.text = grading::with_answer(*load_scenario(choice.source), answer)->source;
  }
  return choice;
}

// Where there is no run to show, an empty cluster stands in, and the choice is left empty.
std::unique_ptr<Workspace> open_workspace(std::optional<Choice>& choice) {
  const Choice stand_in{.text = ScenarioSource{.text = "duration: 1s"}};
  try {
    return std::make_unique<Workspace>(choice.value_or(stand_in));
  } catch (const OutdatedRecording& outdated) {
    auto workspace = std::make_unique<Workspace>(stand_in);
    workspace->outdated_recording = {std::exchange(choice, {})->source, outdated.message()};
    return workspace;
  }
}

void show(Options& options) {
  const WindowSize size = parse_window_size(options.size);
  Preferences preferences = preferences_of(options);
  require_view(options.view);
  if (std::holds_alternative<ToLesson>(departure_to_file(options.choice.source)))
    options.lesson = std::exchange(options.choice.source, {});
  std::optional<Choice> choice = choice_of(options);
  const std::unique_ptr<Workspace> workspace = open_workspace(choice);
  if (choice && !options.at.empty()) workspace->player().seek(workspace->time_of(options.at));
  preferences.shows_sandbox = choice && choice->source == kSandbox;

  const bool is_live = options.screenshot.empty();
  Window window(size, is_live);
  App app(window, *workspace, preferences, is_live ? lesson::default_progress_path() : "");
  app.desk().has_run = choice.has_value();
  app.desk().page = choice ? Page::run : Page::gallery;
  if (!options.lesson.empty()) app.go(ToLesson{options.lesson, static_cast<std::size_t>(options.step.value_or(0))});
  if (!options.lesson.empty() && !options.view.empty()) app.draw_still();  // or the step would choose the view
  if (!options.view.empty()) workspace->view = options.view;
  if (choice && options.variants.size() == 2) {
    choice->variant = options.variants.back();
    app.desk().side_by_side.open(*choice);
    app.desk().side_by_side.wait_until_open();
  }
  if (!is_live) app.draw_still();
  if (workspace->notice && workspace->notice->tone == Tone::danger) throw InputError(workspace->notice->text);
  if (!is_live) return window.save_picture(options.screenshot);

  if (choice && options.at.empty() && !preferences.shows_sandbox) workspace->player().play();
  PreferenceKeeper keeper(default_preference_path(), preferences);
  while (!app.is_closed()) {
    app.frame(kIdlePatience);
    keeper.keep(app.preferences());
  }
}

int run_command(std::span<char*> arguments) {
  regionlab::CommandLine line(
      "regionlab-gui", {"Watch an HBase cluster, break it, and rewind it.", "观察 HBase 集群，注入故障，再倒回重来。"},
      arguments);
  Options options;
  options.language = regionlab::CommandLine::language_asked_in(arguments);
  declare(line.program(), options);
  line.program().on_run([&] {
    show(options);
    return kPassed;
  });
  return line.run();
}

// After a double click there is no terminal to read it in.
int complain(const std::string& message, int status) {
  fmt::println(stderr, "{}", message);
  platform::alert_if_no_terminal(message);
  return status;
}

int run_program(std::span<char*> arguments) {
  const Language language = regionlab::CommandLine::language_of(arguments);
  try {
    return run_command(arguments);
  } catch (const InputError& error) {
    return complain(error.message().in(language), kBadInput);
  } catch (const std::exception& error) {
    return complain(text("regionlab itself has failed: {}", "regionlab 自身出错：{}", error.what()).in(language),
                    kOurFault);
  }
}

}  // namespace
}  // namespace regionlab::gui

int main(int count, char** arguments) {
  regionlab::platform::prepare_streams();
  return regionlab::gui::run_program({arguments, static_cast<std::size_t>(count)});
}
