#include "engine/store/read/query_matcher.h"

#include <algorithm>
#include <limits>

namespace regionlab::store {
namespace {

using Next = Match::Next;

std::int32_t versions_allowed(const Scan& scan, const FamilyDescriptor& family) {
  return scan.raw ? std::numeric_limits<std::int32_t>::max() : family.versions;
}

// A filter gets to see every version that the family allows, and those that pass are counted again.
std::int32_t versions_before_filter(const Scan& scan, const FamilyDescriptor& family) {
  return scan.filter ? versions_allowed(scan, family) : std::min(scan.versions, versions_allowed(scan, family));
}

}  // namespace

QueryMatcher::QueryMatcher(const Scan& scan, const FamilyDescriptor& family, std::vector<BytesView> qualifiers,
                           Timestamp now)
    : time_range_(scan.time_range),
      raw_(scan.raw),
      sees_past_markers_(family.keep_deleted_cells != KeepDeletedCells::no),
      versions_asked_(scan.versions),
      expiry_(scan.raw ? Expiry{.now = now} : Expiry::of(family, now)),
      versions_(versions_before_filter(scan, family), expiry_),
      named_(std::move(qualifiers), versions_before_filter(scan, family), expiry_) {}

void QueryMatcher::start_row() {
  deletes_.reset();
  versions_.reset();
  named_.reset();
  passed_ = 0;
}

Match QueryMatcher::match(const CellView& cell, Filter& filter) {
  if (names_columns() && named_.done()) return {false, Next::row};
  if (cell.timestamp == kOldestTimestamp || expiry_.is_gone(cell.timestamp)) return leave_column(cell);
  if (expiry_.has_outlived_own_ttl(cell)) return {};

  if (!raw_) {
    if (cell.is_marker()) {
      // HBase steps through every marker. Leaving early keeps a row that is deleted again and again quick to read.
      if (deletes_.covers_rest_of_column(cell)) return leave_column(cell);
      // With KEEP_DELETED_CELLS, a read of the past does not heed the markers that came later.
      const bool is_later = cell.timestamp >= time_range_.max;
      if (cell.timestamp >= time_range_.min && !(sees_past_markers_ && is_later)) deletes_.add(cell);
      return {};
    }
    const DeleteTracker::Hidden hidden = deletes_.hides(cell);
    if (hidden == DeleteTracker::Hidden::with_all_older) return leave_column(cell);
    if (hidden == DeleteTracker::Hidden::this_version) return {false, Next::key};
  }

  if (cell.timestamp >= time_range_.max) return {};
  if (cell.timestamp < time_range_.min) return leave_column(cell);
  const Match match = match_column(cell);
  return match.include && filter ? apply_filter(cell, match.next, filter) : match;
}

CellView QueryMatcher::key_for_next_column(const CellView& cell) const {
  // Family markers lie among the versions of the empty qualifier, so there only copies of this very key are skipped.
  if (cell.qualifier.empty() && cell.timestamp != kOldestTimestamp && !deletes_.covers_rest_of_column(cell)) {
    return just_after(cell);
  }
  const bool wants_more = names_columns() && !named_.done();
  return wants_more ? first_on_column(cell.row, named_.wanted()) : last_on_column(cell.row, cell.qualifier);
}

Match QueryMatcher::leave_column(const CellView& cell) {
  named_.finish(cell.qualifier);
  return {false, names_columns() && named_.done() ? Next::row : Next::column};
}

Match QueryMatcher::match_column(const CellView& cell) {
  if (names_columns()) return named_.match(cell);
  const VersionCounter::Verdict verdict = versions_.count(cell);
  if (verdict == VersionCounter::Verdict::keep) return {true, Next::cell};
  return {false, verdict == VersionCounter::Verdict::duplicate ? Next::key : Next::column};
}

// `next` is where the count of versions would go on. The filter may ask to go further, but not less far.
Match QueryMatcher::apply_filter(const CellView& cell, Next next, Filter& filter) {
  switch (filter->filter_cell(cell)) {
    case ReturnCode::skip: return {false, next};
    case ReturnCode::next_col: return next == Next::row ? Match{false, next} : leave_column(cell);
    case ReturnCode::next_row: return {false, Next::row};
    case ReturnCode::seek_next_using_hint: return {false, Next::hint};
    case ReturnCode::include: break;
    case ReturnCode::include_and_next_col: next = std::max(next, Next::column); break;
    case ReturnCode::include_and_seek_next_row: next = Next::row; break;
  }
  if (cell.qualifier != passed_qualifier_) passed_ = 0;
  passed_qualifier_ = cell.qualifier;
  const bool include = ++passed_ <= versions_asked_;
  if (!include) next = std::max(next, Next::column);
  if (next == Next::column) named_.finish(cell.qualifier);
  return {include, next};
}

}  // namespace regionlab::store
