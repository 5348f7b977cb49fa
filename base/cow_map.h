// A sorted map that is cheap to copy however large it is. It is kept in small leaves, which copies share, so a change
// after a copy duplicates one leaf and the list of leaves, not every entry as in a Cow<std::map>.
#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <utility>
#include <vector>

#include "base/cow.h"

namespace regionlab {

template <typename Key, typename Value>
class CowMap {
 public:
  using Entry = std::pair<Key, Value>;

  // Any change to the map invalidates it.
  class Iterator {
   public:
    using value_type = Entry;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    Iterator(const CowMap* map, std::size_t leaf, std::size_t index) : map_(map), leaf_(leaf), index_(index) {}

    const Entry& operator*() const { return map_->leaf_at(leaf_)[index_]; }
    const Entry* operator->() const { return &**this; }
    Iterator& operator++() {
      if (++index_ == map_->leaf_at(leaf_).size()) *this = {map_, leaf_ + 1, 0};
      return *this;
    }
    Iterator& operator--() {
      if (index_ == 0) index_ = map_->leaf_at(--leaf_).size();
      --index_;
      return *this;
    }
    Iterator operator++(int) { return std::exchange(*this, ++Iterator(*this)); }
    Iterator operator--(int) { return std::exchange(*this, --Iterator(*this)); }
    bool operator==(const Iterator&) const = default;

   private:
    friend CowMap;

    const CowMap* map_ = nullptr;
    std::size_t leaf_ = 0, index_ = 0;
  };

  bool empty() const { return leaves_->empty(); }
  Iterator begin() const { return {this, 0, 0}; }
  Iterator end() const { return {this, leaves_->size(), 0}; }

  // These take anything that compares with a Key.
  Iterator lower_bound(const auto& key) const {
    const auto is_before = [&](const Entry& entry) { return entry.first < key; };
    const auto leaf =
        std::ranges::partition_point(*leaves_, [&](const Cow<Leaf>& one) { return is_before(one->back()); });
    if (leaf == leaves_->end()) return end();
    return {this, static_cast<std::size_t>(leaf - leaves_->begin()),
            static_cast<std::size_t>(std::ranges::partition_point(**leaf, is_before) - (*leaf)->begin())};
  }
  Iterator find(const auto& key) const {
    const Iterator found = lower_bound(key);
    return found != end() && found->first == key ? found : end();
  }
  bool contains(const auto& key) const { return find(key) != end(); }

  // Adds the entry, or replaces its value.
  void put(Key key, Value value) {
    Iterator at = lower_bound(key);
    std::vector<Cow<Leaf>>& leaves = leaves_.edit();
    if (at == end()) {
      if (leaves.empty()) leaves.emplace_back();
      at = {this, leaves.size() - 1, leaves.back()->size()};
    } else if (at->first == key) {
      leaves[at.leaf_].edit()[at.index_].second = std::move(value);
      return;
    }
    Leaf& leaf = leaves[at.leaf_].edit();
    leaf.emplace(position(leaf, at.index_), std::move(key), std::move(value));
    if (leaf.size() < kLargestLeaf) return;
    Leaf upper(std::make_move_iterator(position(leaf, kLargestLeaf / 2)), std::make_move_iterator(leaf.end()));
    leaf.erase(position(leaf, kLargestLeaf / 2), leaf.end());
    leaves.emplace(position(leaves, at.leaf_ + 1), std::move(upper));
  }

  // Does nothing if there is no such key.
  void erase(const auto& key) {
    const Iterator at = find(key);
    if (at == end()) return;
    std::vector<Cow<Leaf>>& leaves = leaves_.edit();
    Leaf& leaf = leaves[at.leaf_].edit();
    leaf.erase(position(leaf, at.index_));
    if (leaf.empty()) leaves.erase(position(leaves, at.leaf_));
  }

 private:
  using Leaf = std::vector<Entry>;
  static constexpr std::size_t kLargestLeaf = 64;

  static auto position(auto& list, std::size_t index) { return list.begin() + static_cast<std::ptrdiff_t>(index); }
  const Leaf& leaf_at(std::size_t index) const { return *(*leaves_)[index]; }

  Cow<std::vector<Cow<Leaf>>> leaves_;  // none is empty
};

}  // namespace regionlab
