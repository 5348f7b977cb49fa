#include "gui/frame/shortcuts.h"

#include "gui/model/opening.h"
#include "gui/model/panels/event_list.h"

namespace regionlab::gui {
namespace {

constexpr float kZoomStep = 1.1F;

// Those that come in pairs take -1 for backwards and +1 for forwards.
template <int Way>
std::size_t cycled(std::size_t index, std::size_t count) {
  return (index + (Way > 0 ? 1 : count - 1)) % count;
}

template <int Way>
void step(Ui&, Desk& desk) {
  const EventTest test = test_for(desk.preferences.least_importance);
  Way > 0 ? desk.workspace.player().step_forward(test) : desk.workspace.player().step_back(test);
}

template <int Way>
void jump(Ui&, Desk& desk) {
  Player& player = desk.workspace.player();
  player.seek(player.playhead() + (1_s).scaled(player.speed() * Way));
}

template <int Way>
void to_end(Ui&, Desk& desk) {
  desk.workspace.player().seek(Way > 0 ? desk.workspace.player().horizon() : Duration{});
}

template <int Way>
void change_speed(Ui&, Desk& desk) {
  Player& player = desk.workspace.player();
  if (Way > 0 || player.speed_index() > 0) player.set_speed(player.speed_index() + Way);
}

template <int Way>
void change_branch(Ui&, Desk& desk) {
  Player& player = desk.workspace.player();
  player.switch_to(cycled<Way>(player.timeline().current_branch(), player.timeline().branches().size()),
                   player.playhead());
}

template <int Way>
void select_next(Ui&, Desk& desk) {
  const ClusterModel& cluster = desk.workspace.cluster();
  std::vector<Selection> order{{}};
  for (const NodeCard* card : cluster.nodes()) order.emplace_back(card->node);
  for (const ServerCard& server : cluster.servers) {
    for (const RegionChip& chip : server.regions) order.emplace_back(chip.info.id);
  }
  const auto index = static_cast<std::size_t>(std::ranges::find(order, desk.workspace.selection) - order.begin());
  desk.workspace.selection = order[cycled<Way>(index % order.size(), order.size())];
}

template <int Way>
void change_view(Ui&, Desk& desk) {
  std::size_t index = index_of_view(desk.views, desk.workspace.view);
  do {
    index = cycled<Way>(index, desk.views.size());
  } while (!desk.offers(desk.views[index]));
  desk.workspace.view = desk.views[index].name;
}

template <int Way>
void zoom(Ui& ui, Desk& desk) {
  desk.preferences.scale =
      std::clamp(Way > 0 ? ui.scale() * kZoomStep : ui.scale() / kZoomStep, kSmallestScale, kLargestScale);
}

// The most recent thing first.
void dismiss(Ui&, Desk& desk) {
  if (desk.workspace.progress()) return desk.workspace.cancel();
  if (std::exchange(desk.workspace.notice, std::nullopt)) return;
  if (desk.page == Page::gallery && desk.has_run) {
    desk.page = Page::run;
  } else {
    desk.workspace.selection = {};
    desk.workspace.finding.reset();
  }
}

void type_in_console(Ui& ui, Desk& desk) {
  desk.preferences.shows_console = true;
  ui.focus(kConsoleField);
}

void search(Ui& ui, Desk& desk) {
  if (desk.page == Page::run) desk.preferences.shows_console = true;
  ui.focus(desk.page == Page::gallery ? kSearchField : kFilterField);
}

void open_gallery(Ui&, Desk& desk) {
  desk.page = desk.page == Page::gallery && desk.has_run ? Page::run : Page::gallery;
}

void start_again(Ui&, Desk& desk) {
  Choice again = desk.workspace.choice();
  again.at.reset();
  again.plays = true;
  desk.departure = again;
}

template <Errand What>
void run_errand(Ui&, Desk& desk) {
  desk.errand = What;
}

template <const std::string_view& Menu>
void drop(Ui& ui, Desk&) {
  open_drop_down(ui, Menu);
}

template <const std::string_view& Sheet>
void open_sheet(Ui& ui, Desk&) {
  ui.open_sheet(Sheet);
}

constexpr auto kTime = Shortcut::Group::time, kWork = Shortcut::Group::work, kWindow = Shortcut::Group::window;

// clang-format off
constexpr Shortcut kShortcuts[] = {
  {"play", kTime, {Key::space}, {"Play or pause", "播放或暂停"},
   [](Ui&, Desk& desk) { desk.workspace.player().toggle(); }},
  {"next-event", kTime, {Key::right}, {"Next event", "下一个事件"}, step<1>},
  {"previous-event", kTime, {Key::left}, {"Previous event", "上一个事件"}, step<-1>},
  {"on", kTime, {Key::right, Held::shift}, {"A second of play on", "前进一秒的播放量"}, jump<1>},
  {"back", kTime, {Key::left, Held::shift}, {"A second of play back", "后退一秒的播放量"}, jump<-1>},
  {"start", kTime, {Key::home}, {"Go to the start", "回到开头"}, to_end<-1>},
  {"end", kTime, {Key::end}, {"Go to the end", "跳到结尾"}, to_end<1>},
  {"faster", kTime, {Key::plus}, {"Faster", "加速"}, change_speed<1>},
  {"slower", kTime, {Key::minus}, {"Slower", "减速"}, change_speed<-1>},
  {"until", kTime, {Key{'U'}}, {"Run until…", "运行至…"}, drop<kUntilMenu>},
  {"next-branch", kTime, {Key::down}, {"Next branch", "下一个分支"}, change_branch<1>},
  {"previous-branch", kTime, {Key::up}, {"Previous branch", "上一个分支"}, change_branch<-1>},
  {"again", kTime, {Key{'R'}, Held::ctrl}, {"Start this run again", "重新开始本次运行"}, start_again},

  {"select-next", kWork, {Key{'N'}}, {"Select the next node or region", "选择下一个节点或 Region"},
   select_next<1>},
  {"select-previous", kWork, {Key{'N'}, Held::shift}, {"Select the previous one", "选择上一个"}, select_next<-1>},
  {"act", kWork, {Key{'A'}}, {"Act on the selection…", "操作所选对象…"},
   [](Ui& ui, Desk&) { ui.open_menu(kActionsMenu, ui.find("view").value_or(Rect{}).at(0.3F, 0.1F)); }},
  {"console", kWork, {Key::enter}, {"Type in the console", "在控制台中输入"}, type_in_console},
  {"search", kWork, {Key::slash}, {"Search", "搜索"}, search, false},
  {"sandbox", kWork, {Key{'B'}}, {"Hide or show the sandbox tools", "隐藏或显示沙盒工具"},
   [](Ui&, Desk& desk) { desk.preferences.shows_sandbox = !desk.preferences.shows_sandbox && !desk.in_lesson; }},
  {"compare", kWork, {Key{'S'}}, {"Side by side with…", "并排对比…"}, drop<kCompareMenu>},
  {"gallery", kWork, {Key{'G'}}, {"Lessons and scenarios", "课程与场景"}, open_gallery, false},
  {"new", kWork, {Key{'N'}, Held::ctrl}, {"New sandbox", "新建沙盒"},
   [](Ui&, Desk& desk) { desk.departure = Choice{.source = std::string(kSandbox)}; }, false},
  {"open", kWork, {Key{'O'}, Held::ctrl}, {"Open a file…", "打开文件…"}, run_errand<Errand::open>, false},
  {"save", kWork, {Key{'S'}, Held::ctrl}, {"Save as a scenario…", "保存为场景…"}, run_errand<Errand::save>},
  {"export", kWork, {Key{'E'}, Held::ctrl}, {"Export a picture of the view…", "导出视图图片…"},
   run_errand<Errand::export_picture>},
  {"dismiss", kWork, {Key::escape}, {"Cancel, close or deselect", "取消、关闭或取消选择"}, dismiss, false},

  {"palette", kWindow, {Key{'K'}, Held::ctrl}, {"Find a command…", "查找命令…"},
   open_sheet<kPaletteSheet>, false},
  {"next-view", kWindow, {Key{'V'}}, {"Next view", "下一个视图"}, change_view<1>},
  {"previous-view", kWindow, {Key{'V'}, Held::shift}, {"Previous view", "上一个视图"}, change_view<-1>},
  {"inspector", kWindow, {Key{'I'}}, {"Hide or show the inspector", "隐藏或显示检查器"},
   [](Ui& ui, Desk& desk) { desk.preferences.shows_inspector = !ui.find("inspector"); }},
  {"lower", kWindow, {Key{'C'}}, {"Hide or show console and log", "隐藏或显示控制台与日志"},
   [](Ui& ui, Desk& desk) { desk.preferences.shows_console = !ui.find(kConsoleField); }},
  {"full-screen", kWindow, {Key{'F'}}, {"Full screen", "全屏"},
   [](Ui&, Desk& desk) { desk.preferences.full_screen = !desk.preferences.full_screen; }, false},
  {"larger", kWindow, {Key::plus, Held::ctrl}, {"Larger", "放大"}, zoom<1>, false},
  {"smaller", kWindow, {Key::minus, Held::ctrl}, {"Smaller", "缩小"}, zoom<-1>, false},
  {"fit", kWindow, {Key{'0'}, Held::ctrl}, {"Scale with the window", "随窗口大小缩放"},
   [](Ui&, Desk& desk) { desk.preferences.scale.reset(); }, false},
  {"theme", kWindow, {Key{'T'}}, {"Light or dark theme", "浅色或深色主题"},
   [](Ui&, Desk& desk) { desk.preferences.switch_theme(); }, false},
  {"language", kWindow, {Key{'L'}}, {"English or 中文", "中文或 English"},
   [](Ui&, Desk& desk) { desk.preferences.switch_language(); }, false},
  {"motion", kWindow, {Key{'M'}}, {"Reduce motion", "减少动画"},
   [](Ui&, Desk& desk) { desk.preferences.reduced_motion = !desk.preferences.reduced_motion; }, false},
  {"help", kWindow, {Key::question_mark}, {"Keys and mouse", "键盘与鼠标操作"}, open_sheet<kHelpSheet>, false},
};
// clang-format on

// What other programs have taught people to press.
constexpr std::pair<Key, std::string_view> kHabits[] = {{Key::f1, "help"}, {Key::f11, "full-screen"}};

bool applies(const Shortcut& shortcut, const Desk& desk) { return !shortcut.needs_run || desk.page == Page::run; }

void pick_view_by_digit(Desk& desk) {
  if (desk.page != Page::run || desk.in_lesson) return;  // a lesson's answers have the digits
  for (std::size_t index = 0; index < desk.views.size(); ++index) {
    if (is_pressed({digit_for(index)})) desk.workspace.view = desk.views[index].name;
  }
}

}  // namespace

std::span<const Shortcut> shortcuts() { return kShortcuts; }

Offer offer_of(const Shortcut& shortcut, Ui& ui, Desk& desk) {
  return {{.label = Text::of(shortcut.meaning),
           .code = label_of(shortcut.chord),
           .enabled = applies(shortcut, desk),
           .selected = (shortcut.name == "motion" && desk.preferences.reduced_motion) ||
                       (shortcut.name == "full-screen" && desk.preferences.full_screen)},
          [&] { shortcut.act(ui, desk); }};
}

Offer offer_of(std::string_view shortcut, Ui& ui, Desk& desk) {
  return offer_of(*std::ranges::find(kShortcuts, shortcut, &Shortcut::name), ui, desk);
}

void handle_shortcuts(Ui& ui, Desk& desk) {
  if (ui.is_key_taken() || ui.has_popup()) return;
  for (const Shortcut& shortcut : kShortcuts) {
    // A text field keeps the keys, but for those that it has no use for.
    const bool is_free = !ui.has_keyboard() || shortcut.chord.held == Held::ctrl;
    if (is_free && applies(shortcut, desk) && is_pressed(shortcut.chord)) shortcut.act(ui, desk);
  }
  for (const auto& [key, name] : kHabits) {
    if (is_pressed({key})) offer_of(name, ui, desk).act();
  }
  if (!ui.has_keyboard()) pick_view_by_digit(desk);
}

}  // namespace regionlab::gui
