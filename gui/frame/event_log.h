// The branch's events, those after the playhead dimmed. A click goes to one.
#pragma once

#include <string>

#include "gui/frame/preferences.h"
#include "gui/model/panels/event_list.h"
#include "gui/model/workspace.h"
#include "gui/toolkit/ui.h"

namespace regionlab::gui {

class EventLog {
 public:
  void draw(Ui& ui, Workspace& workspace, Preferences& preferences, Rect area);

 private:
  void draw_filter(Ui& ui, Preferences& preferences, Rect row);

  std::string words_;
  EventList list_;
  std::pair<std::size_t, float> followed_;  // the rows that had happened and its height, when it last scrolled
};

}  // namespace regionlab::gui
