#include "gui/views/recovery/edit_journey.h"

namespace regionlab::gui {
namespace {

constexpr float kArrowGap = 20;

struct Stand {
  Icon icon;
  Color color;
  Text name, detail;
};

}  // namespace

void EditJourney::draw(Ui& ui, const RecoveryStudy& study, const DeadEdit& edit, NodeId dead, Rect area) {
  const Palette& colors = ui.colors();
  const NodeId heir = study.fates().replay_of(edit.region).server;
  const Stand stands[] = {
      {Icon::cross, colors.danger, Text::verbatim("MemStore"), text("lost with {}", "随 {} 丢失", name_of(dead))},
      {Icon::wal, colors.wal, Text::verbatim("WAL"), {"safe in HDFS", "存于 HDFS"}},
      {Icon::wal, colors.wal, {"Split WAL", "切分结果"}, Text::verbatim("recovered.edits")},
      {Icon::memstore, colors.memstore, Text::verbatim("MemStore"),
       heir ? text("on {}", "在 {} 上", name_of(heir)) : Text{"on a new server", "在新服务器上"}},
      {Icon::store_file, colors.store_file, Text::verbatim("HFile"), {"flushed", "已刷写"}}};
  const auto reached = static_cast<std::size_t>(study.fates().station_of(edit));
  const bool travels = !edit.flushed && reached > 0;
  ui.name("edit-journey", area);

  Rect slot;
  for (std::size_t index = 0; index < std::size(stands); ++index) {
    const Stand& stand = stands[index];
    const Rect place = area.column(index, std::size(stands), kArrowGap);
    const bool is_passed = index == reached || index == 0 || (travels && index < reached);
    if (index == 0) {
      ui.dashed_outline(place, colors.danger.faded(0.8F), 7);
    } else {
      ui.fill(place, stand.color.faded(is_passed ? 0.14F : 0.04F), 7);
      ui.outline(place, is_passed ? stand.color.faded(index == reached ? 1 : 0.4F) : colors.line, 7);
    }
    if (index > 1) {
      const Point tip = place.at(0, 0.5F) - Point{3, 0};
      ui.arrow(tip - Point{kArrowGap - 6, 0}, tip, travels && index <= reached ? colors.text : colors.faint);
    }
    Rect inside = place.inset(6, 5);
    Rect title = inside.cut_top(18);
    write_icon(ui, title, stand.icon, is_passed ? stand.color : colors.faint, 12);
    ui.write(title, stand.name, kSmallStrong, is_passed ? colors.text : colors.faint);
    ui.write(inside.cut_top(15, 2), stand.detail, kTiny, is_passed ? colors.muted : colors.faint);
    if (index == reached) slot = inside.with_height(std::min(inside.height, 44.0F));
  }

  motion_.advance(ui.frame_seconds(), hash_bytes(name_of(dead), edit.sequence), ui.reduced_motion());
  const Rect chip = motion_.place("edit", slot, slot);
  if (motion_.is_moving()) ui.keep_drawing();
  const EditWords words = study.log().words_of(edit);
  ui.fill(chip, colors.panel.mixed(stands[reached].color, 0.4F), 5);
  ui.outline(chip, stands[reached].color, 5, 1.5F);
  Rect lines = chip.inset(5, 0).with_height(chip.height < 36 ? 18 : 33);
  ui.write(lines.cut_top(18), words.row, kSmallStrong, colors.text, Align::center);
  // Without its column, if there is no room for that.
  const std::size_t value = ui.width_of(words.change, kTiny) > lines.width ? words.change.find("= ") : 0;
  if (lines.height > 0)
    ui.write(lines, words.change.substr(value == std::string::npos ? 0 : value), kTiny, colors.text, Align::center);
}

}  // namespace regionlab::gui
