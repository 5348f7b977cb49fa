// The things that the cluster view is made of.
#pragma once

#include "gui/model/cluster/cluster_layout.h"
#include "gui/views/view.h"

namespace regionlab::gui {

inline constexpr float kCardRadius = 9;
inline constexpr Font kChipFont{Face::regular, 13};

float radius_of_card(CardSize size);
void draw_server_card(Ui& ui, const ServerCard& server, const CardLayout& layout, CardSize size,
                      std::int64_t longest_wal);

// All of a server's regions as one bar, which is full at `most` of them.
void draw_region_bar(const Ui& ui, const ServerCard& server, Rect room, std::size_t most);
void draw_region_chip(Ui& ui, const RegionChip& chip, const Rect& area, ChipSize size);
// A chip that is too small for anything but its memstore, as plain tiles. False if it has more to show.
bool add_plain_tiles(const Ui& ui, const RegionChip& chip, const Rect& area, std::vector<Tile>& tiles);
float radius_of_chip(const Rect& area);
// Around what is selected or under the mouse.
void draw_highlight(const Ui& ui, const Rect& area, float radius, bool selected, bool hovered);

// Clients, masters, ZooKeeper and storage.
void draw_node_groups(Ui& ui, Workspace& workspace, const ClusterLayout& layout);

void draw_links(const Ui& ui, const ClusterModel& cluster, const ClusterLayout& layout);
// Dots stand for a link's rate, and move on with `flow`.
void draw_flow(const Ui& ui, const ClusterModel& cluster, const ClusterLayout& layout, float flow);
// Each message that is on the wire at this moment, where it really is.
void draw_messages(const Ui& ui, const ClusterModel& cluster, const ClusterLayout& layout);

// The phases of a recovery, or a legend while there has been none.
float recovery_strip_height(const Workspace& workspace, const Rect& view);
void draw_recovery_strip(Ui& ui, Workspace& workspace, Rect area);

}  // namespace regionlab::gui
