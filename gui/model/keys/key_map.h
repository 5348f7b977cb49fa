// The heatmap of the keys view, kept up with the run, and who serves its keys at the playhead.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gui/model/charts/renewed.h"
#include "lab/diagnosis/heatmap.h"

namespace regionlab::gui {

class KeyMap {
 public:
  // Once a frame, with the same history. False while there is more to take in.
  bool follow(const Metrics& metrics, const HeatmapShape& shape);
  const Heatmap* heatmap() const { return heatmap_.shown(); }

 private:
  bool is_outgrown(const Metrics& metrics) const;

  Renewed<Heatmap> heatmap_;
  std::optional<HeatmapShape> shape_;
  std::size_t frames_ = 0, regions_ = 0;  // when its bands were chosen
};

// A run of bands with the region that holds them, or where regions outnumber bands, one band with its regions.
struct KeyOwner {
  std::size_t first_band = 0, end_band = 0;
  std::size_t regions = 1;
  RegionId region;  // the first
  NodeId server;    // none: it is offline, or they are on several
  double rate = 0;  // requests a second
  double share = 0;
};
// From the top.
std::vector<KeyOwner> owners_at(const Heatmap& heatmap, Duration time);

// The start of a key, in at most `length` characters. If that would read as the label above it does, it is the part
// where the two keys differ instead.
std::string key_label(BytesView key, BytesView above, std::size_t length);

struct Hottest {
  NodeId server;
  double share = 0;
  double even_share = 0;  // if all servers took the same
};
// Over the last second in which the table had requests, up to `time`.
std::optional<Hottest> hottest_server(const Metrics& metrics, const HeatmapShape& shape, Duration time);

}  // namespace regionlab::gui
