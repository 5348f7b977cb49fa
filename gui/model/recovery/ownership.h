// Who serves a region, as each party believes, beside the truth. No process in a cluster can see all of this.
#pragma once

#include <vector>

#include "gui/model/workspace.h"

namespace regionlab::gui {

struct Belief {
  enum class Party : std::uint8_t { client, meta, master, server, truth };

  Party party = Party::client;
  Text who;
  Status says;
  Phrase meaning;
};

// One for each party, in that order.
std::vector<Belief> beliefs_about(const RegionInfo& region, const Workspace& workspace);

}  // namespace regionlab::gui
