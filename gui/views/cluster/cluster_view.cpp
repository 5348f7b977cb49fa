#include "gui/views/cluster/cluster_view.h"

#include <fmt/format.h>

#include "gui/model/panels/actions.h"
#include "gui/views/cluster/parts.h"

namespace regionlab::gui {
namespace {

// At this speed and below, single messages can be followed.
constexpr double kMessageSpeed = 0.003;
constexpr float kNudge = 1;
constexpr float kFlight = 60;  // a chip this far from its place is lifted above the others
constexpr std::int64_t kShortestWalScale = 256 * kKilobyte;

Text summary_of(const RegionChip& chip) {
  if (chip.state == RegionChip::State::offline) return chip.status.text;
  const Text sizes = text("Memstore {} of {} · store files: {}", "MemStore {} / {} · HFile {} 个",
                          format_size(chip.memstore), format_size(chip.flush_size), chip.files.size());
  return chip.status.text.empty() ? sizes : chip.status.text + Text::verbatim("\n") + sizes;
}

std::int64_t longest_wal(const Workspace& workspace) {
  std::int64_t longest = kShortestWalScale;
  for (const ServerCard& server : workspace.cluster().servers) longest = std::max(longest, server.wal.total.bytes);
  return longest;
}

std::optional<RegionId> selected_region(const Selection& selection) {
  if (const auto* file = std::get_if<SelectedFile>(&selection)) return file->region;
  if (const auto* region = std::get_if<RegionId>(&selection)) return *region;
  return std::nullopt;
}

void touch_servers(Ui& ui, Workspace& workspace, const ClusterLayout& layout) {
  const std::vector<ServerCard>& servers = workspace.cluster().servers;
  for (std::size_t index = 0; index < servers.size(); ++index) {
    const ServerCard& server = servers[index];
    const Rect& card = layout.servers[index].card;
    const Touch touch = ui.touch(server.name, card);
    select_on_click(ui, workspace, touch, server.node);
    if (layout.card_size != CardSize::full && touch.rested) {
      ui.tooltip(touch, server.name,
                 text("{}\nRegions: {}", "{}\nRegion：{} 个", server.status.text, server.regions.size()));
    }
    draw_highlight(ui, card, radius_of_card(layout.card_size), workspace.selection == Selection(server.node),
                   touch.hovered);
  }
}

void draw_region_bars(const Ui& ui, const Workspace& workspace, const ClusterLayout& layout) {
  const std::vector<ServerCard>& servers = workspace.cluster().servers;
  const std::optional<RegionId> selected = selected_region(workspace.selection);
  const ServerCard* host = selected ? workspace.cluster().find(*selected).first : nullptr;
  std::size_t most = 0;
  for (const ServerCard& server : servers) most = std::max(most, server.regions.size());
  for (std::size_t index = 0; index < servers.size(); ++index) {
    const Rect& room = layout.servers[index].regions;
    if (!ui.is_in_sight(room)) continue;
    draw_region_bar(ui, servers[index], room, most);
    draw_highlight(ui, room, 0, &servers[index] == host, false);
  }
}

}  // namespace

void draw_highlight(const Ui& ui, const Rect& area, float radius, bool selected, bool hovered) {
  if (selected) {
    ui.outline(area.inset(-2), ui.colors().accent, radius + 2, 2);
  } else if (hovered) {
    ui.outline(area.inset(-1), ui.colors().faint, radius + 1);
  }
}

void ClusterView::draw(Ui& ui, Workspace& workspace, Rect area) {
  const ClusterModel& cluster = workspace.cluster();
  const float margin = area.height > 500 ? 16 : 10;
  ui.panel(area);
  Rect whole = area;
  draw_recovery_strip(
      ui, workspace,
      area.cut_bottom(recovery_strip_height(workspace, area) + 2 * margin - 4).inset(margin, margin - 2));

  const Rect content = ui.begin_scrolling("cluster", area.inset(0, 2));
  whole.y = content.y;  // it may have been scrolled
  // A scroll bar lies in the margin, so that nothing moves when it appears.
  const ClusterLayout layout = lay_out_cluster(
      cluster, {content.x + margin, content.y + margin - 2, area.width - 2 * margin, content.height - margin - 2});
  draw_links(ui, cluster, layout);
  // Only what happens in the run should glide, and not a change of layout.
  if (distance(std::exchange(laid_out_in_, whole), whole) > kNudge || ui.reduced_motion()) motion_ = {};
  const bool is_playing =
      workspace.player().is_playing() || (workspace.beside != nullptr && workspace.beside->player().is_playing());
  if (is_playing && !ui.reduced_motion()) flow_ += ui.frame_seconds();
  const bool shows_messages = workspace.player().speed() <= kMessageSpeed;
  if (!shows_messages) draw_flow(ui, cluster, layout, flow_);

  draw_node_groups(ui, workspace, layout);
  const std::int64_t wal_scale =
      std::max(longest_wal(workspace), workspace.beside != nullptr ? longest_wal(*workspace.beside) : 0);
  for (std::size_t index = 0; index < cluster.servers.size(); ++index) {
    draw_server_card(ui, cluster.servers[index], layout.servers[index], layout.card_size, wal_scale);
  }
  still_held_ = false;
  layout.chip_size == ChipSize::none ? draw_region_bars(ui, workspace, layout) : draw_chips(ui, workspace, layout);
  touch_servers(ui, workspace, layout);
  if (shows_messages) draw_messages(ui, cluster, layout);
  if (dragged_) drag_chip(ui, workspace, layout);
  select_on_click(ui, workspace,
                  ui.touch("cluster", {content.x, content.y, content.width, layout.storage.bottom() - content.y}), {});
  ui.end_scrolling(layout.storage.bottom() + 3);
}

void ClusterView::draw_chips(Ui& ui, Workspace& workspace, const ClusterLayout& layout) {
  const std::vector<ServerCard>& servers = workspace.cluster().servers;
  const std::optional<RegionId> selected = selected_region(workspace.selection);
  motion_.advance(ui.frame_seconds());
  tiles_.clear();
  std::vector<std::pair<const RegionChip*, Rect>> lifted;
  for (std::size_t server = 0; server < servers.size(); ++server) {
    for (std::size_t index = 0; index < servers[server].regions.size(); ++index) {
      const RegionChip& chip = servers[server].regions[index];
      const Rect& slot = layout.servers[server].chips[index];
      if (chip.state == RegionChip::State::stale) {
        draw_region_chip(ui, chip, slot, layout.chip_size);  // the region itself is elsewhere
        continue;
      }
      const Rect place = motion_.place(chip.info, slot);
      const Touch touch = touch_chip(ui, workspace, chip, place);
      if (distance(place, slot) > kFlight || selected == chip.info.id || touch.hovered) {
        lifted.emplace_back(&chip, place);
      } else if (layout.chip_size != ChipSize::tile || !add_plain_tiles(ui, chip, place, tiles_)) {
        draw_region_chip(ui, chip, place, layout.chip_size);
      }
    }
  }
  ui.fill(tiles_);
  for (const auto& [chip, place] : lifted) {
    draw_region_chip(ui, *chip, place, layout.chip_size);
    draw_highlight(ui, place, radius_of_chip(place), selected == chip->info.id, true);
  }
  if (motion_.is_moving()) ui.keep_drawing();
}

Touch ClusterView::touch_chip(Ui& ui, Workspace& workspace, const RegionChip& chip, const Rect& place) {
  fmt::memory_buffer name;  // thousands in each frame, so not on the heap
  fmt::format_to(fmt::appender(name), "region/{}", chip.info.id.value);
  const Touch touch = ui.touch({name.data(), name.size()}, place);
  if (touch.clicked || touch.right_clicked) select_on_click(ui, workspace, touch, chip.info.id);
  if (touch.rested) ui.tooltip(touch, chip.info.label(), summary_of(chip));
  if (touch.dragged && workspace.beside == nullptr) dragged_ = chip.info.id;
  still_held_ = still_held_ || touch.held;
  return touch;
}

void ClusterView::drag_chip(Ui& ui, Workspace& workspace, const ClusterLayout& layout) {
  const ClusterModel& cluster = workspace.cluster();
  const RegionId region = *dragged_;
  if (!still_held_) dragged_.reset();
  const auto [source, chip] = cluster.find(region);
  if (chip == nullptr) return;
  const Rect carried = Rect::around(ui.mouse(), 170, 48);
  draw_region_chip(ui, *chip, carried, ChipSize::full);
  draw_highlight(ui, carried, radius_of_chip(carried), true, false);

  const auto card =
      std::ranges::find_if(layout.servers, [&](const CardLayout& one) { return one.card.contains(ui.mouse()); });
  if (card == layout.servers.end()) return;
  const ServerCard& destination = cluster.servers[static_cast<std::size_t>(card - layout.servers.begin())];
  if (&destination == source) return;
  const Action move = move_action(region, destination, cluster, workspace.run().world());
  ui.outline(card->card.inset(-2), move.enabled() ? ui.colors().good : ui.colors().danger, kCardRadius + 2, 2);
  ui.tooltip({.rested = true}, move.label, move.enabled() ? Words(move.line) : Words(move.refusal));
  if (still_held_ || !move.enabled()) return;
  workspace.player().type(move.line);
}

}  // namespace regionlab::gui
