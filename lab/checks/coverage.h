// Whether each user table's open regions tile its key space. An overlap is always a fault. A hole is an outage, which
// is timed; it becomes a fault only if healing the cluster does not close it.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "lab/checks/wiretap.h"
#include "lab/world/world.h"

namespace regionlab {

class Coverage {
 public:
  struct Table {
    std::optional<Bytes> hole;         // the first row that no region serves
    std::optional<Time> outage_since;  // only for a table that was whole, and that nobody has closed
    bool was_whole = false;
  };
  struct Overlap {
    RegionInfo first, second;
  };

  // Looks at the servers. Call it whenever a region may have opened, closed or gone out of reach.
  std::optional<Overlap> update(const World& world, const Closures& closures);
  // The outages since the last call, as far as they have come.
  std::vector<Frame::OutageRow> take_outages(Time now, Time zero, Metrics& metrics);

  const std::map<TableName, Table>& tables() const { return tables_; }
  bool has_hole() const;

 private:
  struct Outage {
    TableName table;
    Time from, to;
  };

  std::map<TableName, Table> tables_;
  std::vector<Outage> ended_;
};

}  // namespace regionlab
