#include "lab/world/tiling.h"

namespace regionlab {
namespace {

bool reaches_into(const Tiling::Tiles::Entry& left, const Tiling::Tiles::Entry& right) {
  return left.second.empty() || left.second > right.first.start_key;
}

}  // namespace

void Tiling::add(const RegionInfo& region, NodeId server) {
  const Tile tile{region.start_key, server, region.id};
  tiles_.put(tile, region.end_key);
  count_seams_around(tile, +1);
}

void Tiling::remove(const RegionInfo& region, NodeId server) {
  const Tile tile{region.start_key, server, region.id};
  count_seams_around(tile, -1);
  tiles_.erase(tile);
}

// A tile's two seams take the place of the one between its neighbours.
void Tiling::count_seams_around(const Tile& tile, int change) {
  const Tiles::Iterator at = tiles_.find(tile);
  const Tiles::Iterator next = std::ranges::next(at);
  const Tiles::Entry* left = at == tiles_.begin() ? nullptr : &*std::ranges::prev(at);
  const Tiles::Entry* right = next == tiles_.end() ? nullptr : &*next;
  count_seam(left, &*at, change);
  count_seam(&*at, right, change);
  count_seam(left, right, -change);
}

void Tiling::count_seam(const Tiles::Entry* left, const Tiles::Entry* right, int change) {
  const BytesView end = left == nullptr ? BytesView() : left->second;
  const BytesView start = right == nullptr ? BytesView() : right->first.start_key;
  if (left != nullptr && right != nullptr && reaches_into(*left, *right)) {
    overlaps_ += change;
  } else if (end != start || (left == nullptr && right == nullptr)) {
    gaps_ += change;
  }
}

std::map<Bytes, Bytes> Tiling::gaps() const {
  std::map<Bytes, Bytes> found;
  BytesView reached;
  for (const auto& [tile, end_key] : tiles_) {
    if (tile.start_key > reached) found.emplace_hint(found.end(), reached, tile.start_key);
    if (end_key.empty()) return found;
    reached = std::max<BytesView>(reached, end_key);
  }
  found.emplace(reached, Bytes());
  return found;
}

std::optional<std::pair<RegionId, RegionId>> Tiling::last_overlap() const {
  std::optional<std::pair<RegionId, RegionId>> found;
  const Tiles::Entry* left = nullptr;
  for (const Tiles::Entry& right : tiles_) {
    if (left != nullptr && reaches_into(*left, right)) found = {left->first.region, right.first.region};
    left = &right;
  }
  return found;
}

}  // namespace regionlab
