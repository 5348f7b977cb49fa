// The selection, why it is as it is, and what can be done to it.
#pragma once

#include <cstdint>
#include <optional>

#include "gui/model/data/life_story.h"
#include "gui/model/inspection/inspection.h"
#include "gui/views/view.h"

namespace regionlab::gui {

class Inspector {
 public:
  void draw(Ui& ui, Workspace& workspace, std::span<const ViewTab> views, Rect area);

 private:
  // What an inspection was made for.
  struct Subject {
    std::uint64_t history = 0;
    Moment moment;
    Selection selection;

    bool operator==(const Subject&) const = default;
  };

  Subject subject_;
  Inspection inspection_;
  LifeStory story_;
};

}  // namespace regionlab::gui
