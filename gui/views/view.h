// A view fills the middle of the window. To add one, derive from View and add a line to make_views().
// Side by side, each run has a View of its own. What a view keeps must be made anew when Workspace::history() changes.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "gui/model/workspace.h"
#include "gui/toolkit/ui.h"

namespace regionlab::gui {

class View {
 public:
  virtual ~View() = default;
  virtual void draw(Ui& ui, Workspace& workspace, Rect area) = 0;
};

struct ViewTab {
  std::string_view name;  // for --view
  Phrase title, purpose;
  std::unique_ptr<View> view;
  bool is_for_operators = false;  // it shows only what they could know, so a drill offers it
};

std::vector<ViewTab> make_views();
// The first, if none has that name.
std::size_t index_of_view(std::span<const ViewTab> views, std::string_view name);

// The menu of what can be done to the selection. A view opens it, and the frame draws it.
inline constexpr std::string_view kActionsMenu = "actions";

// Whether it is the one whose evidence the user has asked to see.
bool is_on_show(const diagnosis::Finding& finding, const Workspace& workspace);

// Selects on either button, and opens that menu on the right one.
void select_on_click(Ui& ui, Workspace& workspace, const Touch& touch, Selection selection);

}  // namespace regionlab::gui
