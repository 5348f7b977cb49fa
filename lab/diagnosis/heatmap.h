// Requests by time and row key, for the window, the report and the terminal alike. Keys run downwards in bands. Every
// region gets the same height, so that an idle one shows as plainly as a busy one, and within a region each band holds
// about as many of the keys that were seen.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "lab/diagnosis/time_columns.h"
#include "lab/journal/metrics.h"

namespace regionlab {

enum class HeatOf : std::uint8_t { requests, writes, reads };

struct HeatmapShape {
  TableIndex table = 0;
  Window window;  // its end must be given, and may lie in the future
  HeatOf counted = HeatOf::requests;
  Bytes from_key, to_key;  // empty: no bound
  std::size_t most_columns = 120;
  std::size_t most_bands = 48;
};

class Heatmap {
 public:
  struct Band {
    Bytes start;       // several bands share one where a region has fewer keys than bands; they then read alike
    Bytes sample_key;  // one that fell in it; empty if none did
  };
  // A region's stay on one server.
  struct Tenure {
    RegionId region;
    NodeId server;  // none: it was offline
    Window time;
    std::size_t first_band = 0, end_band = 0;
  };

  // Chooses the bands from the frames that there are, in about a millisecond. It holds no heat until it follows them.
  Heatmap(const Metrics& metrics, HeatmapShape shape);
  // Takes in frames that it has not seen, of the same history. Returns false if it stopped short after `most_keys`.
  bool follow(const Metrics& metrics, std::size_t most_keys = SIZE_MAX);

  const HeatmapShape& shape() const { return shape_; }
  const std::vector<Band>& bands() const { return bands_; }
  std::size_t band_of(BytesView row) const;  // the first, of several that share a start
  std::size_t columns() const { return columns_.size(); }
  Window time_of(std::size_t column) const { return columns_.time_of(column); }
  std::size_t column_of(Duration time) const { return columns_.column_of(time); }
  Duration followed_to() const { return followed_to_; }
  // Regions outnumber the bands, so a band holds several.
  bool is_coarse() const { return is_coarse_; }
  // Requests a second. Nothing where no frame has been taken in.
  std::optional<double> rate(std::size_t column, std::size_t band) const;
  const std::vector<Tenure>& tenures() const { return tenures_; }

 private:
  using Standing = std::pair<RegionId, std::size_t>;  // a region, and its latest tenure

  void add_heat(const Frame& frame);
  void add_tenures(const Frame& frame, const Metrics& metrics);
  void extend_tenures();

  HeatmapShape shape_;
  TimeColumns columns_;
  std::vector<Band> bands_;
  bool is_coarse_ = false;
  std::vector<std::size_t> twin_of_;  // by band: the first with the same start
  std::vector<double> seconds_;       // taken in, by column
  std::vector<float> counts_;         // by column, then band
  std::vector<Tenure> tenures_;
  std::vector<Standing> standing_;  // by region
  const void* placements_seen_ = nullptr;
  Duration followed_to_;
};

// The user table that has had the most requests, if there is any.
std::optional<TableIndex> busiest_table(const Metrics& metrics);

// The colour scale is logarithmic and the same for every run, so light, even load never glows.
inline constexpr double kFaintestRate = 1, kBrightestRate = 2000;
// From 0 to 1.
double heat_level(double requests_per_second);
// As 0xRRGGBB. Lightness rises with the level, so it reads without telling hues apart.
std::uint32_t heat_color(double level);

}  // namespace regionlab
