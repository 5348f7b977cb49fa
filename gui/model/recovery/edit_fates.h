// What has become of each of a dead server's edits at the playhead.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "gui/model/recovery/dead_log.h"

namespace regionlab::gui {

enum class Fate : std::uint8_t {
  flushed,
  replayed,
  waiting,   // for the replay
  in_doubt,  // sent to the datanodes, and not acknowledged; recovering the lease decides
  never_durable,
  passed_over,  // the region opened without a replay
};
inline constexpr std::size_t kFates = 6;

Status label_of(Fate fate);

// Where an edit is, on its way back.
enum class Station : std::uint8_t { nowhere, wal, recovered_edits, memstore, store_file };

struct FateCounts {
  std::array<std::int64_t, kFates> edits{};
  std::int64_t lost = 0;  // answered, and gone

  std::int64_t operator[](Fate fate) const { return edits[static_cast<std::size_t>(fate)]; }
  std::int64_t total() const;
};

struct RegionReplay {
  NodeId server;  // its new one, once that has begun to open it
  bool has_recovered_edits = false;
  bool reopened = false;
  bool was_replayed = false;
  SequenceId applied_up_to = 0;

  bool has_passed_over() const { return reopened && !was_replayed; }
};

// A server replays a few dozen edits in one step. To step through those, the rest of them can be held back.
struct HeldBack {
  std::uint32_t region = 0;
  SequenceId after = 0;
};

class EditFates {
 public:
  static constexpr std::size_t kSlices = 160;

  // It counts again only the edits whose fate may have changed. The log must have been read.
  void follow(const DeadLog& log, const Workspace& workspace, const Recovery& recovery,
              std::optional<HeldBack> held_back);

  Fate of(const DeadEdit& edit) const;
  Station station_of(const DeadEdit& edit) const;
  bool is_answered(const DeadEdit& edit) const { return edit.client && edit.answered <= now_; }
  bool is_lost(const DeadEdit& edit) const { return is_answered(edit) && of(edit) >= Fate::never_durable; }

  const RegionReplay& replay_of(std::size_t region) const { return replays_[region]; }
  const FateCounts& counts() const { return counts_; }
  const FateCounts& counts_of(std::size_t region) const { return region_counts_[region]; }
  // The log from its start to its end, in equal slices.
  const std::vector<FateCounts>& slices() const { return slices_; }

  // Why it has that fate, and what that means to its client.
  Text explain(const DeadLog& log, const DeadEdit& edit, NodeId dead) const;

 private:
  // Offsets within a part of the log.
  struct Reach {
    std::int64_t certain = 0, possible = 0;

    bool operator==(const Reach&) const = default;
  };

  static Reach reach_of(const LogPart& part, const Run& run, const Recovery& recovery);
  void count_all(const DeadLog& log);
  void count(const DeadLog& log, std::uint32_t index, std::int64_t by);
  void move_on(const DeadLog& log, std::size_t region, const RegionReplay& replay);

  Time now_;  // or the time of the latest answer, if that is earlier
  std::vector<Reach> reaches_;
  std::vector<RegionReplay> replays_;
  FateCounts counts_;
  std::vector<FateCounts> region_counts_, slices_;
};

}  // namespace regionlab::gui
