#include "gui/model/data/data_browser.h"

#include <algorithm>

#include "gui/model/store/region_choice.h"

namespace regionlab::gui {
namespace {

constexpr float kShortestStay = 1.5F;  // real seconds
constexpr std::int64_t kLinesAbove = 2;

const CellLine* first_line_of(const TablePage& page, const Bytes& row) {
  const auto found = std::ranges::find(page.lines, row, [](const CellLine& line) { return line.cell.row; });
  return found == page.lines.end() ? nullptr : &*found;
}

}  // namespace

void DataBrowser::follow(const Workspace& workspace, std::size_t lines, float real_seconds) {
  const Run& run = workspace.run();
  held_for_ += real_seconds;
  if (std::exchange(history_, workspace.history()) != workspace.history()) {
    is_stale_ = true;
    request_time_.reset();
  }
  if (std::exchange(inputs_, run.inputs().size()) < run.inputs().size()) {
    is_pinned_ = false;
    held_for_ = kShortestStay;
  }
  if (std::exchange(moment_, workspace.cluster_moment()) != workspace.cluster_moment()) is_stale_ = true;
  if (std::exchange(lines_, lines) != lines) is_stale_ = true;
  follow_shell(workspace);
  follow_selection(workspace);
  if (!std::exchange(is_stale_, false)) return;
  choose_table(workspace);
  read(workspace);
}

void DataBrowser::turn_to(const TableName& table, const Bytes& row) {
  if (std::exchange(table_, table) != table) start_ = {};
  row_ = row;
  has_chosen_row_ = !row.empty();
  read_.reset();
  held_for_ = 0;
  is_stale_ = must_reveal_ = true;
}

void DataBrowser::follow_shell(const Workspace& workspace) {
  const ShellRequest* request = workspace.run().wiretap().latest_shell_request();
  if (request == nullptr || request->time == request_time_ || is_pinned_) return;
  if (workspace.player().is_playing() && held_for_ < kShortestStay) return;
  request_time_ = request->time;
  turn_to(request->region.table, request->row);
  read_ = request->read;
  cell_.reset();
}

void DataBrowser::follow_selection(const Workspace& workspace) {
  if (std::exchange(selection_, workspace.selection) == workspace.selection) return;
  is_pinned_ = true;
  if (const auto* cell = std::get_if<SelectedCell>(&selection_)) {
    const std::shared_ptr<const Scan> shell_read = cell->table == table_ && cell->row == row_ ? read_ : nullptr;
    turn_to(cell->table, cell->row);
    read_ = shell_read;
    cell_ = cell->family.empty() ? std::nullopt : std::optional(*cell);
  } else if (const auto* table = std::get_if<SelectedTable>(&selection_)) {
    turn_to(table->table, {});
    start_ = {};
  } else if (const RegionInfo* region =
                 std::holds_alternative<RegionId>(selection_) ? selected_region(workspace) : nullptr) {
    turn_to(region->table, {});
    start_ = {region->start_key};
  } else if (std::holds_alternative<std::monostate>(selection_)) {
    is_pinned_ = false;
  }
}

// The largest, unless the present one still exists.
void DataBrowser::choose_table(const Workspace& workspace) {
  const RegionChip* largest = nullptr;
  std::int64_t most = -1;
  for (const ServerCard& server : workspace.cluster().servers) {
    for (const RegionChip& chip : server.regions) {
      if (chip.info.table == table_) return;
      if (is_system_table(chip.info.table) || chip.bytes() <= most) continue;
      most = chip.bytes();
      largest = &chip;
    }
  }
  const Run& run = workspace.run();
  if (region_of_row(workspace.chronicle().stores(), run.world(), run.journal(), table_, row_) != nullptr) return;
  turn_to(largest == nullptr ? TableName{} : largest->info.table, {});
}

void DataBrowser::reveal(TableReader& reader) {
  if (row_.empty()) return;
  for (const PageStart& start : {start_, PageStart{}}) {
    const TablePage page = reader.page(start, lines_);
    const bool has_cell = !cell_ || std::ranges::contains(page.lines, *cell_, &CellLine::cell);
    const bool has_room = !page.has_more || (!page.lines.empty() && page.lines.back().cell.row > row_) || cell_;
    if (start.row > row_ || !has_cell || !has_room) continue;
    start_ = start;
    return;
  }
  start_ = reader.scrolled({row_}, -kLinesAbove);
}

void DataBrowser::read(const Workspace& workspace) {
  const Run& run = workspace.run();
  TableReader reader(workspace, regions_, table_, shows_hidden_);
  if (std::exchange(must_reveal_, false)) reveal(reader);
  page_ = reader.page(start_, lines_);
  if (!page_.has_more && page_.lines.size() < lines_ && !is_at_top()) {
    start_ = reader.scrolled(start_, std::ssize(page_.lines) - static_cast<std::int64_t>(lines_));
    page_ = reader.page(start_, lines_);
  }

  // While the run plays, rows and versions keep coming in front of the ones on show.
  const bool may_move = !workspace.player().is_playing();
  if (!has_chosen_row_ && !page_.lines.empty() && (may_move || row_.empty())) row_ = page_.lines.front().cell.row;
  const bool is_selected = cell_ && selection_ == Selection(*cell_);
  const bool is_elsewhere = cell_ && (cell_->row != row_ || cell_->table != table_);
  if (is_elsewhere) cell_.reset();
  if (const CellLine* first = first_line_of(page_, row_); first != nullptr && (!cell_ || (may_move && !is_selected)))
    cell_ = first->cell;

  trace_.reset();
  const RegionInfo* region = region_of_row(workspace.chronicle().stores(), run.world(), run.journal(), table_,
                                           read_ ? read_->start_row : row_);
  if (region != nullptr && (read_ || !row_.empty()))
    trace_ = trace_read(look_at_hosted(run.world(), *region), read_ ? *read_ : Scan::of_row(row_), run.world().clock());
}

void DataBrowser::scroll(const Workspace& workspace, std::int64_t lines) {
  if (lines > 0 && !page_.has_more) return;
  start_ = TableReader(workspace, regions_, table_, shows_hidden_).scrolled(start_, lines);
  has_chosen_row_ = !row_.empty();
  is_stale_ = is_pinned_ = true;
}

}  // namespace regionlab::gui
