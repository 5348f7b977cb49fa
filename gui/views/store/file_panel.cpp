#include "gui/views/store/file_panel.h"

#include <fmt/format.h>

#include "engine/model/describe.h"
#include "engine/store/key_value.h"
#include "gui/model/data/cell_words.h"
#include "gui/toolkit/controls.h"

namespace regionlab::gui {
namespace {

constexpr float kLineHeight = 21;
constexpr float kBitPitch = 6;

// Returns the room that is left in it.
Rect draw_box(Ui& ui, std::string_view name, const Rect& area, Words title, Words detail) {
  ui.name(name, area);
  ui.fill(area, ui.colors().card, 8);
  Rect inside = area.inset(4, 4);
  Rect heading = inside.cut_top(22, 1).inset(6, 0);
  ui.write_next(heading, title, kSmallStrong, ui.colors().text);
  ui.write(heading, detail, kSmall, ui.colors().muted);
  return inside;
}

}  // namespace

FilePanel::FilePanel(SelectedFile selected, store::StoreFile file)
    : selected_(std::move(selected)),
      anatomy_(std::move(file)),
      block_(anatomy_.block_for(anatomy_.file().from_row())) {}

void FilePanel::open_block(std::size_t place) {
  if (std::exchange(block_, place) != place) must_rewind_cells_ = true;
}

bool FilePanel::draw(Ui& ui, Workspace& workspace, const RegionSight& sight, Rect area) {
  const Palette& colors = ui.colors();
  const store::StoreFile& file = anatomy_.file();
  const bool is_wide = area.width > 820;
  Rect header = area.cut_top(28, 6);
  const Button back{.label = Phrase{"Back", "返回"},
                    .hint = Phrase{"To the whole region  Esc", "回到整个 Region  Esc"},
                    .lead = Icon::previous};
  const bool closes = ui.button("file-back", header.cut_left(ui.width_of(back), 10), back) || ui.take(Key::escape);
  if (!is_wide) {
    const Words labels[] = {Phrase{"Blocks", "数据块"}, Phrase{"Bloom filter", "布隆过滤器"}};
    const auto picked = segments(ui, "file-part", header.cut_right(width_of_segments(ui, labels), 8).with_height(26),
                                 labels, shows_bloom_ ? 1 : 0);
    if (picked) shows_bloom_ = *picked == 1;
  }
  ui.write_next(header, title_of_file(file.name()), kStrong, colors.text, 10);
  if (find_file(sight, selected_) == nullptr)
    write_status(ui, header, {{"not in use at this moment", "此刻不在使用中"}, Tone::warning});
  ui.write(header,
           text("{} · {} · rows {} to {}", "{} · {} · 行键 {} 到 {}", format_size(file.size()),
                count_cells(file.info().cell_count), legible(file.info().first_row), legible(file.info().last_row)),
           kSmall, colors.muted);

  draw_map(ui, area.cut_top(area.height > 280 ? 50 : 42, 8));
  if (is_wide || shows_bloom_) draw_bloom(ui, is_wide ? area.cut_right(std::max(area.width * 0.26F, 240.0F), 8) : area);
  if (is_wide || !shows_bloom_) {
    draw_index(ui, sight, area.cut_left(area.width * 0.38F, 8));
    draw_cells(ui, workspace, sight.info.table, area);
  }
  return !closes;
}

void FilePanel::draw_map(Ui& ui, Rect area) {
  const Palette& colors = ui.colors();
  ui.name("file-map", area);
  const auto width_of = [&](FilePart part, float least) {
    return std::clamp(area.width * share_of(anatomy_.size_of(part), anatomy_.file().size()), least, area.width * 0.36F);
  };
  const auto draw_part = [&](Rect place, FilePart part, const Text& name, Color color, Phrase meaning) {
    ui.explain(place, name, meaning);
    ui.write(place.cut_bottom(17), name + Text::verbatim(" · " + format_size(anatomy_.size_of(part))), kTiny,
             colors.muted);
    if (part != FilePart::data) ui.fill(place, color, 4);
    return place;
  };
  const float index_width = width_of(FilePart::index, 150);
  const float bloom_width = width_of(FilePart::bloom, 120);
  draw_part(area.cut_right(index_width, 4), FilePart::index, {"Index, trailer", "索引和文件尾"},
            colors.muted.faded(0.45F),
            {"Read once, when the file is opened, and then kept in memory.", "打开文件时读取一次，之后常驻内存。"});
  if (anatomy_.size_of(FilePart::bloom) > 0) {
    draw_part(area.cut_right(bloom_width, 4), FilePart::bloom, {"Bloom", "布隆过滤器"}, colors.accent.faded(0.6F),
              {"The chunks of the Bloom filter, drawn here as one. They are read and cached like data blocks.",
               "布隆过滤器的各个分块，这里画在一起。它们和数据块一样按需读取并缓存。"});
  }
  const std::size_t blocks = anatomy_.block_count();
  const Rect data = draw_part(
      area, FilePart::data, counted(static_cast<std::int64_t>(blocks), "data block", "data blocks", "个数据块"), {},
      {"Sorted cells, cut into blocks. A read fetches a whole block, however little of it is wanted.",
       "有序的单元格被切成数据块。哪怕只要一点数据，读取也要取整个块。"});
  if (blocks == 0) return ui.dashed_outline(data, colors.line, 4);
  const std::size_t drawn = std::min(blocks, static_cast<std::size_t>(data.width / 6) + 1);
  for (std::size_t index = 0; index < drawn; ++index) {
    const bool is_in_half = anatomy_.block(index * blocks / drawn).is_in_half;
    ui.fill(data.column(index, drawn, 2), colors.store_file.faded(is_in_half ? 0.55F : 0.14F), drawn < 60 ? 3 : 0);
  }
  ui.outline(data.column(block_ * drawn / blocks, drawn, 2).inset(-1), colors.text, 3, 2);
  if (ui.touch("file-blocks", data).held) {
    open_block(
        std::min(static_cast<std::size_t>(share_of(ui.mouse().x - data.x, data.width) * real(blocks)), blocks - 1));
    must_reveal_block_ = true;
  }
}

void FilePanel::draw_index(Ui& ui, const RegionSight& sight, Rect area) {
  const Palette& colors = ui.colors();
  const Rect list =
      draw_box(ui, "file-index", area, Phrase{"Index", "索引"}, Phrase{"where each block begins", "每个块从哪里开始"});
  const auto middle = static_cast<std::size_t>(list.height / kLineHeight / 2) + 1;
  const VisibleRows rows =
      ui.begin_list("file-index-list", list, anatomy_.block_count(), kLineHeight,
                    std::exchange(must_reveal_block_, false) ? std::optional(block_ + middle) : std::nullopt);
  const std::vector<bool> cached = anatomy_.cached(sight, rows.first, rows.end);
  for (std::size_t place = rows.first; place < rows.end; ++place) {
    const BlockEntry block = anatomy_.block(place);
    const Touch touch = ui.touch(fmt::format("block/{}", place), rows.row(place));
    if (touch.clicked) open_block(place);
    draw_line_background(ui, rows.row(place), place == block_, touch.hovered);
    Rect line = rows.row(place).inset(6, 0);
    ui.write(line.cut_left(anatomy_.block_count() > 999 ? 36 : 24, 7), std::to_string(place + 1), kTiny, colors.faint,
             Align::right);
    const Rect mark = line.cut_right(12, 4);
    if (cached[place - rows.first]) draw_icon(ui, Icon::block_cache, mark.center(), 11, colors.block_cache);
    if (line.width > 170) ui.write_last(line, format_size(block.handle.size), kTiny, colors.muted);
    ui.write(line, legible(block.first_row), kSmallCode, block.is_in_half ? colors.text : colors.faint);
    ui.tooltip(
        touch, legible(block.first_row),
        text("{} at offset {}. ", "{}，偏移 {}。", format_size(block.handle.size), format_count(block.handle.offset)) +
            (!block.is_in_half            ? Text{"It lies in the other half, which this reference never reads.",
                                                 "它位于另一半，这个引用不会读它。"}
             : cached[place - rows.first] ? Text{"It is in the block cache.", "它在 BlockCache 中。"}
                                          : Text{"Reading it takes a trip to the disk.", "读取它需要访问磁盘。"}));
  }
  ui.end_list();
}

void FilePanel::draw_cells(Ui& ui, Workspace& workspace, const TableName& table, Rect area) {
  const Palette& colors = ui.colors();
  const store::SortedCells* cells = anatomy_.block_count() == 0 ? nullptr : anatomy_.cells_of(block_);
  const Rect list = draw_box(
      ui, "file-cells", area, text("Block {}", "第 {} 块", block_ + 1),
      cells == nullptr ? Text{} : count_cells(static_cast<std::int64_t>(cells->size())) + Text{", sorted", "，有序"});
  if (cells == nullptr) {
    ui.write(list,
             anatomy_.block_count() == 0 ? Phrase{"The file has no cells.", "文件中没有单元格。"}
                                         : Phrase{"This block is damaged.", "这个块已损坏。"},
             kSmall, colors.faint, Align::center);
    return;
  }
  const VisibleRows rows =
      ui.begin_list("file-cell-list", list, cells->size(), kLineHeight,
                    std::exchange(must_rewind_cells_, false) ? std::optional<std::size_t>(0) : std::nullopt);
  float key_width = 40;
  for (std::size_t index = rows.first; index < rows.end; ++index)
    key_width = std::max(key_width, ui.width_of(legible(store::row_of((*cells)[index])), kSmallCode) + 1);
  for (std::size_t index = rows.first; index < rows.end; ++index) {
    const store::CellView cell = store::read_key_value((*cells)[index]);
    const SelectedCell selection = selection_of(table, cell);
    const Touch touch = ui.touch(fmt::format("block-cell/{}", index), rows.row(index));
    if (touch.clicked) workspace.selection = selection;
    draw_line_background(ui, rows.row(index), workspace.selection == Selection(selection), touch.hovered);
    Rect line = rows.row(index).inset(7, 0);
    ui.write(line.cut_left(std::min(key_width, line.width * 0.45F), 10), legible(cell.row), kSmallCode, colors.text);
    if (line.width > 220) ui.write_last(line, format_timestamp(cell.timestamp), kTiny, colors.faint);
    ui.write(line, summary_of(cell), kSmallCode, cell.is_marker() ? colors.danger : colors.muted);
    ui.tooltip(touch, legible(cell.row), Phrase{"Click for its life story.", "点击查看它的经历。"});
  }
  ui.end_list();
}

void FilePanel::draw_bloom(Ui& ui, Rect area) {
  const Palette& colors = ui.colors();
  Rect inside =
      draw_box(ui, "file-bloom", area, Phrase{"Bloom filter", "布隆过滤器"}, name_of(anatomy_.file().info().bloom))
          .inset(6, 0);
  const Bytes row = to_bytes_binary(tried_row_);
  const Status answer = row.empty() ? Status{{"Type a row key to see whether a get would have to read this file.",
                                              "输入一个行键，看看 get 是否需要读这个文件。"},
                                             Tone::muted}
                                    : anatomy_.try_row(row);
  ui.paragraph(inside.cut_bottom(inside.width > 420 ? 20 : 38, 4), answer.text, kSmall, colors.of(answer.tone));
  const std::string before = tried_row_;
  boxed_field(ui, "bloom-row", inside.cut_bottom(26, 6), tried_row_,
              {Phrase{"Try a row key", "试一个行键"}, kSmallCode});
  if (tried_row_ != before && anatomy_.block_count() > 0) {
    open_block(anatomy_.block_for(to_bytes_binary(tried_row_)));
    must_reveal_block_ = true;
  }

  const auto across = static_cast<std::size_t>(inside.width / kBitPitch);
  const BloomSight bloom =
      anatomy_.bloom(row, across * static_cast<std::size_t>(std::max(inside.height - 40, 0.0F) / kBitPitch));
  if (bloom.bit_count == 0) {
    ui.paragraph(inside,
                 Phrase{"This file has none, so only its key range can spare a get from reading it.",
                        "该文件没有布隆过滤器，只有行键范围能让 get 跳过它。"},
                 kSmall, colors.muted);
    return;
  }
  ui.write(inside.cut_top(18),
           text("{} bits, {:.0f}% set, {} for each key", "{} 位，{:.0f}% 为 1，每个键占 {} 位",
                format_count(bloom.bit_count), bloom.share_set * 100, bloom.probes),
           kSmall, colors.muted);
  const double wrong = bloom.false_positive_rate * 100;
  ui.write(inside.cut_top(18, 4),
           wrong < 0.01 ? Text{"False \"maybe\": under 0.01%", "误判率低于 0.01%"}
                        : text("False \"maybe\": about {:.2f}%", "误判率约 {:.2f}%", wrong),
           kSmall, colors.muted);
  std::vector<Tile> tiles;
  tiles.reserve(bloom.bits.size());
  for (std::size_t bit = 0; bit < bloom.bits.size(); ++bit) {
    const std::size_t line = bit / across;
    tiles.push_back({{inside.x + kBitPitch * real(bit % across), inside.y + kBitPitch * real(line), kBitPitch - 1.5F,
                      kBitPitch - 1.5F},
                     bloom.bits[bit] ? colors.accent : colors.line.faded(0.6F)});
  }
  ui.fill(tiles);
  ui.explain(
      inside, text("The first {} bits", "前 {} 位", format_count(std::ssize(bloom.bits))),
      Phrase{"Each key in the file sets a few bits. If one of a key's bits is clear, the file certainly lacks it.",
             "文件中的每个键都会把若干位置 1。只要某个键对应的位有一个是 0，文件里就肯定没有它。"});
}

}  // namespace regionlab::gui
