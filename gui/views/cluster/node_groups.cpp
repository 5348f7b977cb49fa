// The cards that hold several small nodes each: clients, masters, ZooKeeper, and HDFS with its datanodes.
#include "gui/views/cluster/parts.h"

namespace regionlab::gui {
namespace {

constexpr float kPillHeight = 22;
constexpr float kPillGap = 5;
constexpr float kNarrowestPill = 12;

struct GroupKind {
  Icon icon;
  Phrase title, meaning;
};

constexpr GroupKind kClients{Icon::clients,
                             {"Clients", "客户端"},
                             {"They find each row's server through hbase:meta, remember it, and talk to it directly.",
                              "通过 hbase:meta 找到每一行所在的服务器，缓存其位置，然后直接与之通信。"}};
constexpr GroupKind kMasters{
    Icon::master,
    {"Masters", "Master"},
    {"The active one assigns regions and recovers dead servers. No read or write passes through it.",
     "活跃的 Master 负责分配 Region 和恢复宕机的服务器。读写请求不经过它。"}};
constexpr GroupKind kCoordinators{Icon::coordinator,
                                  {"ZooKeeper", "ZooKeeper"},
                                  {"It decides who is alive, by their sessions, and which master is active.",
                                   "依据会话判定各节点是否存活，并决定哪个 Master 处于活跃状态。"}};
constexpr GroupKind kStorage{Icon::storage,
                             {"Shared storage", "共享存储"},
                             {"HDFS. Store files and logs live here, so any server can take over any region.",
                              "即 HDFS。HFile 和 WAL 都存放在这里，因此任何服务器都能接管任何 Region。"}};

Icon badge_of(const NodeCard& card) {
  if (card.health == Health::paused) return Icon::pause;
  if (card.health != Health::up) return icon_of(card.status.tone);
  return card.leading ? Icon::master : Icon::dot;
}

void draw_pill(const Ui& ui, const NodeCard& card, const Rect& pill, float radius, float squeeze) {
  const Palette& colors = ui.colors();
  const bool well = card.health == Health::up;
  ui.fill(pill, well ? colors.well : colors.of(card.status.tone).faded(0.16F), radius);
  Rect inside = pill.inset(std::min(pill.width / 8, 5.0F), 0);
  const bool named = squeeze > 0.8F || pill.width > 90;
  const Point badge = named ? inside.cut_left(13, 4 * squeeze * squeeze).center() : pill.center();
  draw_icon(ui, badge_of(card), badge, std::min(pill.width, 12.0F),
            well ? (card.leading ? colors.accent : colors.good) : colors.of(card.status.tone));
  inside.width += 4;
  if (named) ui.write(inside, card.name, kSmall, well ? colors.text : colors.muted);
}

// Names give way to bare badges as the row gets crowded, and those to ticks.
void draw_pills(Ui& ui, Workspace& workspace, const std::vector<NodeCard>& members, Rect row) {
  const Palette& colors = ui.colors();
  const auto width_of = [&](const NodeCard& card) { return ui.width_of(card.name, kSmall) + 32; };
  float wanted = 0;
  for (const NodeCard& card : members) wanted += width_of(card) + kPillGap;
  const float squeeze = std::min((row.width + kPillGap) / wanted, 1.0F);
  const bool are_ticks = row.width < kNarrowestPill * real(members.size());
  for (const NodeCard& card : members) {
    const Rect pill = row.cut_left(width_of(card) * squeeze, kPillGap * squeeze).with_height(kPillHeight);
    const float radius = std::min(pill.width / 3, 6.0F);
    const bool well = card.health == Health::up;
    if (are_ticks) {
      const Rect tick{pill.x, pill.y, pill.width + kPillGap * squeeze, pill.height};
      ui.fill(well ? tick.with_height(6) : tick, well ? colors.good.faded(0.5F) : colors.of(card.status.tone));
    } else {
      draw_pill(ui, card, pill, radius, squeeze);
    }

    const Touch touch = ui.touch(card.name, pill);
    select_on_click(ui, workspace, touch, card.node);
    ui.tooltip(touch, card.name, card.status.text);
    draw_highlight(ui, pill, radius, workspace.selection == Selection(card.node), touch.hovered);
  }
}

// In a narrow card, a calm summary gives up its end or goes, and an alarming one takes the place of the title.
void draw_title(Ui& ui, const GroupKind& kind, const Status& summary, Rect& row) {
  if (row.contains(ui.mouse())) ui.explain(row, text("{}: {}", "{}：{}", kind.title, summary.text), kind.meaning);
  draw_icon(ui, kind.icon, row.cut_left(16, 7).center(), 14, ui.colors().muted);
  const bool is_calm = summary.tone == Tone::muted;
  const float room = row.width - ui.width_of(kind.title, kStrong) - 8;
  std::string_view words = summary.text.in(ui.language());
  if (is_calm && ui.width_of(words, kSmall) > room) words = words.substr(0, words.find(" · "));
  const bool fits = ui.width_of(words, kSmall) <= room;
  if (fits || is_calm) ui.write_next(row, kind.title, kStrong, ui.colors().text);
  if (fits || !is_calm) ui.write_next(row, words, kSmall, ui.colors().of(summary.tone));
}

// Returns what is left of the title's row.
Rect draw_group(Ui& ui, Workspace& workspace, const GroupKind& kind, const NodeGroup& group, const Rect& card) {
  ui.fill(card, ui.colors().card, kCardRadius);
  Rect inside = card.inset(11, std::max((card.height - 52) / 2, 2.0F));
  Rect title = inside.cut_top(inside.height / 2);
  draw_title(ui, kind, group.summary, title);
  inside.y -= 1;
  draw_pills(ui, workspace, group.members, inside);
  return title;
}

void draw_total(Ui& ui, Rect& row, Phrase name, const FileTotal& total, Icon icon, Color color) {
  const Text amount = text("{} · {}", "{} 个 · {}", format_count(total.files), format_size(total.bytes));
  if (ui.width_of(name, kSmall) + ui.width_of(amount, kSmall) + 24 > row.width) return;
  ui.write_last(row, amount, kSmall, ui.colors().text, 6);
  ui.write_last(row, name, kSmall, ui.colors().muted, 6);
  draw_icon(ui, icon, row.cut_right(13, 16).center(), 13, color);
}

}  // namespace

void draw_node_groups(Ui& ui, Workspace& workspace, const ClusterLayout& layout) {
  const ClusterModel& cluster = workspace.cluster();
  draw_group(ui, workspace, kClients, cluster.clients, layout.clients);
  draw_group(ui, workspace, kMasters, cluster.masters, layout.masters);
  draw_group(ui, workspace, kCoordinators, cluster.coordinators, layout.coordinators);

  const Storage& storage = cluster.storage;
  Rect row = draw_group(ui, workspace, kStorage, storage.datanodes, layout.storage);
  draw_total(ui, row, {"Store files", "HFile"}, storage.store_files, Icon::store_file, ui.colors().store_file);
  draw_total(ui, row, {"WALs", "WAL"}, storage.wals, Icon::wal, ui.colors().wal);
  if (storage.recovered_edits.files > 0) {
    draw_total(ui, row, {"recovered.edits", "recovered.edits"}, storage.recovered_edits, Icon::wal, ui.colors().accent);
  }
}

}  // namespace regionlab::gui
