#include "gui/model/cluster/recovery_progress.h"

#include <algorithm>
#include <map>

#include "engine/coordinator/ensemble.h"
#include "engine/dfs/layout.h"
#include "engine/server/region_server.h"
#include "gui/model/data/cell_words.h"
#include "gui/model/geometry.h"
#include "lab/world/regions_by_server.h"

namespace regionlab::gui {
namespace {

using enum PhaseProgress::State;

// What the recovery's events add up to.
struct Tally {
  std::int64_t split = 0, replayed = 0, opened = 0;
  std::vector<RegionId> regions_replayed;
  std::map<RegionId, NodeId> replayers;

  void add(const Event& event) {
    if (event.kind == "wal_split_finished") split += *event.find<std::int64_t>("edits");
    if (event.kind == "wal_replay_started") replayers[event.find<RegionInfo>("region")->id] = event.node;
    if (event.kind == "wal_replay_finished") {
      replayed += *event.find<std::int64_t>("edits");
      regions_replayed.push_back(event.find<RegionInfo>("region")->id);
    }
    if (event.kind == "region_opened") ++opened;
  }
};

void describe_detection(PhaseProgress& phase, const World& world, NodeId server) {
  const auto session = phase.state == current ? session_left(world, server) : std::nullopt;
  if (session) {
    phase.detail = text("expires in {:.1f} s", "{:.1f} 秒后过期", session->time.seconds());
    phase.progress = 1 - session->share;
  } else if (phase.state == current) {
    phase.detail = {"waiting for a master", "等待 Master"};
  } else {
    phase.detail = {"declared dead", "已判定宕机"};
  }
}

void describe_replay(PhaseProgress& phase, const World& world, const Recovery& recovery, const Tally& tally) {
  std::int64_t applied = tally.replayed;
  auto regions_done = real(tally.opened);
  for (const auto& [id, node] : tally.replayers) {
    const server::Region* region = world.process<server::RegionServer>(node).state().regions.find(id);
    if (region == nullptr || region->phase != server::RegionPhase::replaying || is_deposed(world, node)) continue;
    if (!std::ranges::contains(tally.regions_replayed, id)) applied += region->replay.applied;
    regions_done += share_of(region->replay.bytes, region->replay.total_bytes);
  }
  phase.detail = applied == 0 && phase.state == done ? Text{"nothing to replay", "无需回放"} : count_edits(applied);
  phase.progress = share_of(regions_done, recovery.regions.size());
}

void describe_phases(RecoveryProgress& progress, const World& world, const Recovery& recovery, const Tally& tally) {
  auto& [detect, fence, split, assign, replay] = progress.phases;
  const SplitProgress splitting = progress.finished ? SplitProgress{} : split_progress(world, recovery.server);
  describe_detection(detect, world, recovery.server);
  if (fence.state == current) fence.detail = {"revoking its lease", "正在收回租约"};
  if (fence.state == done) fence.detail = {"it can write no more", "它已无法再写入"};
  if (split.state != ahead) {
    split.detail = splitting.share ? text("{} entries read", "已读 {} 条记录", format_count(splitting.entries_read))
                                   : count_edits(tally.split);
  }
  split.progress = splitting.share;
  const std::size_t regions = recovery.regions.size();
  if (assign.state != ahead) assign.detail = text("{} region{}", "{0} 个 Region", regions, regions == 1 ? "" : "s");
  if (replay.state != ahead) describe_replay(replay, world, recovery, tally);
}

}  // namespace

RecoveryProgress look_at(const Recovery& recovery, const Run& run) {
  const Journal& journal = run.journal();
  RecoveryProgress progress{.server = recovery.server,
                            .finished = recovery.finished != 0 && recovery.finished <= latest_event(run),
                            .regions = recovery.regions};
  const Time began = journal.event(recovery.steps.front().event).time;
  const Time end = progress.finished ? journal.event(recovery.finished).time : run.world().now();
  const auto phase_now = [&]() -> PhaseProgress& { return progress.phases[static_cast<std::size_t>(progress.phase)]; };

  Tally tally;
  for (const Recovery::Step& step : recovery.steps) {
    if (step.event > latest_event(run)) break;
    const Event& event = journal.event(step.event);
    progress.phase = step.phase;
    progress.latest = step.event;
    if (phase_now().began == 0) phase_now().began = step.event;
    tally.add(event);
  }

  const auto lengths = phase_lengths(recovery, journal, run.world().now());
  for (std::size_t index = 0; index < progress.phases.size(); ++index) {
    PhaseProgress& phase = progress.phases[index];
    const PhaseWording& wording = wording_of(static_cast<Phase>(index));
    phase.name = wording.name;
    phase.meaning = wording.meaning;
    phase.took = lengths[index];
    phase.detail = Text::of(wording.to_do);
    phase.state = progress.finished || &phase < &phase_now() ? done : &phase == &phase_now() ? current : ahead;
  }
  describe_phases(progress, run.world(), recovery, tally);
  const double seconds = (end - began).seconds();
  progress.status = progress.finished ? Status{text("done in {:.1f} s", "历时 {:.1f} 秒完成", seconds), Tone::good}
                                      : Status{text("{:.1f} s so far", "已用 {:.1f} 秒", seconds), Tone::warning};
  return progress;
}

std::vector<RecoveryProgress> look_at_recoveries(const Run& run, const Chronicle& chronicle) {
  std::vector<RecoveryProgress> under_way;
  const Recovery* last = nullptr;
  for (const Recovery& recovery : chronicle.recoveries()) {
    if (recovery.known_from > latest_event(run)) continue;
    if (recovery.finished == 0 || recovery.finished > latest_event(run)) {
      under_way.push_back(look_at(recovery, run));
    } else if (last == nullptr || recovery.finished > last->finished) {
      last = &recovery;
    }
  }
  if (under_way.empty() && last != nullptr) under_way.push_back(look_at(*last, run));
  return under_way;
}

SplitProgress split_progress(const World& world, NodeId dead) {
  const std::string directory = dfs::join(dfs::kWalsDirectory, name_of(dead) + ",");
  SplitProgress progress;
  std::int64_t read = 0;
  std::int64_t size = 0;
  for (const NodeId node : world.nodes(Role::server)) {
    const auto& splits = world.process<server::RegionServer>(node).splitter().splits();
    for (const SlotId id : splits.ids()) {
      const server::WalSplit& split = *splits.find(id);
      if (!split.order.path.starts_with(directory)) continue;

      progress.entries_read += split.edits + split.skipped;
      read += split.offset;
      size += split.size;
    }
  }
  if (size > 0) progress.share = share_of(read, size);
  return progress;
}

std::optional<SessionLeft> session_left(const World& world, NodeId node) {
  const auto session = world.process<coordinator::Ensemble>(node_of(Role::coordinator, 1)).session_of(node);
  if (!session) return std::nullopt;
  const Duration left = std::max(session->expires_at - world.now(), Duration{});
  return SessionLeft{share_of(left.nanos, (session->expires_at - session->last_heard).nanos), left};
}

}  // namespace regionlab::gui
