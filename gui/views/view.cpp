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
  constexpr bool kForOperators = true;
  std::vector<ViewTab> views;
  views.emplace_back("cluster", Phrase{"Cluster", "集群"}, Phrase{"Every node and region", "所有节点与 Region"},
                     std::make_unique<ClusterView>());
  views.emplace_back("keys", Phrase{"Keys", "行键"},
                     Phrase{"Which row keys are hot, and when", "哪些行键在何时成为热点"}, std::make_unique<KeysView>(),
                     kForOperators);
  views.emplace_back("store", Phrase{"Store", "存储"},
                     Phrase{"One region cut open: WAL, memstore and files", "剖开一个 Region：WAL、MemStore 和文件"},
                     std::make_unique<StoreView>());
  views.emplace_back("recovery", Phrase{"Recovery", "恢复"},
                     Phrase{"An outage, phase by phase and edit by edit", "逐阶段、逐条修改地看一次故障恢复"},
                     std::make_unique<RecoveryView>());
  views.emplace_back("timeline", Phrase{"Timeline", "时间线"},
                     Phrase{"What each node worked on, and for how long", "每个节点做了什么，花了多久"},
                     std::make_unique<TimelineView>());
  views.emplace_back("messages", Phrase{"Messages", "消息"},
                     Phrase{"The messages of one request or procedure", "一次请求或一个 Procedure 的全部消息"},
                     std::make_unique<MessagesView>());
  views.emplace_back("data", Phrase{"Data", "数据"},
                     Phrase{"Rows, versions, and how a read finds them", "行、版本，以及读请求如何找到它们"},
                     std::make_unique<DataView>());
  views.emplace_back("metrics", Phrase{"Metrics", "指标"},
                     Phrase{"Throughput, latency, queues and settings", "吞吐量、延迟、队列与配置"},
                     std::make_unique<MetricsView>(), kForOperators);
  return views;
}

std::size_t index_of_view(std::span<const ViewTab> views, std::string_view name) {
  return static_cast<std::size_t>(std::ranges::find(views, name, &ViewTab::name) - views.begin()) % views.size();
}

bool is_on_show(const diagnosis::Finding& finding, const Workspace& workspace) {
  return workspace.finding && workspace.finding->kind == finding.kind &&
         workspace.finding->when.from == finding.when.from;
}

void select_on_click(Ui& ui, Workspace& workspace, const Touch& touch, Selection selection) {
  if (touch.clicked || touch.right_clicked) workspace.selection = std::move(selection);
  if (touch.right_clicked) ui.open_menu(kActionsMenu, ui.mouse());
}

}  // namespace regionlab::gui
