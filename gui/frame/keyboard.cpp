#include "gui/frame/keyboard.h"

#include <imgui.h>

#include "gui/frame/console.h"
#include "gui/frame/event_log.h"
#include "gui/frame/transport.h"
#include "gui/model/event_list.h"

namespace regionlab::gui {
namespace {

constexpr float kZoomStep = 1.1F;
constexpr float kRowHeight = 28;

// A key, or a pair of keys that do opposite things: `act` gets -1 for the first of a pair and +1 otherwise.
struct Shortcut {
  ImGuiKeyChord back, forth;
  Phrase keys, meaning;
  void (*act)(const Controls& controls, int direction);
};

std::size_t cycled(std::size_t index, std::size_t count, int direction) {
  return (index + (direction > 0 ? 1 : count - 1)) % count;
}

void step(const Controls& controls, int direction) {
  const EventTest test = test_for(controls.preferences.least_importance);
  direction > 0 ? controls.workspace.player().step_forward(test) : controls.workspace.player().step_back(test);
}

void jump(const Controls& controls, int direction) {
  Player& player = controls.workspace.player();
  player.seek(player.playhead() + (1_s).scaled(player.speed() * direction));
}

void to_end(const Controls& controls, int direction) {
  controls.workspace.player().seek(direction > 0 ? controls.workspace.player().horizon() : Duration{});
}

void change_speed(const Controls& controls, int direction) {
  Player& player = controls.workspace.player();
  if (direction > 0 || player.speed_index() > 0) player.set_speed(player.speed_index() + direction);
}

void change_branch(const Controls& controls, int direction) {
  Player& player = controls.workspace.player();
  player.switch_to(cycled(player.timeline().current_branch(), player.timeline().branches().size(), direction),
                   player.playhead());
}

void select_next(const Controls& controls, int direction) {
  const ClusterModel& cluster = controls.workspace.cluster();
  std::vector<Selection> order{{}};
  for (const ServerCard& server : cluster.servers) order.emplace_back(server.node);
  for (const NodeGroup* group :
       {&cluster.masters, &cluster.coordinators, &cluster.storage.datanodes, &cluster.clients}) {
    for (const NodeCard& card : group->members) order.emplace_back(card.node);
  }
  for (const ServerCard& server : cluster.servers) {
    for (const RegionChip& chip : server.regions) order.emplace_back(chip.info.id);
  }
  const auto index = static_cast<std::size_t>(std::ranges::find(order, controls.workspace.selection) - order.begin());
  controls.workspace.selection = order[cycled(index % order.size(), order.size(), direction)];
}

void dismiss(const Controls& controls, int) {
  if (!std::exchange(controls.workspace.notice, std::nullopt)) controls.workspace.selection = {};
}

void focus(const Controls& controls, std::string_view field) {
  controls.preferences.shows_console = true;
  controls.ui.focus(field);
}

constexpr Shortcut kShortcuts[] = {
    {0,
     ImGuiKey_Space,
     {"Space", "空格"},
     {"Play or pause", "播放或暂停"},
     [](const Controls& on, int) { on.workspace.player().toggle(); }},
    {ImGuiKey_LeftArrow, ImGuiKey_RightArrow, {"← →", "← →"}, {"Previous or next event", "上一个或下一个事件"}, step},
    {ImGuiMod_Shift | ImGuiKey_LeftArrow,
     ImGuiMod_Shift | ImGuiKey_RightArrow,
     {"Shift ← →", "Shift ← →"},
     {"A second of play back or on", "后退或前进一秒的播放量"},
     jump},
    {ImGuiKey_Home, ImGuiKey_End, {"Home End", "Home End"}, {"Start or end", "开头或结尾"}, to_end},
    {ImGuiKey_Minus, ImGuiKey_Equal, {"- =", "- ="}, {"Slower or faster", "减速或加速"}, change_speed},
    {0,
     ImGuiKey_U,
     {"U", "U"},
     {"Run until…", "运行至……"},
     [](const Controls& on, int) { on.ui.open_menu(kUntilMenu, on.ui.find(kUntilMenu).value_or(Rect{}).origin()); }},
    {ImGuiKey_UpArrow, ImGuiKey_DownArrow, {"↑ ↓", "↑ ↓"}, {"Another branch", "切换分支"}, change_branch},
    {ImGuiMod_Shift | ImGuiKey_N,
     ImGuiKey_N,
     {"N", "N"},
     {"Select the next node or region", "选择下一个节点或 Region"},
     select_next},
    {0,
     ImGuiKey_A,
     {"A", "A"},
     {"Act on the selection", "操作所选对象"},
     [](const Controls& on, int) { on.ui.open_menu(kActionsMenu, {320, 160}); }},
    {0, ImGuiKey_Escape, {"Esc", "Esc"}, {"Leave, close or deselect", "退出输入、关闭或取消选择"}, dismiss},
    {0,
     ImGuiKey_Enter,
     {"Enter", "Enter"},
     {"Type in the console", "在控制台中输入"},
     [](const Controls& on, int) { focus(on, kConsoleField); }},
    {0,
     ImGuiKey_Slash,
     {"/", "/"},
     {"Filter the events", "筛选事件"},
     [](const Controls& on, int) { focus(on, kFilterField); }},
    {ImGuiMod_Shift | ImGuiKey_V,
     ImGuiKey_V,
     {"V", "V"},
     {"Next view", "下一个视图"},
     [](const Controls& on, int way) {
       on.workspace.view = on.views[cycled(index_of_view(on.views, on.workspace.view), on.views.size(), way)].name;
     }},
    {0,
     ImGuiKey_I,
     {"I", "I"},
     {"Hide or show the inspector", "隐藏或显示检查器"},
     [](const Controls& on, int) { on.preferences.shows_inspector = !on.preferences.shows_inspector; }},
    {0,
     ImGuiKey_C,
     {"C", "C"},
     {"Hide or show console and log", "隐藏或显示控制台与日志"},
     [](const Controls& on, int) { on.preferences.shows_console = !on.preferences.shows_console; }},
    {ImGuiMod_Ctrl | ImGuiKey_Minus,
     ImGuiMod_Ctrl | ImGuiKey_Equal,
     {"Ctrl - =", "Ctrl - ="},
     {"Smaller or larger", "缩小或放大"},
     [](const Controls& on, int way) { on.preferences.scale = on.ui.scale() * std::pow(kZoomStep, real(way)); }},
    {0,
     ImGuiMod_Ctrl | ImGuiKey_0,
     {"Ctrl 0", "Ctrl 0"},
     {"Scale with the window", "随窗口大小缩放"},
     [](const Controls& on, int) { on.preferences.scale.reset(); }},
    {0,
     ImGuiKey_T,
     {"T", "T"},
     {"Light or dark", "浅色或深色"},
     [](const Controls& on, int) { on.preferences.switch_theme(); }},
    {0,
     ImGuiKey_L,
     {"L", "L"},
     {"English or 中文", "中文或 English"},
     [](const Controls& on, int) { on.preferences.switch_language(); }},
    {ImGuiKey_F1,
     ImGuiMod_Shift | ImGuiKey_Slash,
     {"?", "?"},
     {"This sheet", "本说明"},
     [](const Controls& on, int) { on.ui.open_menu(kHelpSheet, {}); }},
};

constexpr Phrase kMouseHelp{
    "Right-click a node or a region to act on it, and drag a region to another server to move it. Drag the timeline to "
    "go back. Acting in the past starts a branch, and keeps the old future in its own lane. In the console, Tab "
    "completes and ↑ recalls.",
    "右键单击节点或 Region 可对其操作；把 Region 拖到另一台服务器即可迁移。拖动时间轴可以回到过去；在过去执行操作会"
    "开启新分支，原来的未来保留在自己的轨道上。在控制台中，Tab 补全，↑ 调出历史。"};

}  // namespace

void handle_shortcuts(const Controls& controls) {
  if (controls.ui.has_keyboard() || controls.ui.is_key_taken()) return;
  for (const Shortcut& shortcut : kShortcuts) {
    if (shortcut.back != 0 && ImGui::IsKeyChordPressed(shortcut.back)) shortcut.act(controls, -1);
    if (ImGui::IsKeyChordPressed(shortcut.forth)) shortcut.act(controls, 1);
  }
}

void draw_help_sheet(Ui& ui) {
  constexpr std::size_t kRows = (std::size(kShortcuts) + 1) / 2;
  const std::optional<Rect> sheet = ui.begin_sheet(kHelpSheet, 760, 160 + kRowHeight * kRows);
  if (!sheet) return;
  const Palette& colors = ui.colors();
  Rect area = sheet->inset(28, 20);
  ui.write(area.cut_top(28, 12), Phrase{"Keys and mouse", "键盘与鼠标操作"}, {Face::bold, 19}, colors.text);
  const Rect table = area.cut_top(kRowHeight * kRows, 16);
  Rect columns[] = {table.column(0, 2, 20), table.column(1, 2, 20)};
  for (std::size_t index = 0; index < std::size(kShortcuts); ++index) {
    Rect row = columns[index / kRows].cut_top(kRowHeight);
    Rect cap = row.cut_left(92, 12).with_height(22);
    cap = cap.cut_right(ui.width_of(kShortcuts[index].keys, kCaption) + 16);
    ui.fill(cap, colors.text.faded(0.1F), 5);
    ui.write(cap, kShortcuts[index].keys, kCaption, colors.text, Align::center);
    ui.write(row, kShortcuts[index].meaning, kBody, colors.text);
  }
  ui.paragraph(area, kMouseHelp, kBody, colors.muted);
  ui.end_sheet();
}

}  // namespace regionlab::gui
