#include "gui/model/data/cell_walk.h"

namespace regionlab::gui {

Status label_of(Standing standing) {
  switch (standing) {
    case Standing::newest: return {{"visible", "可见"}, Tone::good};
    case Standing::older_version: return {{"older version", "历史版本"}, Tone::plain};
    case Standing::marker: return {{"delete marker", "删除标记"}, Tone::danger};
    case Standing::deleted: return {{"deleted", "已删除"}, Tone::muted};
    case Standing::surplus: return {{"past VERSIONS", "超出版本数"}, Tone::muted};
    case Standing::overwritten: return {{"overwritten", "已被覆盖"}, Tone::muted};
    case Standing::expired: break;
  }
  return {{"expired", "已过期"}, Tone::muted};
}

Text explanation_of(Standing standing, const FamilyDescriptor& family) {
  const Text until_rewritten{" It takes up space until a flush or a compaction leaves it out.",
                             "在刷写或合并把它丢弃之前，它仍然占用空间。"};
  switch (standing) {
    case Standing::newest:
      return {"It is the newest version of its column, so a get returns it.", "它是该列的最新版本，get 会返回它。"};
    case Standing::older_version:
      return text("The family keeps {} versions. Only a read that asks for several, or for its time, returns this one.",
                  "该列族保留 {} 个版本。只有指定多个版本或时间范围的读取才会返回它。", family.versions);
    case Standing::marker:
      return {
          "A delete removes nothing. It writes this marker, which hides the cells under it. Only a compaction of "
          "all the store's files drops a marker.",
          "删除并不移除数据，只是写入这个标记，遮住它下面的单元格。只有合并该 Store 的全部文件时，标记才会被清除。"};
    case Standing::deleted:
      if (family.keep_deleted_cells != KeepDeletedCells::no) {
        return {
            "A delete marker hides it. The family has KEEP_DELETED_CELLS, so a read of an earlier time still sees it.",
            "删除标记遮住了它。该列族设置了 KEEP_DELETED_CELLS，按更早的时间范围读取时仍能看到它。"};
      }
      return Text{"A delete marker hides it.", "删除标记遮住了它。"} + until_rewritten;
    case Standing::surplus:
      return text("The family has VERSIONS => {}, and newer versions fill that.",
                  "该列族的 VERSIONS 为 {}，名额已被更新的版本占满。", family.versions) +
             until_rewritten;
    case Standing::overwritten:
      return Text{"A later write has the same timestamp, and wins.", "后来的写入使用了相同的时间戳，取代了它。"} +
             until_rewritten;
    case Standing::expired: break;
  }
  return Text{"Its timestamp is older than its TTL allows.", "它的时间戳已超过 TTL。"} + until_rewritten;
}

std::vector<store::Source> sources_of(const store::Store& store) {
  std::vector<store::Source> sources;
  for (const store::StoreFile& file : store.files())
    sources.emplace_back(file, store::CacheUse{}, store::kLatestSequenceId);
  for (const store::MemStore* memstore : {&store.frozen(), &store.active()}) {
    if (!memstore->empty()) sources.emplace_back(*memstore, store::kLatestSequenceId);
  }
  return sources;
}

CellWalk::CellWalk(store::Store store, BytesView from_row, Timestamp now)
    : store_(std::move(store)),
      expiry_(store::Expiry::of(store_.family(), now)),
      context_{.now = now},
      versions_(store_.family().versions, expiry_) {
  std::vector<store::Source> sources = sources_of(store_);
  for (store::Source& source : sources) source.seek(store::first_on_row(from_row), context_);
  heap_ = store::KeyValueHeap(std::move(sources), false, context_);
  arrive();
}

const store::StoreFile* CellWalk::file() const {
  const store::FileCursor* cursor = heap_.top()->file_cursor();
  return cursor == nullptr ? nullptr : &cursor->file();
}

void CellWalk::next() {
  heap_.next(context_);
  arrive();
}

void CellWalk::skip_to(const store::CellView& key) {
  heap_.seek(key, false, context_);
  arrive();
}

void CellWalk::skip_row() {
  heap_.seek_past_row(row_, context_);
  arrive();
}

void CellWalk::arrive() {
  context_.disk_reads.clear();
  if (done()) return;
  if (cell().row != row_) {
    row_ = cell().row;
    deletes_.reset();
    versions_.reset();
    answered_column_.reset();
  }
  standing_ = judge(cell());
}

Standing CellWalk::judge(const store::CellView& here) {
  if (here.is_marker()) {
    deletes_.add(here);
    return Standing::marker;
  }
  if (expiry_.is_gone(here.timestamp) || expiry_.has_outlived_own_ttl(here)) return Standing::expired;
  if (deletes_.hides(here) != store::DeleteTracker::Hidden::no) return Standing::deleted;
  switch (versions_.count(here)) {
    case store::VersionCounter::Verdict::duplicate: return Standing::overwritten;
    case store::VersionCounter::Verdict::too_many: return Standing::surplus;
    case store::VersionCounter::Verdict::expired: return Standing::expired;
    case store::VersionCounter::Verdict::keep: break;
  }
  return std::exchange(answered_column_, here.qualifier) == here.qualifier ? Standing::older_version : Standing::newest;
}

}  // namespace regionlab::gui
