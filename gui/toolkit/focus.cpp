#include "gui/toolkit/focus.h"

#include "base/hash.h"

namespace regionlab::gui {

bool Focus::add(std::string_view name, const Rect& area, bool is_stop) {
  controls_.push_back(
      {hash_bytes(name), hash_bytes(name.substr(0, name.rfind('/'))) + name.contains('/'), area, is_stop});
  return is_stop && controls_.back().id == current_;
}

std::optional<Rect> Focus::find(std::string_view name) const {
  const auto found = std::ranges::find(controls_, hash_bytes(name), &Control::id);
  return found == controls_.end() ? std::nullopt : std::optional(found->area);
}

const Focus::Control* Focus::current() const {
  if (current_ == 0) return nullptr;
  const auto found = std::ranges::find_if(
      controls_, [&](const Control& control) { return control.is_stop && control.id == current_; });
  return found == controls_.end() ? nullptr : &*found;
}

void Focus::give_to(std::string_view name) { current_ = hash_bytes(name); }

void Focus::next_stop(bool backwards) {
  std::vector<Control> stops;
  for (const Control& control : controls_) {
    if (control.is_stop && !std::ranges::contains(stops, control.group, &Control::group)) stops.push_back(control);
  }
  if (stops.empty()) return;
  if (backwards) std::ranges::reverse(stops);
  const Control* from = current();
  auto next = from == nullptr ? stops.begin() : std::ranges::find(stops, from->group, &Control::group) + 1;
  current_ = (next == stops.end() ? stops.begin() : next)->id;
}

bool Focus::move(Point direction) {
  constexpr float kCostOfStraying = 3;
  const Control* from = current();
  if (from == nullptr) return false;
  std::optional<float> nearest;
  for (const Control& control : controls_) {
    if (!control.is_stop || control.group != from->group) continue;
    const Point way = control.area.center() - from->area.center();
    const float ahead = way.x * direction.x + way.y * direction.y;
    const float distance = ahead + kCostOfStraying * (way - direction * ahead).length();
    if (ahead < 1 || (nearest && distance >= *nearest)) continue;
    nearest = distance;
    current_ = control.id;
  }
  return nearest.has_value();
}

}  // namespace regionlab::gui
