// The settings in force, each beside HBase's default.
#pragma once

#include "gui/model/metrics/setting_rows.h"
#include "gui/model/workspace.h"
#include "gui/toolkit/ui.h"

namespace regionlab::gui {

class SettingsPanel {
 public:
  void draw(Ui& ui, const Workspace& workspace, Rect header, Rect area);

 private:
  std::string words_;
  std::vector<SettingRow> rows_;
  std::tuple<std::uint64_t, const Settings*, std::string> rows_of_;
};

}  // namespace regionlab::gui
