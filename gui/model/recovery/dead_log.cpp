#include "gui/model/recovery/dead_log.h"

#include <algorithm>

#include "engine/dfs/layout.h"
#include "engine/server/region_server.h"
#include "engine/store/key_value.h"
#include "gui/model/data/cell_words.h"

namespace regionlab::gui {
namespace {

constexpr int kRecordsPerSlice = 300;
constexpr std::int64_t kLongRecord = 8 * kKilobyte;
constexpr int kCellsPerSlice = 2000;
constexpr std::size_t kAnswersPerSlice = 10'000;

// The ledger keeps 32 bits of a sequence id.
std::uint64_t key_of(BytesView row, SequenceId sequence) {
  return hash_bytes(row, static_cast<std::uint32_t>(sequence));
}

bool is_in_files(const DeadRegion& region, SequenceId sequence, const std::vector<store::RowEdit>& rows) {
  if (!region.stores) return true;  // it flushed as it closed
  return std::ranges::all_of(rows, [&](const store::RowEdit& row) {
    return std::ranges::all_of(row.cells, [&](const Cell& cell) {
      const store::Store* store = region.stores->find(cell.family);
      return store == nullptr || sequence <= store->max_file_sequence_id();
    });
  });
}

}  // namespace

EventId last_moment_of(const Recovery& recovery, const Chronicle& chronicle, const Run& run) {
  const Journal& journal = run.journal();
  const EventId first = recovery.steps.front().event;
  if (recovery.known_from == first && journal.event(first).kind != "session_expired") return first;
  const std::span<const EventId> story = chronicle.story_of(recovery.server, run);
  const auto last = std::find_if(std::ranges::lower_bound(story, recovery.known_from), story.end(), [&](EventId id) {
    const Event& event = journal.event(id);
    if (event.kind == "server_aborted" || event.kind == "node_crashed" || event.kind == "power_lost") return true;
    const auto* log = event.find<Reason>("log");
    return log != nullptr && log->name == "user_wal" && *event.find<NodeId>("server") == recovery.server;
  });
  return last == story.end() ? recovery.known_from : *last;
}

DeadLog::DeadLog(const Workspace& workspace, const Recovery& recovery, EventId last_moment)
    : last_moment_(last_moment) {
  const Run& run = workspace.run();
  flashback_.emplace(workspace.player().timeline(), run.since_zero(run.journal().event(last_moment).time));
  for (const RegionId id : recovery.regions) {
    const RegionInfo& region = *workspace.chronicle().stores().region(id);
    if (!is_system_table(region.table)) regions_.push_back({region});
  }
  std::ranges::sort(regions_, {},
                    [](const DeadRegion& region) { return std::tie(region.info.table, region.info.start_key); });
  for (std::uint32_t number = 0; number < regions_.size(); ++number) region_numbers_[regions_[number].info.id] = number;
}

bool DeadLog::work(const Workspace& workspace, const Recovery& recovery) {
  switch (stage_) {
    case Stage::flashback:
      if (flashback_->advance_to_before(workspace.furthest().journal().event(last_moment_), kStepsPerSlice))
        take_remains(recovery);
      return false;
    case Stage::log: read_log(); return false;
    case Stage::memstores: read_memstores(); return false;
    case Stage::answers: break;
  }
  return read_answers(workspace, recovery);
}

void DeadLog::take_remains(const Recovery& recovery) {
  const World& world = flashback_->run().world();
  const server::ServerState& state = world.process<server::RegionServer>(recovery.server).state();
  std::size_t entries = 0;
  const auto add_file = [&](const server::WalFile& file) {
    entries += static_cast<std::size_t>(file.entries);
    const dfs::File* stored = world.files().find(file.id);
    if (stored == nullptr) return;
    LogPart& part = parts_.emplace_back(file.id, std::string(dfs::name_in_directory(file.path)), stored->bytes);
    part.bytes.truncate(std::min(file.size, stored->bytes.size()));
  };
  for (const server::WalFile& file : state.wal.closed_files()) add_file(file);
  const server::WalFile& current = state.wal.current_file();
  add_file(current);
  // Growing these later would stall a frame.
  edits_.reserve(entries + kRecordsPerSlice);
  by_row_and_sequence_.reserve(entries + kRecordsPerSlice);
  parts_.push_back({current.id, std::string(dfs::name_in_directory(current.path)),
                    SharedBytes(state.wal.unacknowledged()), current.size, false});

  for (std::uint32_t number = 0; number < regions_.size(); ++number) {
    const server::Region* region = state.regions.find(regions_[number].info.id);
    if (region == nullptr) continue;
    for (const store::Store& store : regions_[number].stores.emplace(region->stores).stores()) {
      for (const store::MemStore* memstore : {&store.frozen(), &store.active()}) {
        if (!memstore->empty() && region->phase != server::RegionPhase::replaying)
          memstores_.emplace_back(number, memstore);
      }
    }
  }
  flashback_.reset();
  stage_ = Stage::log;
}

void DeadLog::add(const DeadEdit& edit, BytesView first_row) {
  const auto index = static_cast<std::uint32_t>(edits_.size());
  edits_.push_back(edit);
  regions_[edit.region].edits.push_back(index);
  by_row_and_sequence_[key_of(first_row, edit.sequence)] = index;
}

// Regions that had left the server before its end have nothing in the log that matters, and are left out.
void DeadLog::read_log() {
  Bytes scratch;
  std::int64_t bytes = 0;
  for (int records = 0; records < kRecordsPerSlice && bytes < kBytesPerSlice; ++records) {
    if (part_ == parts_.size()) {
      stage_ = Stage::memstores;
      return;
    }
    const store::WalRecord record = store::read_wal_record(parts_[part_].bytes, offset_, scratch);
    if (record.status != store::WalStatus::record) {
      ++part_;
      offset_ = 0;
      continue;
    }
    const std::int64_t start = std::exchange(offset_, offset_ + std::ssize(record.bytes));
    bytes += offset_ - start;
    const auto number = region_numbers_.find(record.key.region);
    const auto rows = number == region_numbers_.end() ? std::nullopt : record.rows();
    if (!rows || rows->empty() || rows->front().cells.empty()) continue;
    add({.region = number->second,
         .part = static_cast<std::uint32_t>(part_),
         .offset = start,
         .end = offset_,
         .sequence = record.key.sequence_id,
         .flushed = is_in_files(regions_[number->second], record.key.sequence_id, *rows)},
        rows->front().row);
    if (offset_ - start > kLongRecord) long_records_[{edits_.back().part, start}] = gist_of(edits_.back());
  }
}

void DeadLog::read_memstores() {
  if (memstores_.empty()) {
    stage_ = Stage::answers;
    return;
  }
  const auto [number, memstore] = memstores_.back();
  std::vector<std::uint32_t>& listed = regions_[number].edits;
  const auto sequence_of = [&](std::uint32_t index) { return edits_[index].sequence; };
  for (int cells = 0; cells < kCellsPerSlice; ++cells) {
    const char* cell = cursor_ ? cursor_->next() : cursor_.emplace(*memstore).seek(store::first_on_row({}));
    if (cell == nullptr) {
      cursor_.reset();
      memstores_.pop_back();
      break;
    }
    const SequenceId sequence = store::read_key_value(cell).sequence_id;
    if (!std::ranges::binary_search(listed, sequence, {}, sequence_of)) unlogged_.try_emplace(sequence, cell);
  }
  if (!memstores_.empty() && memstores_.back().first == number) return;

  const std::ptrdiff_t logged = std::ssize(listed);
  for (const auto& [sequence, cell] : std::exchange(unlogged_, {}))
    add({.region = number, .cell = cell, .sequence = sequence}, store::row_of(cell));
  std::ranges::inplace_merge(listed, listed.begin() + logged, {}, sequence_of);
}

bool DeadLog::read_answers(const Workspace& workspace, const Recovery& recovery) {
  const Run& run = workspace.run();
  const auto& entries = run.wiretap().ledger().entries();
  // Once its regions are handed out, the same server may number a retry alike in its next life.
  const auto assigning = std::ranges::find(recovery.steps, Phase::assign, &Recovery::Step::phase);
  const Time until =
      assigning == recovery.steps.end() ? Time::forever() : workspace.furthest().journal().event(assigning->event).time;
  const std::size_t end = std::min(entries.size(), ledger_cursor_ + kAnswersPerSlice);
  for (; ledger_cursor_ < end; ++ledger_cursor_) {
    const Ledger::Entry& entry = entries[ledger_cursor_];
    if (entry.receipt.time > until) return true;
    if (entry.receipt.server != recovery.server.number) continue;
    const auto found = by_row_and_sequence_.find(key_of(entry.row(), entry.receipt.sequence));
    if (found == by_row_and_sequence_.end()) continue;
    edits_[found->second].client = entry.receipt.client;
    latest_answer_ = edits_[found->second].answered = entry.receipt.time;
  }
  return ledger_cursor_ >= entries.size();
}

DeadLog::Gist DeadLog::gist_of(const DeadEdit& edit) const {
  const TableName& table = regions_[edit.region].info.table;
  if (edit.cell != nullptr) {
    const store::CellView cell = store::read_key_value(edit.cell);
    return {{legible(cell.row), summary_of(cell)}, selection_of(table, cell)};
  }
  if (const auto kept = long_records_.find({edit.part, edit.offset}); kept != long_records_.end()) return kept->second;
  Bytes scratch;
  const std::vector<store::RowEdit> rows =
      *store::read_wal_record(parts_[edit.part].bytes, edit.offset, scratch).rows();
  return {gui::words_of(rows), selection_of(table, store::CellView::of(rows.front().row, rows.front().cells.front()))};
}

SequenceId DeadLog::in_files_up_to(const DeadEdit& edit) const {
  const std::optional<store::RegionStores>& stores = regions_[edit.region].stores;
  const store::Store* store = stores ? stores->find(first_cell_of(edit).family) : nullptr;
  return store == nullptr ? edit.sequence : store->max_file_sequence_id();
}

}  // namespace regionlab::gui
