// The edits that a server had taken when it died: those in its WAL, those on their way there, and those that were only
// ever in a memstore. Splitting destroys that log, so it is read in a flashback to the server's last moment.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/store/region_stores.h"
#include "gui/model/store/wal_index.h"
#include "gui/model/workspace.h"
#include "lab/timeline/flashback.h"

namespace regionlab::gui {

// One WAL file, or the buffer of records that the datanodes had not yet acknowledged.
struct LogPart {
  dfs::FileId file = 0;
  std::string name;
  SharedBytes bytes;
  std::int64_t start = 0;  // within the file
  bool acknowledged = true;
};

struct DeadEdit {
  static constexpr std::uint32_t kUnlogged = UINT32_MAX;

  std::uint32_t region = 0;
  std::uint32_t part = kUnlogged;
  std::int64_t offset = 0, end = 0;  // within the part
  const char* cell = nullptr;        // of an unlogged edit, in its memstore
  SequenceId sequence = 0;
  bool flushed = false;
  NodeId client;  // if it was ever answered
  Time answered;
};

struct DeadRegion {
  RegionInfo info;
  std::optional<store::RegionStores> stores;  // as they were; nothing if it had left the server
  std::vector<std::uint32_t> edits;           // by sequence id
};

// The event before which to look: the server's death, or the revoking of its lease if it lived to see that.
EventId last_moment_of(const Recovery& recovery, const Chronicle& chronicle, const Run& run);

// Only user tables count.
class DeadLog {
 public:
  DeadLog(const Workspace& workspace, const Recovery& recovery, EventId last_moment);

  // Goes on a little. True once all is read, and matched with the answers that clients have got so far.
  bool work(const Workspace& workspace, const Recovery& recovery);
  bool is_read() const { return stage_ == Stage::answers; }
  // Of those that have been matched with an edit so far.
  Time latest_answer() const { return latest_answer_; }

  EventId last_moment() const { return last_moment_; }
  const std::vector<LogPart>& parts() const { return parts_; }
  const std::vector<DeadEdit>& edits() const { return edits_; }  // in the log's order, then the unlogged ones
  const std::vector<DeadRegion>& regions() const { return regions_; }
  EditWords words_of(const DeadEdit& edit) const { return gist_of(edit).words; }
  SelectedCell first_cell_of(const DeadEdit& edit) const { return gist_of(edit).first_cell; }
  // The highest sequence id in the files of the store to which its first cell goes.
  SequenceId in_files_up_to(const DeadEdit& edit) const;

 private:
  enum class Stage : std::uint8_t { flashback, log, memstores, answers };
  struct Gist {
    EditWords words;
    SelectedCell first_cell;
  };

  Gist gist_of(const DeadEdit& edit) const;
  void take_remains(const Recovery& recovery);
  void read_log();
  void read_memstores();
  bool read_answers(const Workspace& workspace, const Recovery& recovery);
  void add(const DeadEdit& edit, BytesView first_row);

  EventId last_moment_;
  Stage stage_ = Stage::flashback;
  std::optional<Flashback> flashback_;
  std::vector<LogPart> parts_;
  std::vector<DeadEdit> edits_;
  std::vector<DeadRegion> regions_;
  std::map<RegionId, std::uint32_t> region_numbers_;
  std::unordered_map<std::uint64_t, std::uint32_t> by_row_and_sequence_;
  // By part and offset. They take too long to decode in each frame.
  std::map<std::pair<std::uint32_t, std::int64_t>, Gist> long_records_;

  std::size_t part_ = 0;
  std::int64_t offset_ = 0;
  std::vector<std::pair<std::uint32_t, const store::MemStore*>> memstores_;  // still to be read
  std::optional<store::MemStore::Cursor> cursor_;
  std::map<SequenceId, const char*> unlogged_;  // of the region in hand
  std::size_t ledger_cursor_ = 0;
  Time latest_answer_;
};

}  // namespace regionlab::gui
