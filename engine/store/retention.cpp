#include "engine/store/retention.h"

namespace regionlab::store {

Retention::Retention(const FamilyDescriptor& family, const RetentionRules& rules)
    : rules_(rules),
      keep_deleted_cells_(family.keep_deleted_cells),
      expiry_(Expiry::of(family, rules.now)),
      versions_(family.versions, expiry_) {}

std::optional<DropReason> Retention::judge(const CellView& cell) {
  if (cell.row != row_) {
    row_ = cell.row;
    deletes_.reset();
    versions_.reset();
    dropped_column_.reset();
  }
  if (dropped_column_ && cell.qualifier == dropped_qualifier_) {
    return cell.is_marker() ? DropReason::marker : dropped_column_;
  }
  if (expiry_.is_gone(cell.timestamp)) return drop_rest_of_column(cell, DropReason::expired);
  if (expiry_.has_outlived_own_ttl(cell)) return DropReason::expired;
  if (cell.is_marker()) return judge_marker(cell);

  const DeleteTracker::Hidden hidden = deletes_.hides(cell);
  if (hidden == DeleteTracker::Hidden::with_all_older) return drop_rest_of_column(cell, DropReason::deleted);
  if (hidden == DeleteTracker::Hidden::this_version) return DropReason::deleted;
  // Some scanner cannot see this version yet, so it must not push an older one out.
  if (cell.sequence_id > rules_.smallest_read_point) return std::nullopt;
  return count_version(cell);
}

std::optional<DropReason> Retention::judge_marker(const CellView& marker) {
  if (marker.sequence_id > rules_.smallest_read_point) return std::nullopt;
  const bool keeps_deleted =
      keep_deleted_cells_ == KeepDeletedCells::yes ||
      (keep_deleted_cells_ == KeepDeletedCells::until_ttl && !expiry_.has_expired(marker.timestamp));
  if (!keeps_deleted) deletes_.add(marker);
  if (!rules_.drops_markers) return std::nullopt;

  const std::int64_t grace = rules_.time_to_purge_deletes.millis();
  if (grace > 0 && rules_.now - marker.timestamp <= grace) return std::nullopt;
  if (!keeps_deleted) return DropReason::marker;
  // The marker stays for as long as there may be a cell under it.
  if (marker.timestamp < rules_.earliest_put) return drop_rest_of_column(marker, DropReason::marker);
  return count_version(marker) ? std::optional(DropReason::marker) : std::nullopt;
}

std::optional<DropReason> Retention::count_version(const CellView& cell) {
  const VersionCounter::Verdict verdict = versions_.count(cell);
  if (verdict == VersionCounter::Verdict::keep) return std::nullopt;
  if (verdict == VersionCounter::Verdict::duplicate) return DropReason::surplus_version;
  const bool expired = verdict == VersionCounter::Verdict::expired;
  return drop_rest_of_column(cell, expired ? DropReason::expired : DropReason::surplus_version);
}

// Not for the empty qualifier, among whose versions lie the family's markers.
DropReason Retention::drop_rest_of_column(const CellView& cell, DropReason reason) {
  if (!cell.qualifier.empty()) {
    dropped_qualifier_ = cell.qualifier;
    dropped_column_ = reason;
  }
  return reason;
}

}  // namespace regionlab::store
