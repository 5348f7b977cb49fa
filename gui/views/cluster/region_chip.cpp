// A region on its server's card: from a chip with its memstore and files, down to a share of a bar.
#include "gui/model/cluster/region_chips.h"
#include "gui/model/data/cell_words.h"
#include "gui/views/cluster/parts.h"

namespace regionlab::gui {
namespace {

constexpr float kLargestPlainTile = 22;
constexpr Font kNarrowChipFont{Face::regular, 12};

// Oldest first, wider with size. A reference is hatched, as it holds no data.
void draw_files(const Ui& ui, const RegionChip& chip, Rect row) {
  const auto width_of = [&](const FileBlock& file) {
    return 8 + 26 * std::sqrt(real(file.size) / real(std::max<std::int64_t>(chip.flush_size, 1)));
  };
  float total = 0;
  for (const FileBlock& file : chip.files) total += width_of(file);
  const float squeeze = std::min(row.width / total, 1.0F);
  for (const FileBlock& file : chip.files) {
    Rect block = row.cut_left(width_of(file) * squeeze);
    block.cut_right(std::min(3.0F, block.width / 3));
    if (file.reference) {
      ui.hatch(block, ui.colors().reference, 5);
      ui.outline(block, ui.colors().reference, 2);
    } else {
      ui.fill(block, ui.colors().store_file, 2.5F);
    }
  }
}

float level_of(const RegionChip& chip) { return chip.progress.value_or(share_of(chip.memstore, chip.flush_size)); }

Color level_color(const Ui& ui, const RegionChip& chip) {
  if (chip.progress) return ui.colors().wal;
  return chip.status.tone == Tone::danger ? ui.colors().danger : ui.colors().memstore;
}

void draw_name(const Ui& ui, const RegionChip& chip, Rect& row, Font font) {
  const bool lit = chip.state == RegionChip::State::serving || chip.state == RegionChip::State::changing;
  const Text range = short_range(chip.info);
  const Color ink = lit ? ui.colors().text : ui.colors().muted;
  if (range.empty()) return ui.write_next(row, chip.info.table, font, ink);
  // The keys tell regions apart, so it is the table's name that gives way.
  const float room = row.width - ui.width_of(range, font) - 5;
  if (room >= std::min(ui.width_of(chip.info.table, font), 52.0F))
    row.cut_left(ui.write({row.x, row.y, room, row.height}, chip.info.table, font, ui.colors().muted), 5);
  ui.write_next(row, range, font, ink);
}

void draw_full_chip(const Ui& ui, const RegionChip& chip, const Rect& area) {
  const Palette& colors = ui.colors();
  const bool narrow = area.width < 170;
  Rect inside = area.inset(narrow ? 7 : 10, std::max((area.height - 38) / 2, 3.0F));
  Rect title = inside.cut_top(inside.height / 2);
  const bool shows_data = chip.state == RegionChip::State::serving;
  draw_name(ui, chip, title, narrow ? kNarrowChipFont : kChipFont);
  if (!shows_data) {
    ui.write(inside, chip.status.text, narrow ? kNarrowChipFont : kSmall, colors.of(chip.status.tone));
    if (chip.progress) ui.meter({inside.x, area.bottom() - 6, inside.width, 3}, *chip.progress, colors.wal);
    return;
  }
  const bool calm = chip.status.text.empty();
  const Text note = !calm || chip.requests_per_second < 0.5
                        ? chip.status.text
                        : text("{}/s", "{}/秒", format_count(std::llround(chip.requests_per_second)));
  const Color ink = calm ? colors.faint : colors.of(chip.status.tone);
  if (ui.width_of(note, kSmall) <= title.width) {
    ui.write(title, note, kSmall, ink, Align::right);
  } else if (!calm) {
    draw_icon(ui, icon_of(chip.status.tone), inside.cut_right(11, 4).center(), 12, ink);
  }
  Rect bars = inside.with_height(9);
  ui.meter(bars.cut_left(area.width * 0.38F, 8), level_of(chip), level_color(ui, chip));
  draw_files(ui, chip, bars);
}

void draw_row_chip(const Ui& ui, const RegionChip& chip, const Rect& area) {
  Rect row = area.inset(7, 0);
  const Rect gauge = row.cut_right(std::max(area.width * 0.2F - 10, 12.0F), 4);
  if (chip.state == RegionChip::State::serving || chip.progress) {
    ui.meter(gauge.with_height(7), level_of(chip), level_color(ui, chip));
  } else {
    draw_icon(ui, icon_of(chip.status.tone), {gauge.right() - 5, gauge.center().y}, 11,
              ui.colors().of(chip.status.tone));
  }
  draw_name(ui, chip, row, kNarrowChipFont);
}

void draw_tile(const Ui& ui, const RegionChip& chip, const Rect& area) {
  if (chip.state == RegionChip::State::serving || chip.progress) {
    Rect tank = area;
    ui.fill(tank, level_color(ui, chip).faded(0.25F), radius_of_chip(area));
    ui.fill(tank.cut_bottom(area.height * level_of(chip)), level_color(ui, chip), radius_of_chip(area));
  } else if (area.width < 8) {
    ui.fill(area, ui.colors().of(chip.status.tone));
  } else {
    draw_icon(ui, icon_of(chip.status.tone), area.center(), area.width * 0.8F, ui.colors().of(chip.status.tone));
  }
}

}  // namespace

float radius_of_chip(const Rect& area) { return area.height < 8 ? 0 : std::min(area.height / 6, 7.0F); }

bool add_plain_tiles(const Ui& ui, const RegionChip& chip, const Rect& area, std::vector<Tile>& tiles) {
  if (area.height > kLargestPlainTile || chip.state != RegionChip::State::serving) return false;
  const Color color = level_color(ui, chip);
  Rect tank = area;
  tiles.push_back({tank.cut_bottom(area.height * level_of(chip)), color});
  tiles.push_back({tank, color.faded(0.25F)});
  return true;
}

void draw_region_chip(Ui& ui, const RegionChip& chip, const Rect& area, ChipSize size) {
  const float radius = radius_of_chip(area);
  const bool absent = chip.state == RegionChip::State::offline || chip.state == RegionChip::State::stale;
  ui.fill(area, absent ? ui.colors().card : ui.colors().well, radius);
  if (chip.state == RegionChip::State::changing) ui.outline(area, ui.colors().of(chip.status.tone), radius, 1.5F);
  switch (size) {
    case ChipSize::full: return draw_full_chip(ui, chip, area);
    case ChipSize::row: return draw_row_chip(ui, chip, area);
    case ChipSize::tile: return draw_tile(ui, chip, area);
    case ChipSize::none: return;
  }
}

void draw_region_bar(const Ui& ui, const ServerCard& server, Rect room, std::size_t most) {
  const Palette& colors = ui.colors();
  if (server.regions.empty()) return;
  if (room.height >= 26) {
    ui.write(room.cut_top(18), counted(std::ssize(server.regions), "region", "regions", "个 Region"), kSmall,
             colors.muted);
  }
  // In the order of RegionChip::State.
  const Color inks[] = {colors.memstore.faded(0.7F), colors.accent, colors.danger, colors.warning};
  std::size_t counts[std::size(inks)]{};
  for (const RegionChip& chip : server.regions) ++counts[static_cast<std::size_t>(chip.state)];
  Rect bar = room.cut_top(14);
  bar = bar.with_height(std::clamp(bar.height - 4, 2.0F, 8.0F));
  const float whole = bar.width;
  // From the right, so that a single region in trouble still shows.
  bar = bar.left_share(std::max(share_of(server.regions.size(), most), 0.1F));
  for (std::size_t state = std::size(inks); state-- > 0;) {
    if (counts[state] > 0) ui.fill(bar.cut_right(std::max(whole * share_of(counts[state], most), 3.0F)), inks[state]);
  }
}

}  // namespace regionlab::gui
