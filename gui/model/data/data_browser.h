// Where the data view is: a table, a page of its cells, and one row in focus. It follows the selection, and otherwise
// the row that a shell last wrote or read.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "gui/model/data/read_trace.h"
#include "gui/model/data/table_page.h"

namespace regionlab::gui {

class DataBrowser {
 public:
  // Once a frame. It reads again only if something has changed.
  void follow(const Workspace& workspace, std::size_t lines, float real_seconds);

  void scroll(const Workspace& workspace, std::int64_t lines);
  void show_hidden(bool shows) { shows_hidden_ = shows, is_stale_ = true; }
  bool shows_hidden() const { return shows_hidden_; }

  const TableName& table() const { return table_; }  // empty if there is none
  const TablePage& page() const { return page_; }
  bool is_at_top() const { return start_ == PageStart{}; }
  const Bytes& row() const { return row_; }  // which need not exist
  // The selected cell, or else the first of the row in focus.
  const std::optional<SelectedCell>& cell() const { return cell_; }
  const std::optional<ReadTrace>& trace() const { return trace_; }
  bool was_asked_to_explain() const { return read_ && read_->explain; }

 private:
  void choose_table(const Workspace& workspace);
  void follow_selection(const Workspace& workspace);
  void follow_shell(const Workspace& workspace);
  void turn_to(const TableName& table, const Bytes& row);
  void reveal(TableReader& reader);
  void read(const Workspace& workspace);

  RegionReader regions_;
  std::uint64_t history_ = 0;
  Moment moment_;
  std::size_t inputs_ = 0;
  Selection selection_;
  std::optional<Time> request_time_;
  float held_for_ = 0;
  bool is_pinned_ = false;  // by the user, so that a script does not take the focus away
  bool is_stale_ = true, must_reveal_ = false, has_chosen_row_ = false;

  TableName table_;
  bool shows_hidden_ = true;
  std::size_t lines_ = 0;
  PageStart start_;
  Bytes row_;
  std::shared_ptr<const Scan> read_;  // the shell's; null: a get of the row

  TablePage page_;
  std::optional<SelectedCell> cell_;
  std::optional<ReadTrace> trace_;
};

}  // namespace regionlab::gui
