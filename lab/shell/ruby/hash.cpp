// The Hash of heap.h.
#include "lab/shell/ruby/heap.h"

namespace regionlab::shell {

const std::vector<Hash::Entry>& Hash::entries() const {
  close_gaps();
  return entries_;
}

const std::map<std::string, std::size_t>& Hash::positions() const {
  close_gaps();
  return positions_;
}

Value* Hash::find(const std::string& spelling) {
  const auto found = positions_.find(spelling);
  return found == positions_.end() ? nullptr : &entries_[found->second].second;
}

void Hash::add(std::string spelling, Entry entry) {
  positions_.emplace(std::move(spelling), entries_.size());
  entries_.push_back(entry);
}

Value Hash::remove(const std::string& spelling) {
  const auto removed = positions_.extract(spelling);
  if (removed.empty()) return {};
  const Value value = entries_[removed.mapped()].second;
  if (entries_.size() > 2 * size()) close_gaps();
  return value;
}

void Hash::close_gaps() const {
  if (entries_.size() == size()) return;
  std::vector<std::size_t*> position_of_entry(entries_.size());  // null for a gap
  for (auto& [spelling, position] : positions_) position_of_entry[position] = &position;
  std::size_t kept = 0;
  for (std::size_t* position : position_of_entry) {
    if (position == nullptr) continue;
    entries_[kept] = entries_[*position];
    *position = kept++;
  }
  entries_.resize(kept);
}

}  // namespace regionlab::shell
