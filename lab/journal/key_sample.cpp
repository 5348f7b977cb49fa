#include "lab/journal/key_sample.h"

#include <utility>

namespace regionlab {

void KeySample::keep(const Key& key, std::uint32_t draw) {
  const BytesView row = key.row.substr(0, kLongestKey);
  entries_.push_back(
      {draw, static_cast<std::uint32_t>(rows_.size()), key.table, static_cast<std::uint8_t>(row.size()), key.is_read});
  rows_ += row;
  if (entries_.size() > kMostKeys) thin_out();
}

void KeySample::thin_out() {
  threshold_ /= 2;
  Bytes rows;
  std::erase_if(entries_, [&](const Entry& entry) { return entry.draw > threshold_; });
  for (Entry& entry : entries_) {
    const auto offset = static_cast<std::uint32_t>(rows.size());
    rows.append(rows_, std::exchange(entry.offset, offset), entry.length);
  }
  rows_ = std::move(rows);
}

// A copy has no spare capacity, and this one keeps its own for the next interval.
KeySample KeySample::take() {
  KeySample taken = *this;
  clear();
  return taken;
}

void KeySample::clear() {
  entries_.clear();
  rows_.clear();
  threshold_ = UINT32_MAX;
  offered_ = 0;
}

KeySample::Key KeySample::operator[](std::size_t index) const {
  const Entry& entry = entries_[index];
  return {entry.table, entry.is_read, BytesView(rows_).substr(entry.offset, entry.length)};
}

double KeySample::weight() const {
  return entries_.empty() ? 0 : static_cast<double>(offered_) / static_cast<double>(entries_.size());
}

std::int64_t KeySample::memory() const {
  return static_cast<std::int64_t>(entries_.capacity() * sizeof(Entry) + rows_.capacity());
}

}  // namespace regionlab
