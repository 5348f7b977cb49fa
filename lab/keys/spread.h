// How a sample's writes fall on regions and servers. A total hides a hot spot that moves, so they are counted in
// windows, each of which holds as many records, in the order of writing. Regions are dealt to servers in turn, as for a
// new table, and neither split nor move.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "lab/keys/sorted_keys.h"

namespace regionlab::keys {

inline constexpr std::size_t kFewestRecordsToTell = 8;

enum class Rating : std::uint8_t { even, uneven, hot };

// What a spread is measured with and against. All shares are of the writes, from 0 to 1.
struct Yardstick {
  Yardstick(std::size_t records, std::size_t wanted_regions, std::size_t wanted_servers);

  // Of the hottest server in the worst window.
  Rating rate(double server_share) const;
  // The most that would come up in some window by chance alone, if each of so many had this share in the long run.
  double by_chance(double share, std::size_t among) const;

  std::size_t regions;
  std::size_t servers;
  std::size_t windows;
  std::size_t records_per_window;
  std::size_t regions_per_band;  // neighbours that a picture shows as one, where there are many
  double fair_share;             // of the server with the most regions
};

struct Shares {
  double region = 0;  // the hottest one's
  double server = 0;
};

struct Spread {
  std::vector<Bytes> splits;
  std::vector<std::vector<double>> windows;  // each band's share of each
  std::vector<double> overall;               // by region
  std::vector<std::size_t> windows_written;  // by region
  std::size_t empty_regions = 0;
  Shares whole_sample;
  Shares worst_window;
  std::optional<Shares> much_later;  // if the keys change with time

  // The keys sort in the order of writing, or against it. That is plain even in a sample too small for windows.
  bool follows_time = false;

  Rating rating(const Yardstick& yardstick) const;
  double worst_server_share() const;
  double worst_region_share() const;
};

// `later` are keys of one window from long after the sample.
Spread measure_spread(const SortedKeys& keys, std::span<const Bytes> later, std::vector<Bytes> splits,
                      const Yardstick& yardstick);

}  // namespace regionlab::keys
