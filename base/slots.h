// Short-lived records, such as calls in flight, found by id in constant time. An id is never valid twice, so a late
// message about a finished record finds nothing.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace regionlab {

// The low half is an index and the high half counts that index's reuses. Never zero.
using SlotId = std::uint64_t;

template <typename Record>
class Slots {
 public:
  // Invalidates pointers from find().
  SlotId add(Record record) {
    if (free_.empty()) {
      free_.push_back(static_cast<std::uint32_t>(slots_.size()));
      slots_.push_back({.id = slots_.size()});
    }
    Slot& slot = slots_[free_.back()];
    free_.pop_back();
    slot.record.emplace(std::move(record));
    return slot.id += SlotId{1} << 32;
  }

  Record* find(SlotId id) { return holds(id) ? &*slots_[index_of(id)].record : nullptr; }
  const Record* find(SlotId id) const { return holds(id) ? &*slots_[index_of(id)].record : nullptr; }

  // The id must be present.
  void erase(SlotId id) {
    slots_[index_of(id)].record.reset();
    free_.push_back(index_of(id));
  }
  Record take(SlotId id) {
    Record record = std::move(*slots_[index_of(id)].record);
    erase(id);
    return record;
  }

  std::size_t size() const { return slots_.size() - free_.size(); }

  // A snapshot, so that the caller may add and erase while going through it.
  std::vector<SlotId> ids() const {
    std::vector<SlotId> present;
    for (const Slot& slot : slots_) {
      if (slot.record) present.push_back(slot.id);
    }
    return present;
  }

 private:
  struct Slot {
    SlotId id = 0;
    std::optional<Record> record;
  };

  static std::uint32_t index_of(SlotId id) { return static_cast<std::uint32_t>(id); }
  bool holds(SlotId id) const {
    return index_of(id) < slots_.size() && slots_[index_of(id)].id == id && slots_[index_of(id)].record;
  }

  std::vector<Slot> slots_;
  std::vector<std::uint32_t> free_;
};

}  // namespace regionlab
