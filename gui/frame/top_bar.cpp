#include "gui/frame/top_bar.h"

#include "base/strings.h"
#include "gui/frame/keyboard.h"

namespace regionlab::gui {
namespace {

constexpr float kControlHeight = 32;
constexpr float kTabPadding = 16;
constexpr std::string_view kScenarioMenu = "scenario";
constexpr std::string_view kVariantMenu = "variant";
constexpr std::string_view kDiscardMenu = "discard";

void drop_down(Ui& ui, std::string_view menu, Rect& row, Button button, float widest) {
  button.icon = Icon::expand;
  const Rect area = row.cut_left(std::min(ui.width_of(button), widest), 4);
  if (ui.button(menu, area, button)) ui.open_menu(menu, area.at(0, 1) + Point{0, 4});
}

void draw_tabs(Ui& ui, Workspace& workspace, std::span<const ViewTab> views, Rect row) {
  for (std::size_t index = 0; index < views.size(); ++index) {
    const Rect tab = row.cut_left(ui.width_of(views[index].title, kBody) + 2 * kTabPadding);
    const bool selected = workspace.view == views[index].name;
    if (ui.button(std::string("view/").append(views[index].name), tab,
                  {.label = views[index].title, .selected = selected, .quiet = true})) {
      workspace.view = views[index].name;
    }
    if (selected) ui.fill({tab.x + 10, tab.bottom() - 2, tab.width - 20, 2}, ui.colors().accent, 1);
  }
}

void draw_switches(Ui& ui, Preferences& preferences, Rect& row) {
  const Rect help = row.cut_right(32, 2);
  if (ui.button("help", help, {.label = "?", .hint = Phrase{"Keys and mouse", "键盘与鼠标操作"}, .quiet = true})) {
    ui.open_menu(kHelpSheet, {});
  }
  const Icon other_theme = preferences.theme == Theme::dark ? Icon::sun : Icon::moon;
  if (ui.button("theme", row.cut_right(32, 2),
                {.icon = other_theme, .hint = Phrase{"Light or dark (T)", "浅色或深色（T）"}, .quiet = true})) {
    preferences.switch_theme();
  }
  const Button language{.label = Phrase{"中文", "English"}, .hint = Phrase{"Language (L)", "语言（L）"}, .quiet = true};
  if (ui.button("language", row.cut_right(ui.width_of(language), 12), language)) preferences.switch_language();
}

}  // namespace

void TopBar::draw(Ui& ui, Workspace& workspace, Preferences& preferences, std::span<const ViewTab> views, Rect area) {
  ui.fill(area, ui.colors().panel);
  Rect row = area.inset(18, 0).with_height(kControlHeight);
  draw_icon(ui, Icon::logo, row.cut_left(18, 9).center(), 18, ui.colors().accent);
  ui.write_next(row, "regionlab", {Face::bold, 18}, ui.colors().text, 18);
  draw_switches(ui, preferences, row);

  float tabs = 0;
  for (const ViewTab& tab : views) tabs += ui.width_of(tab.title, kBody) + 2 * kTabPadding;
  pick_scenario(ui, workspace, row, std::max(row.width - tabs - 300, 120.0F));
  pick_variant(ui, workspace, row);
  pick_seed(ui, workspace, row);
  row.cut_left(std::clamp(area.center().x - tabs / 2 - row.x, 0.0F, std::max(row.width - tabs, 0.0F)));
  draw_tabs(ui, workspace, views, row);
  confirm(ui, workspace);
}

void TopBar::pick_scenario(Ui& ui, Workspace& workspace, Rect& row, float widest) {
  drop_down(ui, kScenarioMenu, row,
            {.label = workspace.run().scenario().name,
             .hint = Phrase{"Open another scenario, or drop a file on the window", "打开其他场景，或把文件拖入窗口"},
             .enabled = !workspace.is_opening()},
            widest);
  if (!ui.is_open(kScenarioMenu)) return;
  if (shipped_.empty()) {
    for (const std::string& name : shipped_scenarios())
      shipped_.push_back({.label = load_scenario(name)->name, .code = name});
  }
  for (MenuItem& item : shipped_) item.selected = item.code == workspace.choice().source;
  if (const auto index = ui.menu(kScenarioMenu, shipped_)) open(ui, workspace, {shipped_[*index].code});
}

void TopBar::pick_variant(Ui& ui, Workspace& workspace, Rect& row) {
  const Scenario& scenario = workspace.run().scenario();
  if (scenario.variants.empty()) return;
  const std::string current = scenario.source.variant.empty() ? "base" : scenario.source.variant;
  drop_down(ui, kVariantMenu, row,
            {.label = text("variant {}", "变体 {}", current), .quiet = true, .enabled = !workspace.is_opening()}, 190);
  if (!ui.is_open(kVariantMenu)) return;
  std::vector<MenuItem> items{{.label = Text::verbatim("base")}};
  for (const std::string& name : scenario.variants) items.push_back({.label = Text::verbatim(name)});
  for (MenuItem& item : items) item.selected = item.label.en == current;
  if (const auto index = ui.menu(kVariantMenu, items)) {
    open(ui, workspace, {workspace.choice().source, items[*index].label.en, workspace.choice().seed});
  }
}

void TopBar::pick_seed(Ui& ui, Workspace& workspace, Rect& row) {
  const std::uint64_t seed = workspace.run().world().seed();
  if (std::exchange(shown_seed_, seed) != seed) seed_ = std::to_string(seed);
  row.cut_left(6);
  ui.write_next(row, Phrase{"seed", "种子"}, kBody, ui.colors().muted);
  const Rect field = row.cut_left(std::clamp(ui.width_of(seed_, kBody) + 22, 44.0F, 100.0F), 16).with_height(26);
  ui.fill(field, ui.colors().card, 6);
  if (!ui.text_field("seed", field.inset(9, 0), seed_, {})) return;
  shown_seed_.reset();
  const std::optional<std::int64_t> typed = parse_integer(seed_);
  if (typed && *typed >= 0) {
    open(ui, workspace, {workspace.choice().source, workspace.choice().variant, static_cast<std::uint64_t>(*typed)});
  } else {
    workspace.notice = {{"A seed is a whole number, such as 7.", "种子应为非负整数，例如 7。"}, Tone::warning};
  }
}

void TopBar::open(Ui& ui, Workspace& workspace, const Choice& choice) {
  if (!workspace.has_unsaved_work()) return workspace.open(choice);
  awaiting_consent_ = choice;
  ui.open_menu(kDiscardMenu, {150, 46});
}

void TopBar::confirm(Ui& ui, Workspace& workspace) {
  if (!ui.is_open(kDiscardMenu)) return;
  const MenuItem items[] = {
      {{"Keep this run", "保留当前运行"}},
      {{"Discard it and open", "放弃并打开"},
       {"What you typed and clicked in this run will be lost, with its branches.",
        "你在本次运行中的输入、操作及各个分支都将丢失。"}},
  };
  if (ui.menu(kDiscardMenu, items) == 1U) workspace.open(awaiting_consent_);
}

}  // namespace regionlab::gui
