#include "gui/model/store/file_row.h"

#include <numeric>
#include <utility>

namespace regionlab::gui {
namespace {

constexpr float kNarrowestWithName = 56;
constexpr float kGap = 5;
constexpr std::int64_t kSmallestExtent = 32 << 10;
constexpr float kGlideSeconds = 0.16F;
constexpr float kNearEnough = 0.4F;

}  // namespace

FileRow lay_out_files(std::span<const std::int64_t> sizes, std::optional<std::int64_t> split_at, const Rect& area) {
  const std::int64_t total = std::reduce(sizes.begin(), sizes.end());
  const float each = area.width * 0.8F / real(sizes.size() + 1);
  FileRow row{.split_line = area.right(),
              .narrowest = std::min(kNarrowestWithName, each * 0.75F),
              .gap = std::min(kGap, each * 0.15F)};
  std::int64_t extent = kSmallestExtent;
  while (extent < total) extent += extent / 2;
  row.is_to_scale = split_at && *split_at <= 2 * extent;
  if (row.is_to_scale) extent = std::max({*split_at, total, std::int64_t{1}});

  // Small files take more than their share, so the others get what is left.
  const float room = area.width - row.gap * real(sizes.size()) - (row.is_to_scale ? 0.0F : 28.0F);
  row.per_byte = room / real(extent);
  for (std::size_t round = 0; round < sizes.size(); ++round) {
    float widened = 0;
    std::int64_t rest = extent;
    for (const std::int64_t size : sizes) {
      if (real(size) * row.per_byte > row.narrowest) continue;
      widened += row.narrowest;
      rest -= size;
    }
    const float fitting = rest > 0 ? std::min((room - widened) / real(rest), row.per_byte) : row.per_byte;
    if (std::exchange(row.per_byte, fitting) == fitting) break;
  }

  float x = area.x;
  std::int64_t passed = 0;
  for (const std::int64_t size : sizes) {
    const Rect& file = row.files.emplace_back(x, area.y, row.width_of(size), area.height);
    if (row.is_to_scale && passed <= *split_at && *split_at < passed + size)
      row.split_line = file.at(share_of(*split_at - passed, size), 0).x;
    x = file.right() + row.gap;
    passed += size;
  }
  return row;
}

void FileMotion::advance(float seconds, std::uint64_t scene, bool jumps) {
  earlier_ = std::exchange(places_, {});
  pull_ = std::exchange(scene_, scene) != scene || jumps ? 1 : 1 - std::exp(-seconds / kGlideSeconds);
  moving_ = false;
}

Rect FileMotion::place(const std::string& name, const Rect& target, const Rect& origin) {
  const auto known = earlier_.find(name);
  const Rect next = between(known == earlier_.end() ? origin : known->second, target, pull_);
  const bool has_arrived =
      (next.origin() - target.origin()).length() + (next.corner() - target.corner()).length() < kNearEnough;
  moving_ = moving_ || !has_arrived;
  return places_[name] = has_arrived ? target : next;
}

}  // namespace regionlab::gui
