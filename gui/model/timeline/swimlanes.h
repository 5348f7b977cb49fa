// What each node was busy with, and from when to when: the journal's events, paired into spans.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "gui/model/chronicle/chronicle.h"

namespace regionlab::gui {

// It gives a span its colour.
enum class Work : std::uint8_t { fault, stall, recovery, flush, compaction, split, region, procedure, load };

// The strips of a lane, from the top.
enum class Track : std::uint8_t {
  faults,
  recovery,
  load,
  retries,
  procedures,
  children,
  grandchildren,
  regions,
  stalls,
  flushes,
  compactions,
};
inline constexpr std::size_t kTracks = 11;
Phrase name_of(Track track);

struct Span {
  Work work = Work::fault;
  Phrase name;  // none: a procedure, which has its own
  Window time;  // it ends in forever while it lasts
  EventId began = 0, ended = 0;
  bool is_phase = false;   // of a recovery; its events may be about any of the regions
  bool cut_short = false;  // by the death of its node
};

// "Flush events [2aaa, 5555)", or "ServerCrash rs2".
Text title_of(const Span& span, const Journal& journal);

class Swimlanes {
 public:
  using Lane = std::array<std::vector<Span>, kTracks>;  // each by the time of their beginning

  // Takes in new events, a bounded number at a time. False while there are more.
  bool follow(const Run& furthest, const Chronicle& chronicle);

  // The lane of no node has what befell the whole cluster.
  const std::map<NodeId, Lane>& lanes() const { return lanes_; }

 private:
  struct Rule;
  struct Open {
    NodeId node;
    Track track = Track::faults;
    std::size_t index = 0;
  };
  using Key = std::pair<const Rule*, std::uint64_t>;

  static std::span<const Rule> rules();
  static std::span<const Rule* const> rules_about(std::string_view kind);
  std::vector<Span>& track_of(NodeId node, Track track) { return lanes_[node][static_cast<std::size_t>(track)]; }
  Span& span_of(const Open& open) { return track_of(open.node, open.track)[open.index]; }
  void take(const Event& event, Duration time, const Procedures& procedures);
  void begin(const Rule& rule, const Event& event, Duration time, const Procedures& procedures);
  void end(const Rule& rule, const Event& event, Duration time);
  void cut_short(NodeId node, const Event& event, Duration time);
  void trace_phases(const Run& run, std::span<const Recovery> recoveries);

  std::map<NodeId, Lane> lanes_;
  std::multimap<Key, Open> open_;
  std::size_t seen_ = 0;
};

}  // namespace regionlab::gui
