// regionlab-gui: reads the command line, and opens the window or takes a picture of it.
#include <fmt/base.h>

#include <CLI/CLI.hpp>

#include "base/errors.h"
#include "base/strings.h"
#include "gui/frame/app.h"

namespace regionlab::gui {
namespace {

constexpr int kUsageError = 2;
constexpr int kLargestSide = 8192;
constexpr double kIdlePatience = 3600;

struct Options {
  Choice choice{"wal-replay"};
  std::string at, view, size, screenshot;
  Preferences preferences{.language = language_of_locale()};
};

void declare(CLI::App& command, Options& options) {
  Preferences& preferences = options.preferences;
  const auto say = [&](Phrase phrase) { return std::string(phrase.in(preferences.language)); };
  command.description(
      say({"Watch an HBase cluster, break it, and rewind it.", "观察 HBase 集群，注入故障，再倒回重来。"}));
  command
      .add_option("scenario", options.choice.source,
                  say({"A shipped scenario, a scenario file or a recording (default: wal-replay)",
                       "内置场景、场景文件或录制文件（默认：wal-replay）"}))
      ->type_name("SCENARIO|FILE.db");
  command.add_option("--variant", options.choice.variant, say({"One of the scenario's variants", "场景的某个变体"}))
      ->type_name("NAME");
  command.add_option("--seed", options.choice.seed, say({"In place of the scenario's seed", "替换场景的随机种子"}))
      ->check(CLI::NonNegativeNumber.description(""))
      ->type_name("N");
  command
      .add_option("--at", options.at,
                  say({"Open paused at a time, such as 26.4s, or at a mark", "在某个时间（如 26.4s）或标记处暂停打开"}))
      ->type_name("TIME|MARK");
  command.add_option("--view", options.view, say({"The view to show", "要显示的视图"}))->type_name("NAME");
  command.add_option("--size", options.size, say({"In pixels, such as 1600x900", "以像素计，如 1600x900"}))
      ->type_name("WxH");
  command
      .add_option("--scale", preferences.scale,
                  say({"Of text and shapes (default: grows with the window)", "文字与图形的缩放（默认随窗口大小）"}))
      ->check(CLI::Range(0.5, 8.0));
  command
      .add_option_function<std::string>(
          "--theme", [&](const std::string& name) { preferences.theme = name == "dark" ? Theme::dark : Theme::light; })
      ->check(CLI::IsMember({"dark", "light"}));
  command
      .add_option_function<std::string>(
          "--lang", [&](const std::string& name) { preferences.language = name == "zh" ? Language::zh : Language::en; })
      ->check(CLI::IsMember({"en", "zh"}));
  command
      .add_option("--screenshot", options.screenshot,
                  say({"Write a picture of the window, and exit", "保存窗口截图后退出"}))
      ->type_name("FILE.png");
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

std::size_t find_view(const std::string& name) {
  const std::vector<ViewTab> views = make_views();
  std::string known;
  for (std::size_t index = 0; index < views.size(); ++index) {
    if (name.empty() || views[index].name == name) return index;
    known.append(known.empty() ? "" : ", ").append(views[index].name);
  }
  throw InputError(text("--view: there is no view '{}'. The views are: {}.",
                        "--view：没有名为“{}”的视图。可用的视图：{}。", name, known));
}

void show(Options& options) {
  const WindowSize size = parse_window_size(options.size);
  options.preferences.view = find_view(options.view);
  Workspace workspace(options.choice);
  Window window(size, options.screenshot.empty());
  App app(window, workspace, options.preferences);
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

int main(int argc, char** argv) {
  using namespace regionlab;
  gui::Options options;
  CLI::App command("", "regionlab-gui");
  try {
    gui::declare(command, options);
    command.parse(argc, argv);
    gui::show(options);
    return 0;
  } catch (const CLI::ParseError& error) {
    return command.exit(error) == 0 ? 0 : gui::kUsageError;
  } catch (const InputError& error) {
    fmt::println(stderr, "{}", error.message().in(options.preferences.language));
    return gui::kUsageError;
  }
}
