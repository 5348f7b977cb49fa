// regionlab-gui: reads the command line, and opens the window or takes a picture of it.
#include <fmt/base.h>

#include "base/command_line.h"
#include "base/errors.h"
#include "base/strings.h"
#include "gui/frame/app.h"

namespace regionlab::gui {
namespace {

constexpr int kLargestSide = 8192;
constexpr double kIdlePatience = 3600;

constexpr double kSmallestScale = 0.5, kLargestScale = 8;

struct Options {
  Choice choice{"wal-replay"};
  std::optional<std::int64_t> seed;
  std::optional<double> scale;
  std::string at, view, size, theme, screenshot;
};

void declare(Command command, Options& options) {
  command.add("SCENARIO", options.choice.source, "",
              {"A shipped scenario, a scenario file or a recording (default: wal-replay)",
               "内置场景、场景文件或录制文件（默认：wal-replay）"});
  command.add("--variant", options.choice.variant, "NAME", {"One of the scenario's variants", "场景的某个变体"});
  command.add("--seed", options.seed, "N", {"In place of the scenario's seed", "替换场景的随机种子"})
      .between(0, INT64_MAX);
  command.add("--at", options.at, "TIME|MARK",
              {"Open paused at a time, such as 26.4s, or at a mark", "在某个时间（如 26.4s）或标记处暂停打开"});
  command.add("--view", options.view, "NAME", {"The view to show", "要显示的视图"});
  command.add("--size", options.size, "WxH", {"In pixels, such as 1600x900", "以像素计，如 1600x900"});
  command.add("--scale", options.scale, "F",
              {"Of text and shapes (default: grows with the window)", "文字与图形的缩放（默认随窗口大小）"});
  command.add("--theme", options.theme, "dark|light", {"The colours", "配色"}).one_of({"dark", "light"});
  command.add("--screenshot", options.screenshot, "FILE.png",
              {"Write a picture of the window, and exit", "保存窗口截图后退出"});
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

std::string_view find_view(const std::string& name) {
  const std::vector<ViewTab> views = make_views();
  std::string known;
  for (std::size_t index = 0; index < views.size(); ++index) {
    if (name.empty() || views[index].name == name) return views[index].name;
    known.append(known.empty() ? "" : ", ").append(views[index].name);
  }
  throw InputError(text("--view: there is no view '{}'. The views are: {}.",
                        "--view：没有名为“{}”的视图。可用的视图：{}。", name, known));
}

Preferences preferences_of(const Options& options, Language language) {
  if (options.scale && !(*options.scale >= kSmallestScale && *options.scale <= kLargestScale)) {
    throw InputError(
        text("--scale takes a number from {} to {}.", "--scale 应在 {} 到 {} 之间。", kSmallestScale, kLargestScale));
  }
  Preferences preferences{.language = language};
  preferences.theme = options.theme == "light" ? Theme::light : Theme::dark;
  preferences.scale = options.scale;
  return preferences;
}

void show(Options& options, Language language) {
  const WindowSize size = parse_window_size(options.size);
  const Preferences preferences = preferences_of(options, language);
  options.choice.seed = options.seed;
  const std::string_view view = find_view(options.view);
  Workspace workspace(options.choice);
  workspace.view = view;
  Window window(size, options.screenshot.empty());
  App app(window, workspace, preferences);
  if (!options.at.empty()) workspace.player().seek(workspace.time_of(options.at));

  if (!options.screenshot.empty()) {
    workspace.update(0, {});
    if (workspace.notice) throw InputError(workspace.notice->text);
    app.draw_still();
    return window.save_picture(options.screenshot);
  }
  if (options.at.empty()) workspace.player().play();
  while (!window.should_close()) app.frame(kIdlePatience);
}

}  // namespace
}  // namespace regionlab::gui

int main(int count, char** values) {
  using namespace regionlab;
  const std::span arguments(values, static_cast<std::size_t>(count));
  const Language language = CommandLine::language_of(arguments);
  try {
    CommandLine line("regionlab-gui",
                     {"Watch an HBase cluster, break it, and rewind it.", "观察 HBase 集群，注入故障，再倒回重来。"},
                     arguments);
    gui::Options options;
    gui::declare(line.program(), options);
    line.program().on_run([&] {
      gui::show(options, language);
      return kPassed;
    });
    return line.run();
  } catch (const InputError& error) {
    fmt::println(stderr, "{}", error.message().in(language));
    return kBadInput;
  }
}
