#include "engine/store/read/trackers.h"

#include <algorithm>

namespace regionlab::store {

Expiry Expiry::of(const FamilyDescriptor& family, Timestamp now) {
  const Timestamp oldest = family.ttl_seconds == kForever ? 0 : now - Timestamp{family.ttl_seconds} * 1000;
  return {now, oldest, family.min_versions};
}

void DeleteTracker::reset() {
  family_deleted_up_to_ = kOldestTimestamp;
  family_versions_.clear();
  column_marker_.reset();
}

void DeleteTracker::add(const CellView& marker) {
  if (marker.timestamp <= family_deleted_up_to_) return;
  if (marker.type == CellType::delete_family) {
    family_deleted_up_to_ = marker.timestamp;
  } else if (marker.type == CellType::delete_family_version) {
    family_versions_.push_back(marker.timestamp);
  } else if (!column_marker_ || column_marker_->qualifier != marker.qualifier || column_marker_->type <= marker.type) {
    // One column marker is enough: the cells that an earlier one hid have gone by, unless it hides more than this one.
    column_marker_ = {marker.qualifier, marker.timestamp, marker.type};
  }
}

DeleteTracker::Hidden DeleteTracker::hides(const CellView& cell) const {
  if (cell.timestamp <= family_deleted_up_to_) return Hidden::with_all_older;
  if (std::ranges::binary_search(family_versions_, cell.timestamp, std::greater{})) return Hidden::this_version;
  if (!column_marker_ || column_marker_->qualifier != cell.qualifier) return Hidden::no;
  if (column_marker_->type == CellType::delete_column) return Hidden::with_all_older;
  return column_marker_->timestamp == cell.timestamp ? Hidden::this_version : Hidden::no;
}

bool DeleteTracker::covers_rest_of_column(const CellView& cell) const {
  return cell.qualifier.empty() ? cell.timestamp <= family_deleted_up_to_ : hides(cell) == Hidden::with_all_older;
}

VersionCounter::Verdict VersionCounter::count(const CellView& cell) {
  if (cell.qualifier != qualifier_) start_column(cell.qualifier);
  if (kept_type_ == cell.type && kept_timestamp_ == cell.timestamp) return Verdict::duplicate;
  if (!cell.is_marker()) ++versions_;
  if (versions_ > max_versions_) return Verdict::too_many;
  if (versions_ > expiry_.min_versions && expiry_.has_expired(cell.timestamp)) return Verdict::expired;
  kept_timestamp_ = cell.timestamp;
  kept_type_ = cell.type;
  return Verdict::keep;
}

Match NamedColumns::match(const CellView& cell) {
  while (!done() && wanted() < cell.qualifier) move_to(index_ + 1);
  if (done()) return {false, Match::Next::row};
  if (cell.qualifier != wanted()) return {false, Match::Next::column};
  if (cell.timestamp == last_timestamp_) return {false, Match::Next::key};

  // As in HBase, the first expired version is included even if MIN_VERSIONS have been found already.
  ++versions_;
  if (versions_ >= max_versions_ || (versions_ >= expiry_.min_versions && expiry_.has_expired(cell.timestamp))) {
    move_to(index_ + 1);
    return {true, done() ? Match::Next::row : Match::Next::column};
  }
  last_timestamp_ = cell.timestamp;
  return {true, Match::Next::cell};
}

void NamedColumns::finish(BytesView qualifier) {
  while (!done() && wanted() <= qualifier) move_to(index_ + 1);
}

void NamedColumns::move_to(std::size_t index) {
  index_ = index;
  versions_ = 0;
  last_timestamp_ = kLatestTimestamp;
}

}  // namespace regionlab::store
