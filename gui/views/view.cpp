#include "gui/views/view.h"

#include "gui/views/cluster/cluster_view.h"

namespace regionlab::gui {

std::vector<ViewTab> make_views() {
  std::vector<ViewTab> views;
  views.emplace_back("cluster", Phrase{"Cluster", "集群"}, std::make_unique<ClusterView>());
  return views;
}

void select_on_click(Ui& ui, Workspace& workspace, const Touch& touch, Selection selection) {
  if (touch.clicked || touch.right_clicked) workspace.selection = selection;
  if (touch.right_clicked) ui.open_menu(kActionsMenu, ui.mouse());
}

}  // namespace regionlab::gui
