// A run's frames folded into intervals of a second or more, which is how a dashboard would show them. Single frames are
// too noisy to judge by.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/ratio.h"
#include "lab/journal/metrics.h"

namespace regionlab::diagnosis {

struct Interval {
  Window time;
  std::vector<const Frame*> frames;  // never empty

  double seconds() const { return (time.to - time.from).seconds(); }
  const Frame& last() const { return *frames.back(); }
  // For most of it, some rows had no server. Load then looks uneven although no key is to blame.
  bool is_outage() const;
};

std::vector<Interval> intervals_of(const Metrics& metrics);

// Trouble counts only once it has lasted this many intervals.
inline constexpr std::size_t kSustained = 3;

// Cuts symptoms, which have a `time` and are in its order, wherever there is a long calm. Drops what does not last.
template <typename Symptom>
std::vector<std::span<const Symptom>> episodes_of(const std::vector<Symptom>& symptoms) {
  std::vector<std::span<const Symptom>> episodes;
  for (auto first = symptoms.begin(); first != symptoms.end();) {
    auto end = std::adjacent_find(first, symptoms.end(), [](const Symptom& earlier, const Symptom& later) {
      return later.time.from - earlier.time.to > (earlier.time.to - earlier.time.from) * 5;
    });
    if (end != symptoms.end()) ++end;
    if (std::span(first, end).size() >= kSustained) episodes.emplace_back(first, end);
    first = end;
  }
  return episodes;
}

template <typename Symptom>
Window time_of(std::span<const Symptom> episode) {
  return {episode.front().time.from, episode.back().time.to};
}

}  // namespace regionlab::diagnosis
