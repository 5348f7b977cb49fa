#include "gui/model/chip_motion.h"

namespace regionlab::gui {
namespace {

constexpr float kPullPerSecond = 7;
constexpr float kRememberedSeconds = 3;

}  // namespace

void ChipMotion::advance(float seconds) {
  pull_ = 1 - std::exp(-kPullPerSecond * seconds);
  moving_ = false;
  std::erase_if(chips_, [](const auto& entry) { return entry.second.unseen > kRememberedSeconds; });
  for (auto& [id, chip] : chips_) chip.unseen += seconds;
  had_chips_ = !chips_.empty();
}

Rect ChipMotion::place(const RegionInfo& region, const Rect& target) {
  auto found = chips_.find(region.id);
  if (found == chips_.end()) {
    const auto is_forebear = [&](const auto& entry) {
      const Chip& chip = entry.second;
      return chip.unseen > 0 && chip.region.table == region.table && chip.region.contains(region.start_key);
    };
    const auto forebear = had_chips_ ? std::ranges::find_if(chips_, is_forebear) : chips_.end();
    found = chips_.emplace(region.id, Chip{region, forebear == chips_.end() ? target : forebear->second.place}).first;
  }
  Chip& chip = found->second;
  chip.unseen = 0;
  chip.place = between(chip.place, target, pull_);
  const bool arrived =
      (chip.place.origin() - target.origin()).length() + (chip.place.corner() - target.corner()).length() < 1;
  if (arrived) chip.place = target;
  moving_ = moving_ || !arrived;
  return chip.place;
}

}  // namespace regionlab::gui
