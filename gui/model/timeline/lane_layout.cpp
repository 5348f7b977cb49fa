#include "gui/model/timeline/lane_layout.h"

#include <algorithm>

namespace regionlab::gui {
namespace {

constexpr float kNarrowest = 4;
constexpr float kCountedWidth = 22;   // holds three digits
constexpr std::size_t kMostRows = 3;  // of a track
constexpr std::size_t kFewServers = 6;

// Adds the rows of one track to a lane.
class TrackPacker {
 public:
  TrackPacker(Track track, std::vector<LaneRow>& rows) : track_(track), rows_(rows), first_row_(rows.size()) {}

  // Most spans of a long run only raise the count of the mark that the one before went into, and need no placing.
  bool add_to_latest(const Span& span, Duration tiny) {
    if (latest_ == nullptr || span.time.from >= latest_until_ || span.time.to > span.time.from + tiny ||
        span.work != latest_->span->work) {
      return false;
    }
    fold(*latest_, {.time = span.time}, latest_->right);
    return true;
  }

  void add(SpanMark mark, const TimeScale& scale) {
    latest_ = nullptr;
    const bool is_tiny = mark.right - mark.left < kNarrowest;
    mark.right = std::max(mark.right, mark.left + kNarrowest);
    const std::span own = std::span(rows_).subspan(first_row_);
    for (LaneRow& row : own) {
      SpanMark& last = row.marks.back();
      const bool takes_tiny = last.span->work == mark.span->work && mark.left < last.left + kCountedWidth + 1 &&
                              (last.count > 1 || last.right < last.left + kNarrowest + 1);
      if (!is_tiny || !takes_tiny) continue;
      latest_ = &last;
      latest_until_ = scale.time_at(last.left + kCountedWidth);
      return fold(last, mark, last.left + kCountedWidth);
    }
    const auto free =
        std::ranges::find_if(own, [&](const LaneRow& row) { return row.marks.back().right <= mark.left + 0.01F; });
    if (free != own.end()) return free->marks.push_back(mark);
    if (own.size() < kMostRows) return rows_.push_back({track_, {mark}});
    SpanMark& last = own.back().marks.back();
    fold(last, mark, std::max(mark.right, last.left + kCountedWidth));
  }

 private:
  static void fold(SpanMark& into, const SpanMark& mark, float right) {
    ++into.count;
    into.time.to = std::max(into.time.to, mark.time.to);
    into.right = std::max(into.right, right);
  }

  Track track_;
  std::vector<LaneRow>& rows_;
  std::size_t first_row_;
  SpanMark* latest_ = nullptr;  // if the last span was folded into it
  Duration latest_until_;
};

int rank_of(const LaneLayout& lane, bool has_many_servers) {
  if (!lane.node) return 0;
  const bool is_troubled = std::ranges::any_of(lane.rows, [](const LaneRow& row) {
    return row.track == Track::faults || row.track == Track::recovery || row.track == Track::stalls;
  });
  switch (role_of(lane.node)) {
    case Role::workload:
    case Role::shell: return 1;
    case Role::master: return 2;
    case Role::server: return !has_many_servers || is_troubled ? 4 : lane.rows.empty() ? 6 : 5;
    default: return 3;
  }
}

}  // namespace

std::vector<LaneLayout> lay_out_lanes(const Swimlanes& swimlanes, const World& world, const TimeScale& scale,
                                      Duration played, const std::function<bool(const Span&)>& is_withheld) {
  const Duration tiny = scale.time_at(scale.left + kNarrowest) - scale.window.from;
  std::map<NodeId, std::vector<LaneRow>> rows;
  const std::vector<NodeId> servers = world.nodes(Role::server);
  for (const NodeId server : servers) rows[server];
  for (const auto& [node, lane] : swimlanes.lanes()) {
    std::vector<LaneRow> own;
    for (std::size_t track = 0; track < kTracks; ++track) {
      TrackPacker packer(static_cast<Track>(track), own);
      for (const Span& span : lane[track]) {
        if (span.time.from > scale.window.to) break;
        const Window time{span.time.from, std::min(span.time.to, played)};
        const bool is_over = time.to < scale.window.from || (time.to <= 0_s && time.from < 0_s);
        if (is_over || is_withheld(span) || packer.add_to_latest(span, tiny)) continue;
        packer.add({&span, 1, time, scale.x_of(time.from), scale.x_of(time.to)}, scale);
      }
    }
    if (!own.empty()) rows[node] = std::move(own);
  }

  std::vector<LaneLayout> lanes;
  lanes.reserve(rows.size());
  for (auto& [node, own] : rows) lanes.push_back({node, std::move(own)});
  std::ranges::stable_sort(lanes, {},
                           [&](const LaneLayout& lane) { return rank_of(lane, servers.size() > kFewServers); });
  return lanes;
}

}  // namespace regionlab::gui
