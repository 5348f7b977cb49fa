#include "gui/model/store/region_choice.h"

#include <algorithm>
#include <functional>
#include <set>

#include "engine/server/region_server.h"
#include "gui/model/cluster/region_chips.h"
#include "gui/model/store/split_sight.h"

namespace regionlab::gui {
namespace {

constexpr float kShortestStay = 4;  // real seconds
constexpr std::size_t kSplitsLookedAt = 4;

// From the least worth seeing.
enum class Interest : std::uint8_t { none, holds_data, changed_last, compacting, in_trouble, splitting };

struct Candidate {
  const RegionInfo* region = nullptr;
  Interest interest = Interest::none;
  std::int64_t weight = 0;  // among equals
};

bool is_better(const Candidate& best, const Candidate& present) {
  return best.interest > present.interest || (present.weight == 0 && best.weight > 0);
}

// While the run plays. A flush elsewhere is no reason to leave a region that has data; a split is, and at once.
bool is_worth_a_cut(const Candidate& present, const Candidate& best, float held_for) {
  if (!is_better(best, present)) return false;
  if (present.interest == Interest::none || best.interest == Interest::splitting) return true;
  return held_for >= kShortestStay && (best.interest >= Interest::compacting || present.weight == 0);
}

class Scout {
 public:
  explicit Scout(const Workspace& workspace)
      : run_(workspace.run()), history_(workspace.chronicle().stores()), cluster_(workspace.cluster()) {
    const auto* node = std::get_if<NodeId>(&workspace.selection);
    if (node != nullptr && role_of(*node) == Role::server && cluster_.find(*node) != nullptr) {
      on_server_.emplace();
      for (const RegionChip& chip : cluster_.servers[node->number - 1].regions) on_server_->insert(chip.info.id);
    }
    if (const auto* table = std::get_if<SelectedTable>(&workspace.selection)) table_ = table->table;
  }

  // Narrowed to the selected server or table, if that has any.
  std::vector<Candidate> candidates() {
    add_hosted();
    add_latest_change();
    add_recovering();
    add_splits();
    const auto is_within = [&](const Candidate& candidate) { return is_within_selection(*candidate.region); };
    if (std::ranges::any_of(all_, is_within)) std::erase_if(all_, std::not_fn(is_within));
    return std::move(all_);
  }

 private:
  bool is_within_selection(const RegionInfo& region) const {
    return on_server_ ? on_server_->contains(region.id) : table_.empty() || region.table == table_;
  }

  void add_hosted() {
    for (const ServerCard& card : cluster_.servers) {
      for (const RegionChip& chip : card.regions) {
        if (is_system_table(chip.info.table) && chip.info.table != table_) continue;
        all_.push_back({&chip.info, Interest::holds_data, chip.bytes()});
        if (chip.refuses_writes) add(chip.info.id, Interest::in_trouble, chip.memstore);
      }
      const auto& host = run_.world().process<server::RegionServer>(card.node);
      for (const server::Compaction& compaction : host.compactor().compactions()) {
        if (compaction.thread != server::Compaction::Thread::none)
          add(compaction.region, Interest::compacting, compaction.selection.size);
      }
    }
  }

  void add_latest_change() {
    const std::span<const EventId> upheavals = history_.upheavals(run_.journal());
    const Event* event = upheavals.empty() ? nullptr : &run_.journal().event(upheavals.back());
    const ShellRequest* request = run_.wiretap().latest_shell_request();
    const RegionInfo* region = event != nullptr ? event->find<RegionInfo>("region") : nullptr;
    if (request != nullptr && (event == nullptr || request->time >= event->time)) region = &request->region;
    if (region != nullptr && cluster_.find(region->id).second != nullptr) add(region->id, Interest::changed_last, 0);
  }

  void add_recovering() {
    for (const RecoveryProgress& recovery : cluster_.recoveries) {
      if (recovery.finished) continue;
      for (const RegionId region : recovery.regions) add(region, Interest::in_trouble, 1);
    }
  }

