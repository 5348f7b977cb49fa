#include "engine/store/read/key_value_heap.h"

#include <algorithm>

namespace regionlab::store {

KeyValueHeap::KeyValueHeap(std::vector<Source> sources, bool reversed, ReadContext& context)
    : sources_(std::move(sources)), reversed_(reversed) {
  heap_.reserve(sources_.size());
  for (std::uint32_t index = 0; index < sources_.size(); ++index) {
    if (sources_[index].position() != Source::Position::nowhere) heap_.push_back(index);
  }
  std::ranges::sort(heap_, [this](std::uint32_t left, std::uint32_t right) { return goes_first(left, right); });
  make_top_real(context);
}

void KeyValueHeap::next(ReadContext& context) {
  Source& source = sources_[heap_.front()];
  if (has_nothing_to_merge()) {
    source.next(context);
    return drop_top_if_ended();
  }
  const BytesView row = source.cell().row;
  source.next(context);
  keep_to_row(source, row, context);
  sift_top_down();
  make_top_real(context);
}

void KeyValueHeap::seek(const CellView& key, bool lazy, ReadContext& context) {
  if (has_nothing_to_merge()) {
    sources_[heap_.front()].reseek(key, context);
    return drop_top_if_ended();
  }
  while (!heap_.empty() && compare(top()->cell(), key) < 0) {
    Source& source = sources_[heap_.front()];
    if (reversed_ && source.cell().row != key.row) {
      source.seek(key, context);
    } else if (lazy && !reversed_ && heap_.size() > 1) {
      source.seek_lazily(key, context);
    } else {
      source.reseek(key, context);
    }
    keep_to_row(source, key.row, context);
    sift_top_down();
  }
  make_top_real(context);
}

void KeyValueHeap::seek_past_row(BytesView row, ReadContext& context) {
  while (!heap_.empty() && top()->cell().row == row) {
    Source& source = sources_[heap_.front()];
    if (reversed_) {
      source.seek_to_previous_row(row, context);
    } else {
      source.seek_past_row(row, context);
    }
    sift_top_down();
  }
  make_top_real(context);
}

std::strong_ordering KeyValueHeap::compare(const CellView& left, const CellView& right) const {
  return reversed_ && left.row != right.row ? right.row <=> left.row : compare_cells(left, right);
}

bool KeyValueHeap::goes_first(std::uint32_t left, std::uint32_t right) const {
  const auto order = compare(sources_[left].cell(), sources_[right].cell());
  return order != 0 ? order < 0 : left > right;
}

// Sources only move forward. In a reversed scan, one that has run off the end of the row turns back to the row before.
void KeyValueHeap::keep_to_row(Source& source, BytesView row, ReadContext& context) const {
  if (!reversed_ || (source.position() != Source::Position::nowhere && source.cell().row == row)) return;
  source.seek_to_previous_row(row, context);
}

void KeyValueHeap::drop_top_if_ended() {
  if (top()->position() != Source::Position::nowhere) return;
  heap_.front() = heap_.back();
  heap_.pop_back();
}

// After the top source has moved.
void KeyValueHeap::sift_top_down() {
  drop_top_if_ended();
  for (std::size_t parent = 0, child = 1; child < heap_.size(); parent = child, child = 2 * child + 1) {
    if (child + 1 < heap_.size() && goes_first(heap_[child + 1], heap_[child])) ++child;
    if (goes_first(heap_[parent], heap_[child])) return;
    std::swap(heap_[parent], heap_[child]);
  }
}

// Only a stand-in that reaches the top makes its file read a block.
void KeyValueHeap::make_top_real(ReadContext& context) {
  while (!heap_.empty() && top()->position() == Source::Position::deferred) {
    sources_[heap_.front()].next(context);
    sift_top_down();
  }
}

}  // namespace regionlab::store
