#include "engine/store/block_cache.h"

#include <algorithm>

#include "base/share.h"
#include "base/units.h"

namespace regionlab::store {
namespace {

// Shares of the capacity. Above the first, blocks are evicted until the second is reached.
constexpr double kAcceptableShare = 0.99;
constexpr double kMinimumShare = 0.95;
constexpr std::array kPriorityShares = {0.25, 0.50, 0.25};

constexpr std::int64_t kLargestCachedBlock = 16 * kMegabyte;

auto place_of(auto& files, std::uint64_t id) {
  return std::ranges::partition_point(files, [id](const auto& file) { return file.id < id; });
}

auto* find_file(auto& files, std::uint64_t id) {
  const auto file = place_of(files, id);
  return file != files.end() && file->id == id ? &*file : nullptr;
}

}  // namespace

BlockCache::Entry* BlockCache::find(BlockId id) {
  File* file = find_file(files_, id.file);
  const bool held = file != nullptr && id.block < file->blocks->size() && (*file->blocks)[id.block].is_held();
  return held ? &file->blocks.edit()[id.block] : nullptr;
}

bool BlockCache::touch(BlockId id) {
  Entry* entry = find(id);
  if (entry == nullptr) return false;
  entry->last_use = ++uses_;
  if (entry->priority == CachePriority::single) {
    size_of(CachePriority::single) -= entry->size;
    size_of(CachePriority::multi) += entry->size;
    entry->priority = CachePriority::multi;
  }
  return true;
}

void BlockCache::insert(BlockId id, std::int64_t size, bool in_memory) {
  if (size > kLargestCachedBlock || capacity_ == 0) return;
  File* file = find_file(files_, id.file);
  if (file == nullptr) file = &*files_.insert(place_of(files_, id.file), {.id = id.file});
  auto& blocks = file->blocks.edit();
  if (id.block >= blocks.size()) blocks.resize(std::size_t{id.block} + 1);
  const CachePriority priority = in_memory ? CachePriority::memory : CachePriority::single;
  blocks[id.block] = {++uses_, static_cast<std::int32_t>(size), priority};
  size_of(priority) += size;
  ++block_count_;
  evict_if_full();
}

void BlockCache::evict_file(std::uint64_t file) {
  const File* found = find_file(files_, file);
  if (found == nullptr) return;
  for (const Entry& entry : *found->blocks) {
    if (entry.is_held()) forget(entry);
  }
  files_.erase(place_of(files_, file));
}

void BlockCache::set_capacity(std::int64_t capacity) {
  capacity_ = capacity;
  evict_if_full();
}

void BlockCache::forget(const Entry& entry) {
  size_of(entry.priority) -= entry.size;
  --block_count_;
}

// The priorities' shares matter only here: each gives up what it holds beyond its share, the least overfull first.
void BlockCache::evict_if_full() {
  if (size() <= share_of(capacity_, kAcceptableShare)) return;
  const std::int64_t target = share_of(capacity_, kMinimumShare);
  const auto excess = [&](CachePriority priority) {
    return size(priority) - share_of(target, kPriorityShares[static_cast<std::size_t>(priority)]);
  };
  std::array priorities = {CachePriority::single, CachePriority::multi, CachePriority::memory};
  std::ranges::stable_sort(priorities, {}, excess);
  std::int64_t priorities_left = std::ssize(priorities);
  for (const CachePriority priority : priorities) {
    evict_oldest(priority, std::min(excess(priority), (size() - target) / priorities_left--));
  }
}

void BlockCache::evict_oldest(CachePriority priority, std::int64_t bytes) {
  while (bytes > 0) {
    auto& victims = victims_[static_cast<std::size_t>(priority)].edit();
    if (victims.empty()) victims = list_by_age(priority);
    const Victim victim = victims.back();
    victims.pop_back();
    Entry* entry = find(victim.id);
    if (entry == nullptr || entry->last_use != victim.last_use) continue;
    bytes -= entry->size;
    forget(*entry);
    *entry = {};
  }
}

std::vector<BlockCache::Victim> BlockCache::list_by_age(CachePriority priority) {
  std::erase_if(files_, [](const File& file) { return std::ranges::none_of(*file.blocks, &Entry::is_held); });
  std::vector<Victim> victims;
  for (const File& file : files_) {
    for (std::uint32_t block = 0; block < file.blocks->size(); ++block) {
      const Entry& entry = (*file.blocks)[block];
      if (entry.is_held() && entry.priority == priority) victims.push_back({entry.last_use, {file.id, block}});
    }
  }
  std::ranges::sort(victims, std::greater{}, &Victim::last_use);
  return victims;
}

}  // namespace regionlab::store
