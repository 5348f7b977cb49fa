// Floats over the page once work has lasted long enough to be noticed, and lets the user give it up.
#pragma once

#include "gui/frame/desk.h"

namespace regionlab::gui {

class ProgressToast {
 public:
  void draw(Ui& ui, Desk& desk, const Rect& page);

 private:
  float lasted_ = 0;  // seconds
};

}  // namespace regionlab::gui
