#include "gui/views/view.h"

#include "gui/views/cluster/cluster_view.h"
#include "gui/views/data/data_view.h"
#include "gui/views/keys/keys_view.h"
#include "gui/views/messages/messages_view.h"
#include "gui/views/metrics/metrics_view.h"
#include "gui/views/recovery/recovery_view.h"
#include "gui/views/store/store_view.h"
#include "gui/views/timeline/timeline_view.h"

namespace regionlab::gui {

std::vector<ViewTab> make_views() {
  std::vector<ViewTab> views;
  views.emplace_back("cluster", Phrase{"Cluster", "集群"}, std::make_unique<ClusterView>());
  views.emplace_back("keys", Phrase{"Keys", "行键"}, std::make_unique<KeysView>());
  views.emplace_back("store", Phrase{"Store", "存储"}, std::make_unique<StoreView>());
  views.emplace_back("recovery", Phrase{"Recovery", "恢复"}, std::make_unique<RecoveryView>());
  views.emplace_back("timeline", Phrase{"Timeline", "时间线"}, std::make_unique<TimelineView>());
  views.emplace_back("messages", Phrase{"Messages", "消息"}, std::make_unique<MessagesView>());
  views.emplace_back("data", Phrase{"Data", "数据"}, std::make_unique<DataView>());
  views.emplace_back("metrics", Phrase{"Metrics", "指标"}, std::make_unique<MetricsView>());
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
