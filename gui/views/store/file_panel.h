// The inside of a store file: a map of its bytes, its index, the cells of one block, and its Bloom filter.
#pragma once

#include <optional>
#include <string>

#include "gui/model/store/file_anatomy.h"
#include "gui/views/insides.h"

namespace regionlab::gui {

class FilePanel {
 public:
  FilePanel(SelectedFile selected, store::StoreFile file);

  // False once the user has closed it. The file stays open though a compaction replaces it.
  bool draw(Ui& ui, Workspace& workspace, const RegionSight& sight, Rect area);

 private:
  void draw_map(Ui& ui, Rect area);
  void draw_index(Ui& ui, const RegionSight& sight, Rect area);
  void draw_cells(Ui& ui, Workspace& workspace, const TableName& table, Rect area);
  void draw_bloom(Ui& ui, Rect area);
  void open_block(std::size_t place);

  SelectedFile selected_;
  FileAnatomy anatomy_;
  std::size_t block_ = 0;
  bool must_reveal_block_ = true, must_rewind_cells_ = true;
  bool shows_bloom_ = false;  // where there is no room for all three
  std::string tried_row_;
};

}  // namespace regionlab::gui
