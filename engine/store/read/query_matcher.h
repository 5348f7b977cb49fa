// Decides for each cell of a store whether a read returns it, and where to look next: HBase's UserScanQueryMatcher.
// The order of the tests is what gives HBase's surprising answers, so it is kept exactly:
//
//   expired?  a marker?  hidden by one?  outside the time range?  column not asked for?  beyond the family's VERSIONS?
//   refused by the filter?  beyond the versions asked for?
#pragma once

#include <cstdint>
#include <vector>

#include "engine/model/scan.h"
#include "engine/store/filter/filter.h"
#include "engine/store/read/trackers.h"

namespace regionlab::store {

class QueryMatcher {
 public:
  // The qualifiers are sorted and distinct; none means the whole family.
  QueryMatcher(const Scan& scan, const FamilyDescriptor& family, std::vector<BytesView> qualifiers, Timestamp now);

  const Expiry& expiry() const { return expiry_; }
  const std::vector<BytesView>& qualifiers() const { return named_.qualifiers(); }
  bool names_columns() const { return !qualifiers().empty(); }

  void start_row();
  Match match(const CellView& cell, Filter& filter);

  // Where Match::Next::column leads from this cell.
  CellView key_for_next_column(const CellView& cell) const;

 private:
  Match leave_column(const CellView& cell);
  Match match_column(const CellView& cell);
  Match apply_filter(const CellView& cell, Match::Next next, Filter& filter);

  TimeRange time_range_;
  bool raw_;
  bool sees_past_markers_;
  std::int32_t versions_asked_;
  Expiry expiry_;

  DeleteTracker deletes_;
  VersionCounter versions_;
  NamedColumns named_;
  BytesView passed_qualifier_;  // the column whose cells last passed the filter
  std::int64_t passed_ = 0;
};

}  // namespace regionlab::store
