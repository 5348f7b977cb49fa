#include "gui/frame/command_palette.h"

#include <fmt/format.h>

#include "gui/frame/offers.h"
#include "gui/frame/shortcuts.h"
#include "gui/model/panels/search.h"

namespace regionlab::gui {
namespace {

constexpr std::string_view kPaletteField = "palette-field";
constexpr float kCommandRowHeight = 32;
constexpr std::size_t kCommandRows = 11;

std::vector<Offer> gather(Ui& ui, Desk& desk, const lesson::Progress& progress) {
  std::vector<Offer> all;
  const auto add = [&](Phrase kind, std::vector<Offer> offers) {
    for (Offer& offer : offers) {
      offer.item.label = text("{}: {}", "{}：{}", kind, offer.item.label);
      all.push_back(std::move(offer));
    }
  };
  if (desk.page == Page::run) {
    for (const ViewTab& tab : desk.views) {
      if (desk.offers(tab)) add({"View", "视图"}, {{{Text::of(tab.title)}, [&] { desk.workspace.view = tab.name; }}});
    }
    all.append_range(action_offers(desk.workspace));
  }
  for (const Shortcut& shortcut : shortcuts()) {
    if (shortcut.name != "palette") all.push_back(offer_of(shortcut, ui, desk));
  }
  if (desk.page == Page::run) {
    add({"Run until", "运行至"}, stop_offers(desk.workspace));
    add({"Side by side", "并排对比"}, comparison_offers(desk));
    if (!desk.in_lesson) add({"Variant", "变体"}, variant_offers(desk));
    for (const NodeCard* card : desk.workspace.cluster().nodes())
      add({"Select", "选择"},
          {{{Text::verbatim(card->name)}, [&, node = card->node] { desk.workspace.selection = node; }}});
  }
  for (const ExhibitRow& row : look_at_gallery(progress).search({})) {
    for (const Exhibit& exhibit : row.exhibits) {
      add({row.title.en, row.title.zh}, {{{.label = exhibit.title, .code = exhibit.name},
                                          [&desk, to = departure_to(exhibit)] { desk.departure = to; }}});
    }
  }
  std::erase_if(all, [](const Offer& offer) { return !offer.item.enabled; });
  return all;
}

}  // namespace

void CommandPalette::draw(Ui& ui, Desk& desk, const lesson::Progress& progress) {
  const std::optional<Rect> sheet = ui.begin_sheet(kPaletteSheet, 640, kCommandRowHeight * kCommandRows + 76);
  if (!sheet) return offers_.clear();
  if (offers_.empty()) {
    offers_ = gather(ui, desk, progress);
    words_.clear();
    search();
    ui.focus(kPaletteField);
  }
  Rect area = sheet->inset(12);
  const Phrase hint{"Type a command, a view, a lesson or a scenario", "输入命令、视图、课程或场景的名称"};
  const bool entered = search_field(ui, kPaletteField, area.cut_top(38, 10), words_, {hint, kBody, this});
  if (words_ != searched_) search();

  const Offer* picked = draw_matches(ui, area);
  if (entered && !matches_.empty()) picked = matches_[cursor_];
  if (picked != nullptr) {
    ui.stop_typing();
    ui.close_sheet();
  }
  ui.end_sheet();
  if (picked == nullptr) return;
  picked->act();
  offers_.clear();
}

void CommandPalette::move_cursor(bool up) {
  if (matches_.empty()) return;
  cursor_ = (cursor_ + (up ? matches_.size() - 1 : 1)) % matches_.size();
  cursor_moved_ = true;
}

void CommandPalette::search() {
  matches_.clear();
  for (const Offer& offer : offers_) {
    const MenuItem& item = offer.item;
    if (has_each_word(fmt::format("{} {} {}", item.label.en, item.label.zh, item.code), words_))
      matches_.push_back(&offer);
  }
  searched_ = words_;
  cursor_ = 0;
  cursor_moved_ = true;
}

const Offer* CommandPalette::draw_matches(Ui& ui, const Rect& area) {
  const Palette& colors = ui.colors();
  if (matches_.empty()) ui.write(area, Phrase{"Nothing matches", "没有匹配项"}, kBody, colors.muted, Align::center);
  const std::optional<std::size_t> reveal =
      std::exchange(cursor_moved_, false) ? std::optional(cursor_ + 2) : std::nullopt;
  const VisibleRows visible = ui.begin_list("matches", area, matches_.size(), kCommandRowHeight, reveal);
  const Offer* picked = nullptr;
  for (std::size_t index = visible.first; index < visible.end; ++index) {
    const Touch touch = ui.touch(fmt::format("match/{}", index), visible.row(index));
    if (touch.clicked) picked = matches_[index];
    draw_line_background(ui, visible.row(index), index == cursor_, touch.hovered);
    Rect row = visible.row(index).inset(10, 0);
    ui.write_next(row, matches_[index]->item.label, kBody, colors.text, 16);
    ui.write(row, matches_[index]->item.code, kSmallCode, colors.muted, Align::right);
  }
  ui.end_list();
  return picked;
}

}  // namespace regionlab::gui
