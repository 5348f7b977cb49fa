// The checks that have had something to check, and at the scenario's end its expectations too.
#pragma once

#include <vector>

#include "gui/model/workspace.h"

namespace regionlab::gui {

struct CheckRow {
  Status name;
  Text detail;
  EventId evidence = 0;
  std::optional<Duration> at;  // of a failure that has no event
};

// Failures first.
std::vector<CheckRow> check_rows(const Workspace& workspace);
// How many have failed, or else how many have passed.
Status summary_of(const std::vector<CheckRow>& rows);

}  // namespace regionlab::gui
