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

  bool empty() const { return branches_->empty(); }
  Iterator begin() const { return {this, 0, 0}; }
  Iterator end() const { return {this, branches_->size(), 0}; }

  // These take anything that compares with a Key.
  Iterator lower_bound(const auto& key) const {
    const auto branch = std::ranges::partition_point(*branches_, [&](const Branch& one) { return one.last < key; });
    if (branch == branches_->end()) return end();
    const Leaf& leaf = *branch->leaf;
    const auto entry = std::ranges::partition_point(leaf, [&](const Entry& one) { return one.first < key; });
    return {this, static_cast<std::size_t>(branch - branches_->begin()),
            static_cast<std::size_t>(entry - leaf.begin())};
  }
  Iterator find(const auto& key) const {
    const Iterator found = lower_bound(key);
    return found != end() && found->first == key ? found : end();
  }
  bool contains(const auto& key) const { return find(key) != end(); }

  // Adds the entry, or replaces its value.
  void put(Key key, Value value) {
    Iterator at = lower_bound(key);
    std::vector<Branch>& branches = branches_.edit();
    if (at == end()) {
      if (branches.empty()) branches.emplace_back();
      branches.back().last = key;
      at = {this, branches.size() - 1, branches.back().leaf->size()};
    } else if (at->first == key) {
      branches[at.leaf_].leaf.edit()[at.index_].second = std::move(value);
      return;
    }
    Leaf& leaf = branches[at.leaf_].leaf.edit();
    leaf.emplace(position(leaf, at.index_), std::move(key), std::move(value));
    if (leaf.size() < kLargestLeaf) return;
    const auto middle = position(leaf, kLargestLeaf / 2);
    Leaf lower(std::make_move_iterator(leaf.begin()), std::make_move_iterator(middle));
    leaf.erase(leaf.begin(), middle);
    Key last = lower.back().first;
    branches.insert(position(branches, at.leaf_), Branch{std::move(last), Cow<Leaf>(std::move(lower))});
  }

  // Does nothing if there is no such key.
  void erase(const auto& key) {
    const Iterator at = find(key);
    if (at == end()) return;
    std::vector<Branch>& branches = branches_.edit();
    Leaf& leaf = branches[at.leaf_].leaf.edit();
    leaf.erase(position(leaf, at.index_));
    if (leaf.empty()) {
      branches.erase(position(branches, at.leaf_));
    } else if (at.index_ == leaf.size()) {
      branches[at.leaf_].last = leaf.back().first;
    }
  }

 private:
  using Leaf = std::vector<Entry>;
  struct Branch {
    Key last;        // repeated here, so that a search visits only one leaf
    Cow<Leaf> leaf;  // never empty
  };
  static constexpr std::size_t kLargestLeaf = 64;

  static auto position(auto& list, std::size_t index) { return list.begin() + static_cast<std::ptrdiff_t>(index); }
  const Leaf& leaf_at(std::size_t index) const { return *(*branches_)[index].leaf; }

  Cow<std::vector<Branch>> branches_;
};

}  // namespace regionlab
