// Whether each user table's open regions tile its key space. An overlap is always a fault. A hole is an outage, which
// is timed; it becomes a fault only if healing the cluster does not close it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "lab/checks/wiretap.h"
#include "lab/world/census.h"

namespace regionlab {

class Coverage {
 public:
  struct Overlap {
    RegionInfo first, second;
  };

  // Looks at the servers. Call it whenever a region may have opened, closed or gone out of reach.
  void update(const World& world, const Closures& closures, Metrics& metrics);
  // The outages since the last call, as far as they have come.
  std::vector<Frame::OutageRow> take_outages(Time now, Time zero);

  // As of the last update
  const Census& census() const { return census_; }
  std::int64_t table_count() const;
  bool has_hole() const;
  // The first row that no region serves, of each table that has one, by the table's name.
  std::vector<Scene> holes(const Metrics& metrics) const;
  std::optional<Overlap> overlap(const Metrics& metrics) const;

 private:
  struct Table {
    bool exists = false;  // a region of it has opened, and it has not been dropped since
    bool has_hole = false;
    bool was_whole = false;
    std::optional<Time> outage_since;  // only for a table that was whole, and that nobody has closed
  };
  struct Outage {
    TableIndex table = 0;
    Time from, to;
  };

  void find_holes(const World& world);
  std::optional<Bytes> first_hole(const Tiling& serving) const;
  void time_outage(TableIndex index, bool is_closed, Time now);

  Census census_;
  std::vector<NodeId> out_of_reach_;  // sorted
  std::vector<Table> tables_;         // by TableIndex
  std::vector<Outage> ended_;
};

}  // namespace regionlab
