// What the inspector says about the selection.
#pragma once

#include <vector>

#include "gui/model/workspace.h"

namespace regionlab::gui {

struct Fact {
  Text label;
  Status value;
};

struct Section {
  Text title;  // may be empty
  std::vector<Fact> facts;
};

struct Inspection {
  Phrase kind;
  Text title;
  Status status;
  Text prose;
  std::vector<Section> sections;
  Phrase question;           // that `why` answers
  std::vector<EventId> why;  // from the effect back to the root cause; 0 stands for links left out
};

Inspection inspect(const Workspace& workspace);

}  // namespace regionlab::gui
