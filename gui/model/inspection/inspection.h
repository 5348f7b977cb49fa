// What the inspector says about the selection. Each kind of selection has its file in this folder.
#pragma once

#include <vector>

#include "gui/model/workspace.h"

namespace regionlab::gui {

struct Fact {
  Text label;
  Status value;
  Selection link;  // what a click selects
  Phrase meaning;  // on hover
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
  std::vector<EventId> effects;
  std::vector<Section> details;  // come last
  std::string_view view;         // that shows more of it, if one does
};

Inspection inspect(const Workspace& workspace);

}  // namespace regionlab::gui
