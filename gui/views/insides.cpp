#include "gui/views/insides.h"

#include <chrono>

#include "gui/model/data/cell_words.h"

namespace regionlab::gui {
namespace {

// While the playhead moves. A view and the inspector may each take one, and the run needs the rest of the frame.
constexpr std::chrono::microseconds kLongestSlice{1200};

float radius_of(const Rect& file) { return std::min({5.0F, file.width / 3, file.height / 3}); }

}  // namespace

void work_in_slices(Ui& ui, const Workspace& workspace, const std::function<bool()>& work) {
  const auto deadline = std::chrono::steady_clock::now() + kLongestSlice;
  while (!work()) {
    if (!ui.has_time() || (workspace.player().is_moving() && std::chrono::steady_clock::now() > deadline))
      return ui.keep_working();
  }
}

void write_icon(const Ui& ui, Rect& row, Icon icon, Color color, float size) {
  if (row.width >= size) draw_icon(ui, icon, row.cut_left(size, 6).center(), size, color);
}

void write_status(const Ui& ui, Rect& row, const Status& status, Font font) {
  const Color ink = ui.colors().of(status.tone);
  if (status.tone > Tone::muted) write_icon(ui, row, icon_of(status.tone), ink, std::round(font.size - 1));
  ui.write_next(row, status.text, font, ink);
}

void write_place(const Ui& ui, Rect& row, std::string_view file, float strength) {
  const Palette& colors = ui.colors();
  const bool borrowed = is_borrowed_name(file);
  const Color ink = (file.empty() ? colors.memstore : borrowed ? colors.reference : colors.store_file).faded(strength);
  write_icon(ui, row, file.empty() ? Icon::memstore : borrowed ? Icon::reference : Icon::store_file, ink);
  ui.write_next(row, file.empty() ? "MemStore" : short_name(file), file.empty() ? kSmall : kSmallCode, ink);
}

void draw_file_shape(const Ui& ui, const Rect& area, FileLook look) {
  const Palette& colors = ui.colors();
  const float radius = radius_of(area);
  if (look == FileLook::own) {
    ui.fill(area, colors.panel.mixed(colors.store_file, 0.34F), radius);
    ui.outline(area, colors.store_file, radius, 1.25F);
  } else if (look == FileLook::borrowed) {
    ui.fill(area, colors.panel, radius);
    ui.hatch(area.inset(1), colors.reference.faded(0.22F), 7);
    ui.dashed_outline(area, colors.reference, radius);
  } else {
    ui.fill(area, colors.panel.mixed(colors.store_file, 0.08F), radius);
    ui.outline(area, colors.store_file.faded(0.35F), radius);
  }
}

void draw_growing_file(const Ui& ui, const Rect& area, float share) {
  const Palette& colors = ui.colors();
  ui.fill(area, colors.panel, radius_of(area));
  if (share > 0) ui.fill(area.left_share(share), colors.panel.mixed(colors.store_file, 0.45F), radius_of(area));
  ui.dashed_outline(area, colors.store_file, radius_of(area));
}

float height_of_note(const Rect& view) { return view.width < 860 || view.height > 480 ? 68.0F : 52.0F; }

void draw_note(Ui& ui, Workspace& workspace, std::string_view name, const Note& note, Rect area) {
  const Palette& colors = ui.colors();
  ui.name(name, area);
  ui.fill(area, colors.card, kControlRadius);
  area = area.inset(12, 4);
  const Font font = area.height > 59 ? Font{Face::regular, 13} : kSmall;
  const float button_width = 58;
  const bool is_one_line = area.height < 20 + 2 * font.line_height();
  const std::size_t shown = std::min<std::size_t>(ui.wrap(note.body, font, area.width).size(), is_one_line ? 1 : 2);
  Rect block = area.with_height(21 + font.line_height() * real(shown));
  Rect title = block.cut_top(21);
  if (note.event != 0) {
    const Rect place = title.cut_right(button_width, 6);
    const Touch touch = ui.touch(std::string(name) + "-why", place);
    ui.write(place, Phrase{"Why?", "为什么？"}, kSmallStrong, touch.hovered ? colors.text : colors.accent,
             Align::right);
    ui.tooltip(touch, {}, Phrase{"Show its chain of causes in the inspector.", "在检查器中显示它的因果链。"});
    if (touch.clicked) workspace.selection = note.event;
  }
  if (note.title.tone > Tone::muted) write_icon(ui, title, icon_of(note.title.tone), colors.of(note.title.tone));
  ui.write(title, note.title.text, kStrong, colors.text);
  block.height += 1;  // against rounding
  if (ui.write_clamped(block, note.body, font, colors.muted)) ui.explain(block, note.title.text, note.body);
}

Text title_of_recovery(NodeId dead) { return text("Recovery of {}", "恢复 {}", name_of(dead)); }

Icon icon_of(Chapter::Kind kind) {
  constexpr Icon kIcons[] = {Icon::request,   Icon::wal,    Icon::memstore, Icon::store_file,
                             Icon::reference, Icon::region, Icon::bolt,     Icon::cross};
  return kIcons[static_cast<std::size_t>(kind)];
}

Color color_of(const Palette& colors, Chapter::Kind kind) {
  const Color inks[] = {colors.request,   colors.wal,    colors.memstore, colors.store_file,
                        colors.reference, colors.region, colors.danger,   colors.danger};
  return inks[static_cast<std::size_t>(kind)];
}

}  // namespace regionlab::gui
