// A split as the store view tells it: the parent's files, and what each daughter has made of them so far.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gui/model/store/compaction_sight.h"
#include "gui/model/workspace.h"

namespace regionlab::gui {

struct SplitStep {
  Phrase name, meaning;
  bool done = false;
  EventId event = 0;  // that completed it, if one did
};

struct ParentFile {
  SelectedFile file;
  std::int64_t size = 0;
  std::array<bool, 2> has_rows_for{};  // each daughter
  std::array<bool, 2> is_read_by{};
};

struct DaughterFile {
  SelectedFile file;
  std::int64_t size = 0;
  bool borrowed = false;  // a reference or a link
};

struct Daughter {
  RegionInfo info;
  Status status;
  bool exists = false;
  std::int64_t memstore = 0, flush_size = 0;
  std::vector<DaughterFile> files;         // oldest first
  std::optional<CompactionSight> rewrite;  // under way
};

struct SplitSight {
  EventId started = 0;
  RegionInfo parent;
  Bytes row;
  Text why;
  Status parent_status;
  std::vector<ParentFile> files;
  std::array<Daughter, 2> daughters;
  std::array<SplitStep, 6> steps;
  std::size_t step = 0;  // the first that is not done; past the end once all are
};

// The `split_started` of the region's own split, or else of the one that made it. Null if there is neither.
const Event* split_around(RegionId region, const StoreHistory& history, const Journal& journal);
// From its start until a little after both daughters have files of their own.
bool is_unfolding(const Event& started, const StoreHistory& history, const Run& run);

SplitSight look_at_split(const Event& started, const Workspace& workspace, RegionReader& reader);

}  // namespace regionlab::gui
