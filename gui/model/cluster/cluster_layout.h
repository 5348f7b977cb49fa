// Where the parts of the cluster view go. Cards and chips get simpler as there are more of them.
#pragma once

#include <cstdint>
#include <vector>

#include "gui/model/cluster/cluster_model.h"
#include "gui/model/geometry.h"

namespace regionlab::gui {

enum class ChipSize : std::uint8_t {
  full,  // a name, and below it the memstore and the files
  row,   // a name beside the memstore
  tile,  // a square that fills with the memstore
  none,  // they would be too small to see, so one bar stands for all of a server's
};

enum class CardSize : std::uint8_t {
  full,     // a name, a status, the session, the regions and the WAL
  compact,  // a name, the session and the regions
  tiny,     // a name over the regions
};

struct CardLayout {
  Rect card, header, regions, wal;
  std::vector<Rect> chips;  // in `regions`; empty with ChipSize::none
};

struct ClusterLayout {
  Rect clients, masters, coordinators;
  Rect buses;  // the band in which their links run
  std::vector<CardLayout> servers;
  std::size_t columns = 1;
  CardSize card_size = CardSize::full;
  ChipSize chip_size = ChipSize::full;
  Rect storage;  // its bottom is below the area if all does not fit

  // The corners of the way from nodes of this kind to a server. Links end at the column that the server is in.
  std::vector<Point> route(Role peers, NodeId server) const;
};

ClusterLayout lay_out_cluster(const ClusterModel& cluster, Rect area);

// The point at this share of a route's length.
Point along(const std::vector<Point>& route, float share);
float length_of(const std::vector<Point>& route);

}  // namespace regionlab::gui
