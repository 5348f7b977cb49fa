#include "gui/model/cluster/chip_motion.h"

namespace regionlab::gui {
namespace {

constexpr float kPullPerSecond = 5;
constexpr float kRememberedSeconds = 3;
constexpr int kMostBirths = 32;  // in one frame; more are a new table, not splits

}  // namespace

void ChipMotion::advance(float seconds) {
  pull_ = 1 - std::exp(-kPullPerSecond * seconds);
  moving_ = false;
  births_ = 0;
  std::erase_if(chips_, [](const auto& entry) { return entry.second.unseen > kRememberedSeconds; });
  for (auto& [id, chip] : chips_) chip.unseen += seconds;
}

std::optional<Rect> ChipMotion::birthplace(const RegionInfo& region) {
  if (++births_ > kMostBirths) return std::nullopt;
  const Chip* forebear = nullptr;
  for (const auto& [id, chip] : chips_) {
    const bool held_it = chip.unseen > 0 && chip.region.table == region.table && chip.region.contains(region.start_key);
    if (held_it && (forebear == nullptr || chip.unseen < forebear->unseen)) forebear = &chip;
  }
  if (forebear == nullptr) return std::nullopt;
  if (region.start_key != forebear->region.start_key) return forebear->place.column(1, 2, 2);
  const bool is_daughter = !region.end_key.empty() && forebear->region.contains(region.end_key);
  return is_daughter ? forebear->place.column(0, 2, 2) : forebear->place;
}

Rect ChipMotion::place(const RegionInfo& region, const Rect& target) {
  auto found = chips_.find(region.id);
  if (found == chips_.end()) found = chips_.emplace(region.id, Chip{region, birthplace(region).value_or(target)}).first;
  Chip& chip = found->second;
  chip.unseen = 0;
  if (distance(chip.place, target) >= 1) chip.place = between(chip.place, target, pull_);
  const bool arrived = distance(chip.place, target) < 1;
  if (arrived) chip.place = target;
  moving_ = moving_ || !arrived;
  return chip.place;
}

float distance(const Rect& from, const Rect& to) {
  return std::abs(from.x - to.x) + std::abs(from.y - to.y) + std::abs(from.right() - to.right()) +
         std::abs(from.bottom() - to.bottom());
}

}  // namespace regionlab::gui
