#include "engine/store/filter/compound_filters.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace regionlab::store {
namespace {

using enum ReturnCode;

// A return code says two things: whether the cell is wanted, and how much the scanner may pass over after it.
enum class Leap : std::uint8_t { cell, column, row };

Leap leap_of(ReturnCode code) {
  if (code == next_row || code == include_and_seek_next_row) return Leap::row;
  return code == next_col || code == include_and_next_col ? Leap::column : Leap::cell;
}

ReturnCode code_of(bool wanted, Leap leap) {
  switch (leap) {
    case Leap::cell: return wanted ? include : skip;
    case Leap::column: return wanted ? include_and_next_col : next_col;
    case Leap::row: return wanted ? include_and_seek_next_row : next_row;
  }
  std::unreachable();
}

// What AND and OR share. An empty list passes everything.
class FilterList : public FilterBase {
 public:
  void add(Filter filter) { members_.push_back({.filter = std::move(filter)}); }

  void set_reversed() final;
  void reset() final;
  void transform_cell(Cell& cell) const final;
  bool has_filter_row() const final;
  void filter_row_cells(std::vector<Cell>& cells) const final;
  bool is_family_essential(BytesView family) const final;

 protected:
  struct Member {
    Filter filter;
    ReturnCode code = ReturnCode::skip;  // for the last cell
  };

  std::vector<Member>& members() { return members_; }
  const std::vector<Member>& members() const { return members_; }
  // Whether the scan meets `left` before `right`.
  bool precedes(const CellView& left, const CellView& right) const;

 private:
  std::vector<Member> members_;
  bool reversed_ = false;
};

void FilterList::set_reversed() {
  reversed_ = true;
  for (Member& member : members_) member.filter->set_reversed();
}

void FilterList::reset() {
  for (Member& member : members_) {
    member.filter->reset();
    member.code = skip;
  }
}

void FilterList::transform_cell(Cell& cell) const {
  for (const Member& member : members_) {
    if (includes_cell(member.code)) member.filter->transform_cell(cell);
  }
}

bool FilterList::has_filter_row() const {
  return std::ranges::any_of(members_, [](const Member& member) { return member.filter->has_filter_row(); });
}

void FilterList::filter_row_cells(std::vector<Cell>& cells) const {
  for (const Member& member : members_) member.filter->filter_row_cells(cells);
}

bool FilterList::is_family_essential(BytesView family) const {
  return members_.empty() || std::ranges::any_of(members_, [&](const Member& member) {
           return member.filter->is_family_essential(family);
         });
}

bool FilterList::precedes(const CellView& left, const CellView& right) const {
  auto order = std::tie(left.row, left.family) <=> std::tie(right.row, right.family);
  if (order == 0) order = compare_keys(left, right);
  return reversed_ ? order > 0 : order < 0;
}

// AND wants a cell that all members want, and takes the longest leap of any.
class AllFilter final : public Cloneable<AllFilter, FilterList> {
 public:
  // A member that seeks over rows must be shown a cell to do so, even if another would drop the row unread.
  bool filter_row_key(BytesView row) override {
    bool dropped = false;
    bool may_seek = false;
    for (Member& member : members()) {
      if (member.filter->filter_all_remaining()) return true;
      const bool drops = member.filter->filter_row_key(row);
      dropped = dropped || drops;
      may_seek = may_seek || (!drops && member.filter->gives_hints());
    }
    return dropped && !may_seek;
  }

  bool filter_all_remaining() const override {
    return std::ranges::any_of(members(), [](const Member& member) { return member.filter->filter_all_remaining(); });
  }

  // Once a member has refused the cell, only those that might ask for a seek still see it.
  ReturnCode filter_cell(const CellView& cell) override {
    ReturnCode merged = include;
    bool seeks = false;
    for (auto& [filter, code] : members()) {
      if (!includes_cell(merged)) {
        code = filter->gives_hints() ? filter->filter_cell(cell) : skip;
      } else {
        code = filter->filter_all_remaining() ? next_row : filter->filter_cell(cell);
        merged = code_of(includes_cell(code), std::max(leap_of(merged), leap_of(code)));
      }
      seeks = seeks || code == seek_next_using_hint;
    }
    return seeks ? seek_next_using_hint : merged;
  }

  std::optional<SeekHint> next_cell_hint(const CellView& cell) override {
    std::optional<SeekHint> farthest;
    for (auto& [filter, code] : members()) {
      if (code != seek_next_using_hint || filter->filter_all_remaining()) continue;
      auto hint = filter->next_cell_hint(cell);
      if (hint && (!farthest || precedes(farthest->view(), hint->view()))) farthest = std::move(hint);
    }
    return farthest;
  }

  bool filter_row() override {
    return std::ranges::any_of(members(), [](Member& member) { return member.filter->filter_row(); });
  }
};

// OR wants a cell that any member wants, and takes the shortest leap of any.
class AnyFilter final : public Cloneable<AnyFilter, FilterList> {
 public:
  bool filter_row_key(BytesView row) override {
    bool dropped = !members().empty();
    for (Member& member : members()) {
      if (!member.filter->filter_all_remaining() && !member.filter->filter_row_key(row)) dropped = false;
    }
    return dropped;
  }

