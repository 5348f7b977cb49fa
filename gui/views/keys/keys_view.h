// Requests by time and row key, and beside them the key that made the picture.
#pragma once

#include "gui/views/keys/heat_plot.h"
#include "gui/views/keys/key_editor.h"
#include "gui/views/view.h"

namespace regionlab::gui {

class KeysView final : public View {
 public:
  void draw(Ui& ui, Workspace& workspace, Rect area) override;

 private:
  std::optional<TableIndex> choose_table(const Workspace& workspace);
  void show_table(const TableName& table);
  void show_all();
  void draw_header(Ui& ui, const Metrics& metrics, Rect& row, bool has_title);
  void draw_map(Ui& ui, Workspace& workspace, TableIndex table, const Rect& area);
  void follow_drag(const Ui& ui, const HeatPlot& plot, const Gesture& gesture);
  void draw_hottest(Ui& ui, const Workspace& workspace, TableIndex table, Rect& row);

  std::uint64_t history_ = 0;
  const Scenario* scenario_ = nullptr;  // only to compare
  Selection seen_selection_;
  std::optional<TableIndex> seen_finding_table_;
  TableName table_;
  std::size_t table_settled_at_ = 0;  // the number of frames at which to choose again by itself
  HeatOf counted_ = HeatOf::requests;
  Zoom zoom_{1_s};
  Bytes from_key_, to_key_;

  KeyMap map_;
  KeyEditor editor_;
  std::optional<Hottest> hottest_;
  std::tuple<std::size_t, TableIndex, HeatOf> hottest_of_{SIZE_MAX, 0, HeatOf::requests};
};

}  // namespace regionlab::gui
