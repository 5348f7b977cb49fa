// Which control has the keys. Tab goes through the controls in the order in which they were drawn. Those whose names
// agree up to the last "/", such as "region/1" and "region/2", are one stop, and the arrows move among them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "gui/model/geometry.h"

namespace regionlab::gui {

class Focus {
 public:
  struct Control {
    std::uint64_t id = 0, group = 0;
    Rect area;
    bool is_stop = false;
  };

  void begin_frame() { controls_.clear(); }
  // Returns whether it is the one that has the keys.
  bool add(std::string_view name, const Rect& area, bool is_stop);
  std::optional<Rect> find(std::string_view name) const;

  // Of those added in this frame.
  const Control* current() const;
  void give_to(std::string_view name);
  void clear() { current_ = 0; }
  void next_stop(bool backwards);
  // To the group's nearest control in that direction. False if there is none.
  bool move(Point direction);

 private:
  std::vector<Control> controls_;
  std::uint64_t current_ = 0;
};

}  // namespace regionlab::gui
