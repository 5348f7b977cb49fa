#include "gui/model/store/split_sight.h"

#include <algorithm>

#include "engine/master/table_files.h"
#include "gui/model/data/cell_words.h"
#include "lab/journal/catalog.h"

namespace regionlab::gui {
namespace {

constexpr Duration kAfterglow = 4_s;
constexpr std::size_t kLongestChain = 12;

constexpr std::array<SplitStep, 6> kSteps{{
    {{"Close parent", "关闭父 Region"},
     {"The parent flushes its memstore and closes. Until the daughters open, nobody serves these rows.",
      "父 Region 刷写 MemStore 后关闭。在子 Region 上线之前，这些行无人服务。"}},
    {{"References", "写引用文件"},
     {"Each daughter gets tiny reference files that point at one half of the parent's files. No data is copied.",
      "每个子 Region 得到很小的引用文件，指向父 Region 文件的一半，不复制任何数据。"}},
    {{"Update meta", "更新 meta"},
     {"One atomic change to hbase:meta puts the daughters in the parent's place. From then on there is no way back.",
      "对 hbase:meta 的一次原子修改用子 Region 取代父 Region，此后不可回滚。"}},
    {{"Open both", "子 Region 上线"},
     {"The daughters open on the same server. They hold no data yet, and read the parent's files through references.",
      "两个子 Region 在原服务器上打开。它们还没有自己的数据，通过引用读取父 Region 的文件。"}},
    {{"Own files", "重写文件"},
     {"Both daughters serve already. A compaction copies each one's half into a file of its own; until then it cannot "
      "split again.",
      "两个子 Region 已在服务。合并（Compaction）把各自的那一半写成自己的文件；在此之前它们不能再次分裂。"}},
    {{"Archive parent", "归档父 Region"},
     {"No reference is left, so the parent's files only take up space until the master's catalog janitor archives "
      "them.",
      "引用已全部消失。父 Region 的文件只是占着空间，等待 Master 的 CatalogJanitor 将其归档。"}},
}};

std::array<const RegionInfo*, 2> daughters_of(const Event& started) {
  return {started.find<RegionInfo>("first"), started.find<RegionInfo>("second")};
}

// The region's first event of that kind since the split began.
EventId first_since(const Event& started, RegionId region, std::string_view kind, const StoreHistory& history,
                    const Journal& journal) {
  const std::span<const EventId> events = history.events_of(region, journal);
  const auto found = std::find_if(std::ranges::upper_bound(events, started.id), events.end(),
                                  [&](EventId id) { return journal.event(id).kind == kind; });
  return found == events.end() ? 0 : *found;
}

Text why_split(const Event& started, const Journal& journal) {
  const Event* cause = &started;
  for (std::size_t hops = 0; hops < kLongestChain && cause->cause != 0; ++hops) {
    cause = &journal.event(cause->cause);
    if (cause->kind == "split_requested") return describe_field(*cause, "why");
  }
  return {"a user asked", "用户请求"};
}

Daughter look_at_daughter(const RegionSight& sight, const Workspace& workspace) {
  Daughter daughter{.info = sight.info, .status = sight.status(), .exists = sight.stores.has_value()};
  if (!sight.stores) return daughter;
  daughter.memstore = sight.stores->heap_size();
  daughter.flush_size = sight.stores->settings().flush_size;
  for (std::size_t index = 0; index < sight.stores->stores().size(); ++index) {
    const store::Store& store = sight.stores->stores()[index];
    auto compaction = look_at_compaction(sight, index, workspace.chronicle().stores(), workspace.run().journal());
    if (compaction && compaction->finished != 0) compaction.reset();
    for (const store::StoreFile& file : store.files()) {
      daughter.files.push_back(
          {{sight.info.id, store.family().name, file.name()}, drawn_size(file), file.is_reference() || file.is_link()});
    }
    if (!daughter.rewrite) daughter.rewrite = std::move(compaction);
  }
  return daughter;
}

void add_parent_files(SplitSight& split, const store::RegionStores& stores) {
  for (const store::Store& store : stores.stores()) {
    for (const store::StoreFile& file : store.files()) {
      if (file.info().cell_count == 0) continue;
      ParentFile& shown =
          split.files.emplace_back(SelectedFile{split.parent.id, store.family().name, file.name()}, file.size());
      shown.has_rows_for = {file.info().first_row < split.row, file.info().last_row >= split.row};
      for (std::size_t side = 0; side < 2; ++side) {
        shown.is_read_by[side] = std::ranges::any_of(
            split.daughters[side].files, [&](const DaughterFile& own) { return own.file.name.contains(file.name()); });
      }
    }
  }
}

}  // namespace

const Event* split_around(RegionId region, const StoreHistory& history, const Journal& journal) {
  const Event* latest = history.latest(region, {"split_started", "split_rolled_back"}, journal);
  if (latest == nullptr || latest->kind != "split_started") return nullptr;
  const RegionId parent = latest->find<RegionInfo>("region")->id;
  return first_since(*latest, parent, "split_rolled_back", history, journal) == 0 ? latest : nullptr;
}

bool is_unfolding(const Event& started, const StoreHistory& history, const Run& run) {
  const Journal& journal = run.journal();
  const RegionId parent = started.find<RegionInfo>("region")->id;
  if (first_since(started, parent, "split_rolled_back", history, journal) != 0) return false;
  EventId last = first_since(started, parent, "split_finished", history, journal);
  if (last == 0) return true;
  for (const RegionInfo* daughter : daughters_of(started)) {
    if (master::has_references(run.world().files(), *daughter)) return true;
    if (first_since(started, daughter->id, "compaction_requested", history, journal) != 0)
      last = std::max(last, first_since(started, daughter->id, "compaction_finished", history, journal));
  }
  return run.world().now() < journal.event(last).time + kAfterglow;
}

SplitSight look_at_split(const Event& started, const Workspace& workspace, RegionReader& reader) {
  const World& world = workspace.run().world();
  const Journal& journal = workspace.run().journal();
  const StoreHistory& history = workspace.chronicle().stores();
  SplitSight split{.started = started.id,
                   .parent = *started.find<RegionInfo>("region"),
                   .row = started.find<RowKey>("row")->bytes,
                   .why = why_split(started, journal),
                   .steps = kSteps};
  const auto reached = [&](std::string_view kind) {
    return first_since(started, split.parent.id, kind, history, journal);
  };
  auto& [close, refer, commit, open, rewrite, archive] = split.steps;
  refer.event = reached("split_files_made");
  close.event = reached("region_closed");
  commit.event = reached("split_committed");
  open.event = reached("split_finished");
  archive.event = reached("parent_archived");
  for (SplitStep& step : split.steps) step.done = step.event != 0;
  close.done = close.done || refer.done;  // its server may have died instead

  rewrite.done = open.done;
  for (std::size_t side = 0; side < 2; ++side) {
    const RegionSight sight = reader.look_at(world, *daughters_of(started)[side], workspace.history());
    Daughter& daughter = split.daughters[side] = look_at_daughter(sight, workspace);
    const Event* own_split = split_around(sight.info.id, history, journal);
    if (own_split != nullptr && own_split->id != started.id) {
      daughter.status = {{"has split in turn", "又发生了分裂"}, Tone::muted};
    } else if (sight.region == nullptr && !open.done) {
      daughter.status = {daughter.exists ? Text{"not open yet", "尚未上线"} : Text{"not made yet", "尚未创建"},
                         Tone::muted};
    }
    const auto is_reference = [](const DaughterFile& own) { return is_reference_name(own.file.name); };
    if (std::ranges::any_of(daughter.files, is_reference)) rewrite.done = false;
  }
  split.step = static_cast<std::size_t>(std::ranges::find(split.steps, false, &SplitStep::done) - split.steps.begin());

  const RegionSight parent = reader.look_at(world, split.parent, workspace.history());
  if (parent.stores) add_parent_files(split, *parent.stores);
  split.parent_status = parent.region != nullptr ? parent.status()
                        : archive.done           ? Status{{"archived", "已归档"}, Tone::muted}
                                                 : Status{{"closed", "已关闭"}, Tone::muted};
  return split;
}

}  // namespace regionlab::gui
