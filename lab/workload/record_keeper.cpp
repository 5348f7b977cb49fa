#include "lab/workload/record_keeper.h"

#include <algorithm>

namespace regionlab {

RecordKeeper::RecordKeeper(std::shared_ptr<const WorkloadSpec> spec) : spec_(std::move(spec)) {
  for (const auto& query : spec_->asked_about) books_.emplace_back(query);
}

SlotId RecordKeeper::follow(const Context& context, Record& record, const Puts& puts) {
  if (books_.empty() && puts.size() == 1 && !logs_updates(spec_->puts.front())) return 0;
  Makings makings{context.now(), std::min(context.clock(), puts.front()->cells.front().timestamp)};
  for (const RecordBook& book : books_) makings.drafts.push_back(book.draft(record, puts));
  const Group itself = hash_bytes(spec_->name, ++followed_);
  for (const PutSpec& put : spec_->puts) {
    makings.subjects.push_back(put.updates ? group_of(values_of(*put.updates, record)) : itself);
  }
  makings.puts = puts;
  return pending_.add({std::make_shared<const Makings>(std::move(makings))});
}

void RecordKeeper::hear(Time now, SlotId record, std::size_t put, const Series& series, bool failed) {
  Pending* pending = pending_.find(record);
  if (pending == nullptr) return;
  const Makings& makings = *pending->makings;
  if (!failed && logs_updates(spec_->puts[put])) {
    const Mutation& mutation = *makings.puts[put];
    const CellPrint first = CellPrint::of(hash_bytes(mutation.row), mutation.cells.front());
    updates_.push_back({now, series, first.row, first.column, makings.subjects[put]});
  }
  pending->acknowledged += failed ? 0 : 1;
  pending->has_own_row |= put == 0 && !failed;
  if (++pending->answered < makings.puts.size()) return;
  if (pending->acknowledged < makings.puts.size()) return give_up(now, record);
  enter(now, makings);
  pending_.erase(record);
}

void RecordKeeper::give_up(Time now, SlotId record) {
  if (pending_.find(record) != nullptr) note_loose_end(now, *pending_.take(record).makings);
}

void RecordKeeper::crash(Time now) {
  for (const SlotId record : pending_.ids()) {
    if (const Pending& pending = *pending_.find(record); pending.has_own_row) enter(now, *pending.makings);
    give_up(now, record);
  }
}

void RecordKeeper::enter(Time now, const Makings& record) {
  for (std::size_t nth = 0; nth < books_.size(); ++nth) {
    books_[nth].add(record.drafts[nth], record.began, now, record.stamp);
  }
}

void RecordKeeper::note_loose_end(Time now, const Makings& record) {
  if (record.puts.size() == 1) return;
  LooseEnd end{now};
  for (const auto& put : record.puts) end.rows.push_back(put->row);
  loose_ends_.push_back(std::move(end));
}

std::int64_t RecordKeeper::memory() const {
  auto bytes = static_cast<std::int64_t>(updates_.size() * sizeof(Update));
  for (const RecordBook& book : books_) bytes += book.memory();
  return bytes;
}

}  // namespace regionlab
