// The branch's events, those after the playhead dimmed. A click goes to one.
#pragma once

#include <string>

#include "gui/frame/preferences.h"
#include "gui/model/event_list.h"
#include "gui/model/workspace.h"
#include "gui/toolkit/ui.h"

namespace regionlab::gui {

inline constexpr std::string_view kFilterField = "filter";

class EventLog {
 public:
  void draw(Ui& ui, Workspace& workspace, Preferences& preferences, Rect area);

 private:
  void draw_filter(Ui& ui, Preferences& preferences, Rect row);

  std::string words_;
  EventList list_;
  std::size_t followed_ = 0;  // how many rows had happened when it last scrolled to the playhead
};

}  // namespace regionlab::gui
