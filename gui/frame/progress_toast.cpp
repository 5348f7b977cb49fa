#include "gui/frame/progress_toast.h"

#include <fmt/format.h>

#include "base/ratio.h"
#include "gui/frame/parts.h"

namespace regionlab::gui {
namespace {

constexpr float kNoticedAfter = 0.35F;

}  // namespace

void ProgressToast::draw(Ui& ui, Desk& desk, const Rect& page) {
  const std::optional<Progress> own = desk.workspace.progress();
  const std::optional<Progress> progress = own ? own : desk.side_by_side.progress();
  lasted_ = progress ? lasted_ + ui.frame_seconds() : 0;
  if (!progress || (lasted_ < kNoticedAfter && !progress->holds_up_frames)) return;

  const Palette& colors = ui.colors();
  const Rect toast = Rect::around({page.center().x, page.y + 52}, 380, 56);
  ui.begin_scrolling("progress", toast.inset(-1));
  ui.fill(toast, colors.floating, kPanelRadius);
  ui.outline(toast, colors.accent, kPanelRadius);
  Rect row = toast.inset(14, 12);
  if (last_button(ui, "cancel", row, {.label = Phrase{"Cancel", "取消"}})) {
    own ? desk.workspace.cancel() : desk.side_by_side.close();
  }
  row.cut_right(6);
  const Rect track = row.cut_bottom(5, 6);
  ui.write_last(row, progress->share ? format_percent(*progress->share) : fmt::format("{:.0f} s", lasted_), kSmall,
                colors.muted);
  ui.write(row, progress->doing, kStrong, colors.text);
  ui.meter(track, progress->share.value_or(0), colors.accent);
  if (!progress->share && !ui.reduced_motion()) {
    const float swing = (1 - std::cos(lasted_ * 3)) / 2;
    ui.fill({track.x + track.width * 0.75F * swing, track.y, track.width / 4, track.height}, colors.accent, 2.5F);
  }
  ui.end_scrolling(toast.y);
}

}  // namespace regionlab::gui
