#include "gui/views/view.h"

#include "gui/views/cluster/cluster_view.h"
#include "gui/views/data/data_view.h"
#include "gui/views/recovery/recovery_view.h"
#include "gui/views/store/store_view.h"

namespace regionlab::gui {

std::vector<ViewTab> make_views() {
  std::vector<ViewTab> views;
  views.emplace_back("cluster", Phrase{"Cluster", "集群"}, std::make_unique<ClusterView>());
  views.emplace_back("store", Phrase{"Store", "存储"}, std::make_unique<StoreView>());
  views.emplace_back("recovery", Phrase{"Recovery", "恢复"}, std::make_unique<RecoveryView>());
  views.emplace_back("data", Phrase{"Data", "数据"}, std::make_unique<DataView>());
  return views;
}

std::size_t index_of_view(std::span<const ViewTab> views, std::string_view name) {
  return static_cast<std::size_t>(std::ranges::find(views, name, &ViewTab::name) - views.begin()) % views.size();
}

void select_on_click(Ui& ui, Workspace& workspace, const Touch& touch, Selection selection) {
  if (touch.clicked || touch.right_clicked) workspace.selection = std::move(selection);
  if (touch.right_clicked) ui.open_menu(kActionsMenu, ui.mouse());
}

}  // namespace regionlab::gui
