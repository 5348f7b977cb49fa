// The links between servers and the other nodes, and the traffic on them.
#include <map>

#include "gui/views/cluster/parts.h"

namespace regionlab::gui {
namespace {

constexpr float kDotSpeed = 90;  // layout units a second
constexpr std::size_t kMostLabels = 12;

Color color_of(const Palette& colors, Role peers) {
  switch (peers) {
    case Role::master: return colors.accent;
    case Role::coordinator: return colors.good;
    case Role::datanode: return colors.wal;
    default: return colors.request;
  }
}

// Servers in one column share a way, so their links are drawn as one, which is cut only if all are.
std::vector<Link> links_by_column(const ClusterModel& cluster, const ClusterLayout& layout) {
  std::map<std::pair<Role, std::size_t>, Link> merged;
  for (const Link& link : cluster.links) {
    const auto [entry, is_first] = merged.try_emplace({link.peers, (link.server.number - 1U) % layout.columns}, link);
    if (is_first) continue;
    entry->second.messages_per_second += link.messages_per_second;
    entry->second.cut = entry->second.cut && link.cut;
  }
  std::vector<Link> links;
  links.reserve(merged.size());
  for (const auto& [column, link] : merged) links.push_back(link);
  return links;
}

}  // namespace

void draw_links(const Ui& ui, const ClusterModel& cluster, const ClusterLayout& layout) {
  const Palette& colors = ui.colors();
  for (const Link& link : links_by_column(cluster, layout)) {
    const std::vector<Point> route = layout.route(link.peers, link.server);
    const Color tint = colors.panel.mixed(color_of(colors, link.peers), 0.32F);
    for (std::size_t corner = 1; corner + (link.cut ? 1 : 0) < route.size(); ++corner) {
      ui.line({route[corner - 1], route[corner]}, tint, 1.5F);
    }
    if (!link.cut) continue;
    const Point from = route[route.size() - 2];
    const Point cross = route.back() + Point{0, from.y < route.back().y ? -7.0F : 7.0F};
    ui.dashed_line(from, cross, colors.danger.faded(0.6F), 1.5F);
    draw_icon(ui, Icon::cross, cross, 11, colors.danger);
  }
}

void draw_flow(const Ui& ui, const ClusterModel& cluster, const ClusterLayout& layout, float flow) {
  for (const Link& link : links_by_column(cluster, layout)) {
    if (link.cut || link.messages_per_second <= 0) continue;
    const std::vector<Point> route = layout.route(link.peers, link.server);
    const float length = length_of(route);
    // Ten times the rate is twice the dots. The steps keep them from jumping as the rate wavers.
    const float decades = std::round(std::log10(real(link.messages_per_second) + 1));
    // All columns share the buses above them, which many would fill with dots.
    const float crowding = std::max(real(layout.columns) / 5, 1.0F);
    const float spacing =
        (link.peers == Role::datanode ? 200.0F : 640.0F * crowding) / std::exp2(std::min(decades, 4.0F));
    const float first = std::fmod(
        flow * kDotSpeed * (link.peers == Role::datanode ? 0.4F : 1) + real(link.server.number) * 37 * crowding,
        spacing);
    for (int dot = 0; first + real(dot) * spacing < length; ++dot) {
      const float share = (first + real(dot) * spacing) / length;
      // Requests go to the servers; their heartbeats, reports and logs go out.
      const Point place = along(route, link.peers == Role::workload ? share : 1 - share);
      ui.disc(place, link.peers == Role::workload ? 3.6F : 3, color_of(ui.colors(), link.peers));
    }
  }
}

void draw_messages(const Ui& ui, const ClusterModel& cluster, const ClusterLayout& layout) {
  std::vector<Rect> labels;
  for (const MessageInFlight& message : cluster.messages) {
    const Point place = along(layout.route(message.peers, message.server), message.place);
    const Color color = color_of(ui.colors(), message.peers);
    const Rect label = Rect::around(place, ui.width_of(message.type, kCaption) + 14, 19);
    if (labels.size() < kMostLabels &&
        std::ranges::none_of(labels, [&](const Rect& other) { return other.overlaps(label); })) {
      ui.fill(label, color, 9);
      ui.write(label, message.type, kCaption, ui.colors().on_accent, Align::center);
      labels.push_back(label);
    } else if (std::ranges::none_of(labels, [&](const Rect& other) { return other.contains(place); })) {
      ui.disc(place, 4.5F, color);
    }
  }
}

}  // namespace regionlab::gui
