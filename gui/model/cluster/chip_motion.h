// Makes chips glide to their places, so that the eye can follow a region to its new server, and a parent into its
// daughters. It moves in real time, and has no part in the run.
#pragma once

#include <map>
#include <optional>

#include "engine/model/region_info.h"
#include "gui/model/geometry.h"

namespace regionlab::gui {

class ChipMotion {
 public:
  // Starts a frame. Forgets the chips that have been gone for a while.
  void advance(float seconds);
  // Where to draw the region in this frame. A daughter starts as its half of the parent.
  Rect place(const RegionInfo& region, const Rect& target);
  bool is_moving() const { return moving_; }

 private:
  struct Chip {
    RegionInfo region;
    Rect place;
    float unseen = 0;  // seconds
  };

  std::optional<Rect> birthplace(const RegionInfo& region);

  std::map<RegionId, Chip> chips_;
  float pull_ = 1;
  bool moving_ = false;
  int births_ = 0;
};

// How far its edges have to go.
float distance(const Rect& from, const Rect& to);

}  // namespace regionlab::gui
