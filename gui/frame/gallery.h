// The start page: where to begin, and every lesson and scenario.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gui/frame/desk.h"
#include "gui/model/panels/gallery_model.h"

namespace regionlab::gui {

class Gallery {
 public:
  void draw(Ui& ui, Desk& desk, const lesson::Progress& progress, Rect area);
  // The learner may have made progress.
  void forget() { model_.reset(); }

 private:
  void draw_rooms(Ui& ui, Desk& desk, Rect area);
  void draw_welcome(Ui& ui, Desk& desk, Rect& area);

  std::optional<GalleryModel> model_;
  std::string room_;  // empty: the welcome
  std::string words_, searched_;
  std::vector<ExhibitRow> found_;
};

}  // namespace regionlab::gui
