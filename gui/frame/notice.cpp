#include "gui/frame/notice.h"

#include "gui/frame/parts.h"

namespace regionlab::gui {
namespace {

constexpr std::size_t kMostLines = 5;
constexpr float kCodeRow = 19;

}  // namespace

void Notice::draw(Ui& ui, Workspace& workspace, Rect& area) {
  if (!workspace.notice) return forget_excerpt();
  const Status notice = *workspace.notice;
  if (std::exchange(shown_, notice.text) != notice.text) excerpt_ = excerpt_for(notice.text);
  const Color color = ui.colors().of(notice.tone);
  const float words =
      kBody.line_height() * real(std::min(ui.wrap(notice.text, kBody, area.width - 146).size(), kMostLines));
  const float code = excerpt_.lines.empty() ? 0 : kCodeRow * real(excerpt_.lines.size()) + 12;

  Rect banner = area.cut_top(words + code + 18, kGap);
  ui.fill(banner, ui.colors().panel.mixed(color, 0.14F), kPanelRadius);
  ui.name("notice", banner);
  draw_icon(ui, notice.tone == Tone::good ? Icon::check : Icon::alert, banner.cut_left(42).cut_top(38).center(), 15,
            color);
  Rect buttons = banner.cut_right(104).cut_top(38).inset(4);
  if (last_button(ui, "dismiss", buttons, {.icon = Icon::cross, .quiet = true})) workspace.notice.reset();
  if (last_button(ui, "copy-notice", buttons, {.label = Phrase{"Copy", "复制"}, .quiet = true}))
    ui.copy_to_clipboard(notice.text.in(ui.language()));
  banner = banner.inset(0, 9);
  ui.write_clamped(banner.cut_top(words + 1, 3), notice.text, kBody, ui.colors().text);
  if (code > 0) draw_excerpt(ui, banner);
}

void Notice::draw_excerpt(const Ui& ui, Rect area) const {
  const Palette& colors = ui.colors();
  ui.fill(area, colors.well, kControlRadius);
  area = area.inset(4);
  std::size_t number = excerpt_.first_line;
  for (const std::string& line : excerpt_.lines) {
    Rect row = area.cut_top(kCodeRow);
    const bool faulty = number == excerpt_.faulty_line;
    if (faulty) ui.fill(row, colors.danger.faded(0.16F), 4);
    ui.write(row.cut_left(56, 14), (faulty ? "→ " : "") + std::to_string(number++), kSmallCode,
             faulty ? colors.danger : colors.faint, Align::right);
    ui.write(row, line, kSmallCode, faulty ? colors.text : colors.muted);
  }
}

}  // namespace regionlab::gui
