// Finds the moment at which one edit is replayed, by playing a copy of the run until it is. That may be in the future.
#pragma once

#include <optional>

#include "gui/model/workspace.h"
#include "lab/timeline/flashback.h"

namespace regionlab::gui {

class ReplaySearch {
 public:
  // For the region's first replay after the event `since`.
  ReplaySearch(const Workspace& workspace, RegionId region, SequenceId sequence, EventId since);

  // Goes on a little. True once it has found the moment, or given up.
  bool work();
  // Since time zero. Nothing if the edit is never replayed, or not for a long time.
  std::optional<Duration> found() const { return found_; }

 private:
  RegionId region_;
  SequenceId sequence_;
  EventId since_;
  Duration limit_;
  Flashback flashback_;
  EventId seen_;
  NodeId replayer_;
  std::optional<Duration> found_;
};

}  // namespace regionlab::gui
