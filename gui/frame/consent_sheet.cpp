#include "gui/frame/consent_sheet.h"

#include "gui/frame/parts.h"

namespace regionlab::gui {

std::optional<Consent> draw_consent_sheet(Ui& ui, std::size_t branches) {
  const std::optional<Rect> sheet = ui.begin_sheet(kConsentSheet, 500, 190);
  if (!sheet) return std::nullopt;
  Rect area = sheet->inset(24, 20);
  ui.write(area.cut_top(28, 6), Phrase{"Save this run first?", "要先保存本次运行吗？"}, kHeading, ui.colors().text);
  Rect buttons = area.cut_bottom(34);
  Text loss{"What you typed, clicked and edited here is in no file yet.",
            "你在这里的输入、点击和修改还没有保存到文件。"};
  if (branches > 1) {
    loss = loss + text(" There are {} branches, and a file holds one: that which is on show.",
                       "共有 {} 个分支，每个文件只保存当前显示的那一个。", branches);
  }
  ui.paragraph(area, loss, kBody, ui.colors().muted);

  std::optional<Consent> consent;
  if (last_button(ui, "save-first", buttons, {.label = Phrase{"Save…", "保存…"}, .primary = true}))
    consent = Consent::save_first;
  const bool stays = last_button(ui, "stay", buttons, {.label = Phrase{"Cancel", "取消"}});
  const Button discard{.label = Phrase{"Discard it", "不保存"}};
  if (ui.button("discard", buttons.cut_left(ui.width_of(discard)), discard)) consent = Consent::discard;
  if (!consent && !stays && ui.take(Key::enter)) consent = Consent::save_first;
  if (consent || stays) ui.close_sheet();
  ui.end_sheet();
  return consent;
}

}  // namespace regionlab::gui
