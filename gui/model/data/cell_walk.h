// Goes through every cell of a store, hidden ones too, and says where each lives and what a read makes of it. It judges
// with the trackers that reads and compactions use.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/store/read/key_value_heap.h"
#include "engine/store/read/trackers.h"
#include "engine/store/store.h"
#include "gui/model/tone.h"

namespace regionlab::gui {

enum class Standing : std::uint8_t {
  newest,
  older_version,  // for a read that asks for several
  // No read returns the rest.
  marker,
  deleted,
  surplus,      // beyond the family's VERSIONS
  overwritten,  // by a later write with the same timestamp
  expired,
};

constexpr bool is_readable(Standing standing) { return standing <= Standing::older_version; }
Status label_of(Standing standing);
// Why, and what will become of it.
Text explanation_of(Standing standing, const FamilyDescriptor& family);

// Its files and memstores, oldest first and not yet positioned. The store must outlive them.
std::vector<store::Source> sources_of(const store::Store& store);

class CellWalk {
 public:
  // Markers come first in a row, so a walk begins at a row's start.
  CellWalk(store::Store store, BytesView from_row, Timestamp now);

  bool done() const { return heap_.top() == nullptr; }
  // Its bytes last as long as the store.
  const store::CellView& cell() const { return heap_.top()->cell(); }
  Standing standing() const { return standing_; }
  const store::StoreFile* file() const;  // null: the memstore

  void next();
  // Whatever is passed over has no part in judging what follows.
  void skip_to(const store::CellView& key);
  void skip_column() { skip_to(store::last_on_column(cell().row, cell().qualifier)); }
  void skip_row();

 private:
  void arrive();
  Standing judge(const store::CellView& here);

  store::Store store_;
  store::Expiry expiry_;
  store::ReadContext context_;
  store::KeyValueHeap heap_;

  BytesView row_;
  store::DeleteTracker deletes_;
  store::VersionCounter versions_;
  std::optional<BytesView> answered_column_;
  Standing standing_ = Standing::newest;
};

}  // namespace regionlab::gui
