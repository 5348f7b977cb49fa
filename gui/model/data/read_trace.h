// What a read would do with each memstore and file of a region at this moment. It runs the server's own read path, on
// copies.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/model/read_report.h"
#include "engine/model/scan.h"
#include "gui/model/selection.h"
#include "gui/model/store/region_sight.h"

namespace regionlab::gui {

struct TracedSource {
  SelectedFile file;  // without a name: the memstore
  FileUse use = FileUse::read;
  bool was_read = false;
  Status verdict;  // a few words
  Text why;
};

struct ReadTrace {
  Text title;
  std::vector<TracedSource> sources;  // for each family: the memstore, then the files from the newest
  Status outcome;
};

ReadTrace trace_read(const RegionSight& sight, Scan read, Timestamp clock);

}  // namespace regionlab::gui
