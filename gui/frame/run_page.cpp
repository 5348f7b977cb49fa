#include "gui/frame/run_page.h"

#include "gui/frame/differences_panel.h"
#include "gui/frame/offers.h"
#include "gui/frame/transport.h"
#include "gui/toolkit/controls.h"

namespace regionlab::gui {
namespace {

constexpr float kLowestLower = 88;
constexpr float kTypingLower = 0.28F, kTallLower = 0.42F;
constexpr float kLowestUpper = 330;
constexpr float kNarrowestView = 600;
constexpr std::string_view kSecondScope = "beside/";

void draw_view(Ui& ui, std::span<const ViewTab> views, Workspace& workspace, const Rect& area) {
  views[index_of_view(views, workspace.view)].view->draw(ui, workspace, area);
}

void draw_side_title(Ui& ui, const Workspace& side, Rect row) {
  row = row.inset(8, 0);
  if (side.verdict()) {
    const Tone tone = side.verdict()->passed ? Tone::good : Tone::danger;
    ui.write_last(row, tone == Tone::good ? Phrase{"passed", "通过"} : Phrase{"failed", "未通过"}, kSmall,
                  ui.colors().of(tone), 5);
    draw_icon(ui, icon_of(tone), row.cut_right(12, 8).center(), 12, ui.colors().of(tone));
  }
  ui.write_next(row, name_beside_other(side), kStrong, ui.colors().text, 12);
  for (const diagnosis::Finding& finding : side.findings()) {
    const bool is_current = finding.when.from <= side.run().now() && side.run().now() <= finding.when.to + 1_s;
    if (is_current && ui.width_of(finding.title, kSmall) + 16 < row.width)
      ui.explain(badge(ui, row, finding.title, ui.colors().warning), finding.title, finding.evidence);
  }
}

}  // namespace

Rect RunPage::draw(Ui& ui, Desk& desk, Notice& notice, Rect area) {
  Workspace& workspace = desk.workspace;
  const Preferences& preferences = desk.preferences;
  const bool compares = desk.side_by_side.second() != nullptr;
  if (!desk.offers(desk.views[index_of_view(desk.views, workspace.view)])) workspace.view = "metrics";

  // The left pane has much to say, so it gets the whole height.
  const bool has_pane = desk.in_lesson || preferences.shows_sandbox;
  const Rect pane = has_pane ? area.cut_left(std::clamp(area.width * 0.245F, 320.0F, 400.0F), kGap) : Rect{};
  if (has_pane && !desk.in_lesson) sandbox_.draw(ui, desk, pane);
  if (preferences.shows_console.value_or(!compares || area.height > 950)) draw_lower_panels(ui, desk, area);
  draw_transport(ui, desk, area.cut_bottom(transport_height(workspace), kGap));
  notice.draw(ui, workspace, area);

  const float inspector = std::clamp(area.width * 0.22F, 264.0F, 380.0F);
  const bool has_room = !compares && area.width - inspector > kNarrowestView;
  Rect column = !workspace.operator_only && preferences.shows_inspector.value_or(has_room)
                    ? area.cut_right(inspector, kGap)
                    : Rect{};
  ui.name("view", area);
  if (compares) {
    draw_side_by_side(ui, desk, area);
  } else {
    draw_view(ui, desk.views, workspace, area);
  }
  if (column.width > 0) {
    checks_.draw(ui, workspace, column);
    ui.name("inspector", column);
    inspector_.draw(ui, workspace, desk.views, column);
  }
  if (ui.is_open(kActionsMenu)) draw_menu(ui, kActionsMenu, action_offers(workspace));
  return pane;
}

// Their upper edge can be dragged, and they grow while the user types.
void RunPage::draw_lower_panels(Ui& ui, Desk& desk, Rect& area) {
  const Rect whole = area;
  const float usual = whole.height > 800 ? 0.16F : 0.15F;
  const float share = lower_share_.value_or(is_in_use_ || desk.lesson_uses_shell ? kTypingLower : usual);
  const Rect lower = area.cut_bottom(
      std::clamp(whole.height * share, kLowestLower, std::max(whole.height - kLowestUpper, kLowestLower)));
  const Rect edge = area.cut_bottom(kGap);
  const Touch touch = ui.touch("divider", edge);
  ui.fill(Rect::around(edge.center(), 44, 3), touch.hovered || touch.held ? ui.colors().accent : ui.colors().line,
          1.5F);
  if (touch.dragged) lower_share_ = share_of(whole.bottom() - ui.mouse().y - kGap / 2, whole.height);

  const bool is_tall = share > kTypingLower + 0.02F;
  Rect log = lower;
  const Rect console = log.cut_left(lower.width * (share > usual + 0.02F ? 0.54F : 0.44F), kGap);
  if (console_.draw(ui, desk.workspace, console, is_tall) || (touch.focused && touch.clicked))
    lower_share_ = is_tall ? std::nullopt : std::optional(kTallLower);
  // They never shrink from under the mouse, nor in the middle of a click.
  is_in_use_ = ui.is_typing_in(kConsoleField) || (is_in_use_ && (lower.contains(ui.mouse()) || ui.is_mouse_down()));
  event_log_.draw(ui, desk.workspace, desk.preferences, log);
}

void RunPage::draw_side_by_side(Ui& ui, Desk& desk, Rect area) {
  Workspace& second = *desk.side_by_side.second();
  if (std::exchange(second_run_, desk.side_by_side.openings()) != desk.side_by_side.openings())
    second_views_ = make_views();
  draw_differences(ui, desk.side_by_side, area.cut_bottom(area.height > 620 ? 164 : 122, kGap));

  Rect left = area.column(0, 2, kGap);
  draw_side_title(ui, desk.workspace, left.cut_top(24, 2));
  draw_view(ui, desk.views, desk.workspace, left);

  Rect right = area.column(1, 2, kGap);
  Rect title = right.cut_top(24, 2);
  const Button close{.icon = Icon::cross, .hint = Phrase{"Show one run only", "只显示一个运行"}, .quiet = true};
  const bool closes = last_button(ui, "close-comparison", title, close);
  const Button keep{.label = Phrase{"Keep this one", "保留这一个"},
                    .hint = Phrase{"Go on with this run, in place of the one at the left", "用它替换左侧的运行并继续"},
                    .quiet = true};
  const bool keeps = !desk.in_lesson && last_button(ui, "keep-second", title, keep);
  ui.set_scope(kSecondScope);
  draw_side_title(ui, second, title);
  draw_view(ui, second_views_, second, right);
  const MenuItem only_watched[] = {{.label = {"This run is only for comparison", "这个运行仅供对比"},
                                    .detail = {"Act on the one at the left.", "请在左侧的运行中操作。"},
                                    .enabled = false}};
  ui.menu(kActionsMenu, only_watched);
  ui.set_scope({});
  if (keeps) desk.side_by_side.keep_second();
  if (closes) desk.side_by_side.close();
}

}  // namespace regionlab::gui