  bool filter_all_remaining() const override {
    return !members().empty() &&
           std::ranges::all_of(members(), [](const Member& member) { return member.filter->filter_all_remaining(); });
  }

  ReturnCode filter_cell(const CellView& cell) override {
    if (members().empty()) return include;
    std::optional<ReturnCode> merged;
    for (Member& member : members()) {
      if (member.filter->filter_all_remaining()) {
        member.code = skip;
        continue;
      }
      const auto leaping = unfinished_leap(member, cell);
      member.code = leaping ? *leaping : member.filter->filter_cell(cell);
      merged = merged ? either(*merged, member.code) : member.code;
    }
    previous_.row = cell.row;
    previous_.family = cell.family;
    previous_.qualifier = cell.qualifier;
    previous_.timestamp = cell.timestamp;
    return merged.value_or(skip);
  }

  std::optional<SeekHint> next_cell_hint(const CellView& cell) override {
    std::optional<SeekHint> nearest;
    for (Member& member : members()) {
      if (member.filter->filter_all_remaining()) continue;
      auto hint = member.filter->next_cell_hint(cell);
      if (!hint) return {};
      if (!nearest || precedes(hint->view(), nearest->view())) nearest = std::move(hint);
    }
    return nearest;
  }

  bool filter_row() override {
    return !members().empty() &&
           std::ranges::all_of(members(), [](Member& member) { return member.filter->filter_row(); });
  }

 private:
  static ReturnCode either(ReturnCode left, ReturnCode right) {
    if (left == right) return left;
    return code_of(includes_cell(left) || includes_cell(right), std::min(leap_of(left), leap_of(right)));
  }

  // A member is not shown the cells that it asked to pass over, although another member made the scanner read them.
  std::optional<ReturnCode> unfinished_leap(Member& member, const CellView& cell) {
    if (member.code == seek_next_using_hint) {
      const auto hint = member.filter->next_cell_hint(previous_.view());
      return hint && precedes(cell, hint->view()) ? std::optional(member.code) : std::nullopt;
    }
    const Leap leap = leap_of(member.code);
    if (leap == Leap::cell || cell.family != previous_.family) return {};
    if (leap == Leap::column && cell.qualifier != previous_.qualifier) return {};
    return code_of(false, leap);
  }

  SeekHint previous_;  // the key of the last cell
};

// As in HBase, the next two do not tell their inner filter that a scan is reversed, and do not pass on its hints.
class SkipFilter final : public Cloneable<SkipFilter> {
 public:
  explicit SkipFilter(Filter inner) : inner_(std::move(inner)) {}

  void reset() override {
    inner_->reset();
    dropped_ = false;
  }
  ReturnCode filter_cell(const CellView& cell) override {
    const ReturnCode code = inner_->filter_cell(cell);
    dropped_ = dropped_ || code != include;
    return code;
  }
  void transform_cell(Cell& cell) const override { inner_->transform_cell(cell); }
  bool has_filter_row() const override { return true; }
  bool filter_row() override { return dropped_; }
  bool is_family_essential(BytesView family) const override { return inner_->is_family_essential(family); }

 private:
  Filter inner_;
  bool dropped_ = false;
};

class WhileMatchFilter final : public Cloneable<WhileMatchFilter> {
 public:
  explicit WhileMatchFilter(Filter inner) : inner_(std::move(inner)) {}

  void reset() override { inner_->reset(); }
  bool filter_row_key(BytesView row) override { return filter_all_remaining() || end_if(inner_->filter_row_key(row)); }
  bool filter_all_remaining() const override { return ended_ || inner_->filter_all_remaining(); }
  ReturnCode filter_cell(const CellView& cell) override {
    const ReturnCode code = inner_->filter_cell(cell);
    end_if(code != include);
    return code;
  }
  void transform_cell(Cell& cell) const override { inner_->transform_cell(cell); }
  bool has_filter_row() const override { return true; }
  bool filter_row() override { return end_if(inner_->filter_row()); }
  bool is_family_essential(BytesView family) const override { return inner_->is_family_essential(family); }

 private:
  bool end_if(bool refused) {
    ended_ = ended_ || refused;
    return refused;
  }

  Filter inner_;
  bool ended_ = false;
};

}  // namespace

Filter filter_list(ListOperator op, const std::vector<FilterPtr>& members) {
  Filter list = op == ListOperator::must_pass_all ? Filter(AllFilter()) : Filter(AnyFilter());
  for (const FilterPtr& member : members) list.as<FilterList>()->add(member->root);
  return list;
}

Filter skip_filter(const FilterPtr& inner) { return Filter(SkipFilter(inner->root)); }
Filter while_match_filter(const FilterPtr& inner) { return Filter(WhileMatchFilter(inner->root)); }

}  // namespace regionlab::store
