#include "gui/frame/top_bar.h"

#include "base/strings.h"
#include "gui/frame/offers.h"
#include "gui/frame/shortcuts.h"
#include "gui/toolkit/controls.h"
#include "lab/results/result.h"

namespace regionlab::gui {
namespace {

constexpr float kControlHeight = 32;
constexpr float kRoomyWidth = 1500;
constexpr std::string_view kSeedSheet = "seed-sheet";
constexpr std::string_view kMoreMenu = "more";

void draw_shortcut_menu(Ui& ui, Desk& desk, std::string_view menu, std::initializer_list<std::string_view> names) {
  std::vector<Offer> offers;
  for (const std::string_view name : names) offers.push_back(offer_of(name, ui, desk));
  draw_menu(ui, menu, offers);
}

// It does what the shortcut of its name does.
void draw_tool(Ui& ui, Desk& desk, Rect& row, std::string_view name, Button button) {
  const Offer offer = offer_of(name, ui, desk);
  const Text hint = text("{} ({})", "{}（{}）", offer.item.label, offer.item.code);
  button.hint = hint;
  button.quiet = true;
  if (last_button(ui, name, row, button)) offer.act();
}

void draw_tools(Ui& ui, Desk& desk, Rect& row, bool roomy) {
  const Button more{.icon = Icon::more, .hint = Phrase{"More", "更多"}, .quiet = true};
  if (drop_down(ui, kMoreMenu, row.cut_right(32, 2), more)) {
    draw_shortcut_menu(
        ui, desk, kMoreMenu,
        {"palette", "export", "inspector", "lower", "full-screen", "larger", "smaller", "fit", "motion", "help"});
  }
  draw_tool(ui, desk, row, "help", {.label = "?"});
  draw_tool(ui, desk, row, "theme", {.icon = desk.preferences.theme == Theme::dark ? Icon::sun : Icon::moon});
  draw_tool(ui, desk, row, "language", {.label = Phrase{"中文", "EN"}});
  if (desk.page != Page::run || desk.workspace.operator_only) return;

  ui.fill(row.cut_right(9).with_height(18).inset(4, 0), ui.colors().line);
  const auto tool = [&](Icon icon, Phrase label, bool selected) {
    return roomy ? Button{.label = label, .selected = selected, .lead = icon}
                 : Button{.icon = icon, .selected = selected};
  };
  if (roomy) draw_tool(ui, desk, row, "export", {.icon = Icon::camera});
  draw_tool(ui, desk, row, "compare",
            tool(Icon::side_by_side, {"Compare", "对比"}, desk.side_by_side.second() != nullptr));
  if (ui.is_open(kCompareMenu)) draw_menu(ui, kCompareMenu, comparison_offers(desk));
  if (!desk.in_lesson)
    draw_tool(ui, desk, row, "sandbox", tool(Icon::sliders, {"Sandbox", "沙盒"}, desk.preferences.shows_sandbox));
}

void draw_home(Ui& ui, Desk& desk, Rect& row, bool with_name) {
  constexpr Font kName{Face::bold, 18};
  Rect home = row.cut_left(with_name ? 44 + ui.width_of("regionlab", kName) : 34, 6);
  const Touch touch = ui.touch("gallery", home);
  if (touch.hovered) ui.fill(home, ui.colors().text.faded(0.08F), kControlRadius);
  ui.tooltip(touch, {}, Phrase{"Lessons and scenarios (G)", "课程与场景（G）"});
  if (touch.clicked) desk.page = Page::gallery;
  draw_icon(ui, Icon::logo, home.cut_left(34).center(), 18, ui.colors().accent);
  ui.write(home, "regionlab", kName, ui.colors().text);
}

// In the middle of the window if there is room. Cuts them, and all to their right, off the row.
void draw_tabs(Ui& ui, Desk& desk, Rect& row, const Rect& bar) {
  const float padding = bar.width > kRoomyWidth ? 14.0F : bar.width > 1200 ? 10.0F : 8.0F;
  const auto width_of = [&](const ViewTab& tab) {
    return desk.offers(tab) ? std::max(ui.width_of(tab.title, kBody), 30.0F) + 2 * padding : 0;
  };
  float width = 0;
  for (const ViewTab& tab : desk.views) width += width_of(tab);
  const float left = std::min(std::max(bar.center().x - width / 2, row.x + 400), row.right() - width - 4);
  Rect tabs = row.cut_right(row.right() - left, 6);
  for (const ViewTab& tab : desk.views) {
    const Rect place = tabs.cut_left(width_of(tab));
    const bool selected = desk.workspace.view == tab.name;
    if (ui.button(std::string("view/").append(tab.name), place,
                  {.label = tab.title, .hint = tab.purpose, .selected = selected, .quiet = true}))
      desk.workspace.view = tab.name;
    if (selected) ui.fill({place.x + 8, place.bottom() - 2, place.width - 16, 2}, ui.colors().accent, 1);
  }
}

}  // namespace

void TopBar::draw(Ui& ui, Desk& desk, Rect area) {
  ui.fill(area, ui.colors().panel);
  Rect row = area.inset(10, 0).with_height(kControlHeight);
  const bool roomy = area.width > kRoomyWidth;
  draw_home(ui, desk, row, roomy || desk.page != Page::run);
  draw_tools(ui, desk, row, roomy);
  if (desk.page == Page::run) {
    draw_tabs(ui, desk, row, area);
    draw_what_is_open(ui, desk, row);
    ask_for_seed(ui, desk);
  } else if (desk.has_run) {
    const Text label = desk.in_lesson ? Text{"Back to the lesson", "返回课程"}
                                      : text("Back to {}", "返回“{}”", desk.workspace.run().scenario().name);
    const Button back{.label = label, .lead = Icon::previous};
    row.cut_left(kGap);
    if (ui.button("back", row.cut_left(ui.width_of(back)), back)) desk.page = Page::run;
  }
}

void TopBar::draw_what_is_open(Ui& ui, Desk& desk, Rect row) {
  const Run& run = desk.workspace.run();
  const Scenario& scenario = run.scenario();
  const Text seed = text("seed {}", "种子 {}", run.world().seed());
  const Text variant = scenario.variants.empty() ? seed : Text::verbatim(variant_of(scenario.source) + " · ") + seed;
  const Button variants{
      .label = variant, .icon = Icon::expand, .hint = Phrase{"Variant and seed", "变体与种子"}, .quiet = true};
  const float variant_width = desk.in_lesson ? 0 : std::min(ui.width_of(variants), row.width * 0.42F);

  const bool is_unsaved = !desk.in_lesson && desk.workspace.has_unsaved_work();
  const Text name = desk.workspace.operator_only ? Text{"Drill", "故障演练"} : scenario.name;
  const Text hint = is_unsaved ? name + Text{" (not saved)", "（未保存）"} : name;
  const Button file{
      .label = name, .icon = Icon::expand, .hint = hint, .lead = is_unsaved ? std::optional(Icon::dot) : std::nullopt};
  if (drop_down(ui, kScenarioMenu, row.cut_left(std::min(ui.width_of(file), row.width - variant_width - 2), 2), file))
    draw_shortcut_menu(ui, desk, kScenarioMenu, {"gallery", "new", "open", "save", "export", "again"});
  if (desk.in_lesson || !drop_down(ui, kVariantMenu, row.cut_left(variant_width), variants)) return;

  std::vector<Offer> offers = variant_offers(desk);
  offers.push_back({{{"Another seed…", "换一个种子…"}}, [&] {
                      seed_ = std::to_string(run.world().seed());
                      ui.open_sheet(kSeedSheet);
                      ui.focus("seed");
                    }});
  draw_menu(ui, kVariantMenu, offers);
}

void TopBar::ask_for_seed(Ui& ui, Desk& desk) {
  const std::optional<Rect> sheet = ui.begin_sheet(kSeedSheet, 420, 160);
  if (!sheet) return;
  Rect area = sheet->inset(24, 20);
  ui.write(area.cut_top(28, 4), Phrase{"Seed", "随机种子"}, kHeading, ui.colors().text);
  Rect row = area.cut_bottom(34);
  ui.paragraph(area,
               Phrase{"A whole number, such as 7. The same scenario and seed always give the same run.",
                      "一个非负整数，例如 7。场景和种子相同，运行过程就完全相同。"},
               kProse, ui.colors().muted);
  const std::int64_t seed = parse_integer(seed_).value_or(-1);
  const bool clicked =
      last_button(ui, "use-seed", row, {.label = Phrase{"Run", "运行"}, .enabled = seed >= 0, .primary = true});
  const bool entered = boxed_field(ui, "seed", row, seed_, {});
  if ((clicked || entered) && parse_integer(seed_) >= 0) {
    Choice choice = desk.workspace.choice();
    choice.seed = parse_integer(seed_);
    desk.departure = choice;
    ui.close_sheet();
  }
  ui.end_sheet();
}

}  // namespace regionlab::gui