  void add_splits() {
    const std::span<const EventId> splits = history_.splits(run_.journal());
    for (const EventId id : splits.last(std::min(splits.size(), kSplitsLookedAt))) {
      const Event& started = run_.journal().event(id);
      if (is_unfolding(started, history_, run_)) add(started.find<RegionInfo>("first")->id, Interest::splitting, id);
    }
  }

  void add(RegionId id, Interest interest, std::int64_t weight) {
    const RegionInfo* region = history_.region(id);
    if (region != nullptr && !is_system_table(region->table)) all_.push_back({region, interest, weight});
  }

  const Run& run_;
  const StoreHistory& history_;
  const ClusterModel& cluster_;
  std::optional<std::set<RegionId>> on_server_;  // if one is selected
  TableName table_;
  std::vector<Candidate> all_;
};

}  // namespace

const RegionInfo* selected_region(const Workspace& workspace) {
  const StoreHistory& history = workspace.chronicle().stores();
  const Selection& selection = workspace.selection;
  if (const auto* region = std::get_if<RegionId>(&selection)) return history.region(*region);
  if (const auto* file = std::get_if<SelectedFile>(&selection)) return history.region(file->region);
  if (const auto* cell = std::get_if<SelectedCell>(&selection))
    return region_of_row(history, workspace.run().world(), workspace.run().journal(), cell->table, cell->row);
  const auto* event = std::get_if<EventId>(&selection);
  if (event == nullptr || *event > latest_event(workspace.furthest())) return nullptr;
  return workspace.furthest().journal().event(*event).find<RegionInfo>("region");
}

std::vector<const RegionChip*> regions_in_order(const ClusterModel& cluster) {
  std::vector<const RegionChip*> regions;
  for (const ServerCard& server : cluster.servers) {
    for (const RegionChip& chip : server.regions) {
      if (chip.state != RegionChip::State::stale) regions.push_back(&chip);
    }
  }
  std::ranges::sort(regions, is_listed_before, [](const RegionChip* chip) -> const RegionChip& { return *chip; });
  return regions;
}

const std::optional<RegionInfo>& RegionChoice::follow(const Workspace& workspace, float real_seconds) {
  held_for_ += real_seconds;
  const bool playing = workspace.player().is_playing();
  const bool selection_changed = std::exchange(selection_, workspace.selection) != workspace.selection;
  const bool history_changed = std::exchange(history_, workspace.history()) != workspace.history();
  const bool time_changed = std::exchange(moment_, workspace.cluster_moment()) != workspace.cluster_moment();
  // The frame in which it pauses must still show what made the user pause.
  const bool stays = (std::exchange(was_playing_, playing) || playing) && !selection_changed && !history_changed;
  if (!selection_changed && !history_changed && !time_changed) return region_;
  if (const RegionInfo* selected = selected_region(workspace)) return region_ = *selected;

  const std::vector<Candidate> candidates = Scout(workspace).candidates();
  if (candidates.empty()) return region_ = std::nullopt;
  const Candidate& best = *std::ranges::max_element(
      candidates, {}, [](const Candidate& candidate) { return std::pair(candidate.interest, candidate.weight); });
  Candidate present;
  for (const Candidate& candidate : candidates) {
    if (!region_ || candidate.region->id != region_->id) continue;
    present = {candidate.region, std::max(present.interest, candidate.interest),
               std::max(present.weight, candidate.weight)};
  }
  if (stays ? is_worth_a_cut(present, best, held_for_) : is_better(best, present)) {
    if (present.region == nullptr || present.region->id != best.region->id) held_for_ = 0;
    region_ = *best.region;
  } else if (present.interest >= Interest::compacting) {
    held_for_ = 0;  // so that the end of its work stays on show for a while
  }
  return region_;
}

}  // namespace regionlab::gui
