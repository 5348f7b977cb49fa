#include "gui/model/cluster/cluster_layout.h"

#include <algorithm>
#include <array>

namespace regionlab::gui {
namespace {

constexpr float kRoomyHeight = 440;
constexpr float kNarrowestCard = 186;
constexpr float kLowestCard = 112;
constexpr float kNarrowestCompactCard = 74;
constexpr float kLowestCompactCard = 38;
constexpr float kNarrowestTinyCard = 42;
constexpr float kLowestTinyCard = 19;

struct ChipShape {
  float min_width, min_height, max_height, gap;
};
constexpr ChipShape kFullChip{128, 39, 58, 6};
constexpr ChipShape kRowChip{112, 17, 26, 3};
constexpr float kLargestTile = 36, kSmallestTile = 3;

std::size_t divide_up(std::size_t count, std::size_t by) { return (count + by - 1) / by; }
std::size_t how_many_fit(float room, float each, float gap) {
  return static_cast<std::size_t>((room + gap) / (each + gap));
}

// Cells of one size, filled row by row.
struct Grid {
  std::size_t columns = 1;
  float width = 0, height = 0, gap = 0;

  Rect cell(const Rect& area, std::size_t index) const {
    const std::size_t row = index / columns;
    return {area.x + real(index % columns) * (width + gap), area.y + real(row) * (height + gap), width, height};
  }
};

Grid grid_in(const Rect& area, std::size_t count, std::size_t columns, float gap) {
  const std::size_t rows = divide_up(count, columns);
  return {columns, area.column(0, columns, gap).width, (area.height - gap * real(rows - 1)) / real(rows), gap};
}

// As few rows as the narrowest card allows, evenly filled.
Grid card_grid(const Rect& area, std::size_t count, float narrowest, float gap) {
  const std::size_t rows = divide_up(count, std::max<std::size_t>(how_many_fit(area.width, narrowest, gap), 1));
  return grid_in(area, count, divide_up(count, rows), gap);
}

// Compact cards are about twice as wide as high, if there is room.
Grid compact_card_grid(const Rect& area, std::size_t count) {
  constexpr float kGap = 6;
  const float ideal_width = std::sqrt(1.6F * area.width * area.height / real(count));
  Grid grid = card_grid(area, count, std::max(ideal_width, kNarrowestCompactCard), kGap);
  if (grid.height < kLowestCompactCard) grid = card_grid(area, count, kNarrowestCompactCard, kGap);
  return grid;
}

// As wide as they can be if all are to be in sight. Past that, they scroll.
Grid tiny_card_grid(const Rect& area, std::size_t count) {
  constexpr float kGap = 3;
  const std::size_t most_columns = std::max<std::size_t>(how_many_fit(area.width, kNarrowestTinyCard, kGap), 1);
  Grid grid = grid_in(area, count, 1, kGap);
  while (grid.columns < most_columns && grid.height < std::max(kLowestTinyCard, grid.width / 2.4F))
    grid = grid_in(area, count, grid.columns + 1, kGap);
  grid.height = std::max(grid.height, kLowestTinyCard);
  return grid;
}

std::optional<Grid> chip_grid(const Rect& area, std::size_t count, const ChipShape& shape) {
  const std::size_t rows = how_many_fit(area.height, shape.min_height, shape.gap);
  if (rows == 0) return std::nullopt;
  const std::size_t columns =
      std::max(divide_up(count, rows), how_many_fit(area.width, 2 * shape.min_width, shape.gap));
  if (columns > how_many_fit(area.width, shape.min_width, shape.gap)) return std::nullopt;
  Grid grid = grid_in(area, count, std::max<std::size_t>(columns, 1), shape.gap);
  grid.height = std::min(grid.height, shape.max_height);
  return grid;
}

std::optional<Grid> tile_grid(const Rect& area, std::size_t count) {
  float side = kLargestTile;
  while (side >= kSmallestTile) {
    const float gap = side / 6;
    const std::size_t columns = how_many_fit(area.width, side, gap);
    if (columns * how_many_fit(area.height, side, gap) >= count) return Grid{columns, side, side, gap};
    side *= 0.93F;
  }
  return std::nullopt;
}

CardLayout divide_card(const Rect& card, CardSize size) {
  // Margins across and down, the header's height and the gap under it; in the order of CardSize.
  constexpr std::array<float, 4> kMeasures[] = {{11, 7, 28, 4}, {6, 4, 18, 1}, {4, 2, 12, 0}};
  const auto [across, down, header, gap] = kMeasures[static_cast<std::size_t>(size)];
  CardLayout layout{.card = card, .regions = card.inset(across, down)};
  layout.header = layout.regions.cut_top(header, gap);
  if (size == CardSize::full) layout.wal = layout.regions.cut_bottom(20, 5);
  return layout;
}

// The largest that fit on the fullest card.
std::pair<ChipSize, Grid> choose_chips(const Rect& room, std::size_t count) {
  if (const auto grid = chip_grid(room, count, kFullChip)) return {ChipSize::full, *grid};
  if (const auto grid = chip_grid(room, count, kRowChip)) return {ChipSize::row, *grid};
  if (const auto grid = tile_grid(room, count)) return {ChipSize::tile, *grid};
  return {ChipSize::none, {}};
}

std::pair<CardSize, Grid> choose_cards(const Rect& area, std::size_t count) {
  if (const Grid grid = card_grid(area, count, kNarrowestCard, 12); grid.height >= kLowestCard)
    return {CardSize::full, grid};
  if (const Grid grid = compact_card_grid(area, count); grid.height >= kLowestCompactCard)
    return {CardSize::compact, grid};
  return {CardSize::tiny, tiny_card_grid(area, count)};
}

void place_chips(ClusterLayout& layout, const ClusterModel& cluster) {
  std::size_t most = 1;
  for (const ServerCard& server : cluster.servers) most = std::max(most, server.regions.size());
  const auto [size, grid] = choose_chips(layout.servers.front().regions, most);
  layout.chip_size = size;
  if (size == ChipSize::none) return;
  for (std::size_t server = 0; server < cluster.servers.size(); ++server) {
    CardLayout& card = layout.servers[server];
    for (std::size_t chip = 0; chip < cluster.servers[server].regions.size(); ++chip) {
      card.chips.push_back(grid.cell(card.regions, chip));
    }
  }
}

}  // namespace

ClusterLayout lay_out_cluster(const ClusterModel& cluster, Rect area) {
  const bool roomy = area.height >= kRoomyHeight;
  ClusterLayout layout;
  const Rect top = area.cut_top(roomy ? 66 : 56);
  layout.clients = top.column(0, 3, 12);
  layout.masters = top.column(1, 3, 12);
  layout.coordinators = top.column(2, 3, 12);
  layout.buses = area.cut_top(roomy ? 54 : 36);
  const float drop = roomy ? 26 : 14;
  layout.storage = area.cut_bottom(roomy ? 60 : 52, drop);

  const std::size_t count = std::max<std::size_t>(cluster.servers.size(), 1);
  const auto [size, grid] = choose_cards(area, count);
  layout.card_size = size;
  layout.columns = grid.columns;
  for (std::size_t index = 0; index < count; ++index)
    layout.servers.push_back(divide_card(grid.cell(area, index), size));
  layout.storage.y = layout.servers.back().card.bottom() + drop;
  place_chips(layout, cluster);
  return layout;
}

std::vector<Point> ClusterLayout::route(Role peers, NodeId server) const {
  const std::size_t column = (server.number - 1U) % columns;
  const Rect& top = servers[column].card;
  if (peers == Role::datanode) {
    const Rect& last = servers[column + (servers.size() - 1 - column) / columns * columns].card;
    return {{last.center().x, storage.y}, last.at(0.5F, 1)};
  }
  const int bus = peers == Role::workload ? 0 : peers == Role::master ? 1 : 2;
  const Point start = std::array{clients, masters, coordinators}[bus].at(0.2F + 0.06F * real(bus), 1);
  const Point end = top.at(0.5F, 0) + Point{real(bus - 1) * std::min(top.width * 0.2F, 30.0F), 0};
  const float y = buses.y + buses.height * (0.62F - 0.2F * real(bus));
  return {start, {start.x, y}, {end.x, y}, end};
}

float length_of(const std::vector<Point>& route) {
  float length = 0;
  for (std::size_t corner = 1; corner < route.size(); ++corner) length += (route[corner] - route[corner - 1]).length();
  return length;
}

Point along(const std::vector<Point>& route, float share) {
  float left = share * length_of(route);
  for (std::size_t corner = 1; corner < route.size(); ++corner) {
    const float leg = (route[corner] - route[corner - 1]).length();
    if (left < leg) return between(route[corner - 1], route[corner], left / leg);
    left -= leg;
  }
  return route.back();
}

}  // namespace regionlab::gui
