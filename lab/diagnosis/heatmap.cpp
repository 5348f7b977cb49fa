#include "lab/diagnosis/heatmap.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace regionlab {
namespace {

constexpr std::size_t kKeysForBands = 3000;
constexpr std::size_t kFramesForBorders = 16;

bool is_in_range(const HeatmapShape& shape, BytesView row) {
  return row >= shape.from_key && (shape.to_key.empty() || row < shape.to_key);
}

bool is_counted(const HeatmapShape& shape, const KeySample::Key& key) {
  return key.table == shape.table && shape.counted != (key.is_read ? HeatOf::writes : HeatOf::reads) &&
         is_in_range(shape, key.row);
}

void sort_uniquely(std::vector<BytesView>& keys) {
  std::ranges::sort(keys);
  keys.erase(std::ranges::unique(keys).begin(), keys.end());
}

// The start keys of the regions that there were. Only a merge takes one away, so a few frames show them all.
std::vector<BytesView> borders_of(std::span<const Frame* const> frames, const Metrics& metrics,
                                  const HeatmapShape& shape) {
  std::vector<BytesView> borders{shape.from_key};
  std::vector<RegionId> regions;
  const void* seen = nullptr;
  for (std::size_t nth = 0; nth <= kFramesForBorders && !frames.empty(); ++nth) {
    const auto& placements = frames[(frames.size() - 1) * nth / kFramesForBorders]->placements;
    if (std::exchange(seen, placements.get()) == placements.get()) continue;
    for (const Frame::Placement& placement : *placements) regions.push_back(placement.region);
  }
  std::ranges::sort(regions);
  regions.erase(std::ranges::unique(regions).begin(), regions.end());
  for (const RegionId id : regions) {
    const RegionInfo& region = metrics.region(id);
    if (region.table == metrics.tables()[shape.table] && is_in_range(shape, region.start_key))
      borders.emplace_back(region.start_key);
  }
  sort_uniquely(borders);
  return borders;
}

// Some from all of the frames, sorted.
std::vector<BytesView> keys_of(std::span<const Frame* const> frames, const HeatmapShape& shape) {
  std::size_t total = 0;
  for (const Frame* frame : frames) total += frame->keys.size();
  // A narrow range of keys holds few of them, so more are looked at.
  const bool is_narrow = !shape.from_key.empty() || !shape.to_key.empty();
  const std::size_t stride = (total / (kKeysForBands * (is_narrow ? 8 : 1))) | 1U;
  std::vector<BytesView> keys;
  std::size_t index = 0;
  for (const Frame* frame : frames) {
    for (; index < frame->keys.size(); index += stride) {
      if (is_counted(shape, frame->keys[index])) keys.push_back(frame->keys[index].row);
    }
    index -= frame->keys.size();
  }
  sort_uniquely(keys);
  return keys;
}

std::vector<Heatmap::Band> cut_bands(std::span<const BytesView> borders, std::span<const BytesView> keys,
                                     std::size_t most_bands) {
  const std::size_t parts = std::min(borders.size(), most_bands);
  const std::size_t bands_each = most_bands / parts;
  const auto border = [&](std::size_t part) { return borders[part * borders.size() / parts]; };
  std::vector<Heatmap::Band> bands;
  for (std::size_t part = 0; part < parts; ++part) {
    const std::span own(std::ranges::lower_bound(keys, border(part)),
                        part + 1 < parts ? std::ranges::lower_bound(keys, border(part + 1)) : keys.end());
    for (std::size_t nth = 0; nth < bands_each; ++nth) {
      const std::size_t index = nth * own.size() / bands_each;
      bands.push_back({Bytes(index == 0 ? border(part) : own[index]), Bytes(own.empty() ? "" : own[index])});
    }
  }
  return bands;
}

}  // namespace

Heatmap::Heatmap(const Metrics& metrics, HeatmapShape shape)
    : shape_(std::move(shape)), columns_(metrics, shape_.window, shape_.most_columns) {
  std::vector<const Frame*> frames;
  metrics.for_each_frame(shape_.window, [&](const Frame& frame) { frames.push_back(&frame); });
  const std::vector<BytesView> borders = borders_of(frames, metrics, shape_);
  is_coarse_ = borders.size() > shape_.most_bands;
  bands_ = cut_bands(borders, keys_of(frames, shape_), std::max(shape_.most_bands, 1UZ));
  twin_of_.resize(bands_.size());
  for (std::size_t band = 1; band < bands_.size(); ++band)
    twin_of_[band] = bands_[band].start == bands_[band - 1].start ? twin_of_[band - 1] : band;
  shape_.window.from = time_of(0).from;
  seconds_.resize(columns());
  counts_.resize(columns() * bands_.size());
}

bool Heatmap::follow(const Metrics& metrics, std::size_t most_keys) {
  constexpr std::size_t kKeysPerPlacement = 4;  // that take as long
  const Duration followed_before = followed_to_;
  std::size_t work = 0;
  for (const Frame* frame = nullptr; work < most_keys && (frame = columns_.next_frame(metrics)) != nullptr;) {
    work += frame->keys.size();
    add_heat(*frame);
    if (std::exchange(placements_seen_, frame->placements.get()) != frame->placements.get()) {
      work += kKeysPerPlacement * frame->placements->size();
      add_tenures(*frame, metrics);
    }
    followed_to_ = frame->end;
  }
  if (followed_to_ != followed_before) extend_tenures();
  return work < most_keys;
}

void Heatmap::add_heat(const Frame& frame) {
  const auto weight = static_cast<float>(frame.keys.weight());
  columns_.for_each_column(frame, [&](std::size_t column) {
    seconds_[column] += (frame.end - frame.start).seconds();
    for (std::size_t index = 0; index < frame.keys.size(); ++index) {
      const KeySample::Key key = frame.keys[index];
      if (is_counted(shape_, key)) counts_[column * bands_.size() + band_of(key.row)] += weight;
    }
  });
}

void Heatmap::extend_tenures() {
  for (const auto& [id, index] : standing_) tenures_[index].time.to = followed_to_;
}

void Heatmap::add_tenures(const Frame& frame, const Metrics& metrics) {
  extend_tenures();
  std::vector<Standing> standing;
  for (const auto [id, server] : *frame.placements) {
    const auto old = std::ranges::lower_bound(standing_, id, {}, &Standing::first);
    if (old != standing_.end() && old->first == id && tenures_[old->second].server == server) {
      standing.push_back(*old);
      continue;
    }
    const RegionInfo& region = metrics.region(id);
    if (region.table != metrics.tables()[shape_.table] ||
        (!region.end_key.empty() && region.end_key <= shape_.from_key) ||
        (!shape_.to_key.empty() && region.start_key >= shape_.to_key)) {
      continue;
    }
    const auto end =
        region.end_key.empty() ? bands_.end() : std::ranges::lower_bound(bands_, region.end_key, {}, &Band::start);
    standing.emplace_back(id, tenures_.size());
    tenures_.push_back({id,
                        server,
                        {frame.start, frame.end},
                        band_of(region.start_key),
                        static_cast<std::size_t>(end - bands_.begin())});
  }
  if (!std::ranges::is_sorted(standing)) std::ranges::sort(standing);
  standing_ = std::move(standing);
}

std::size_t Heatmap::band_of(BytesView row) const {
  const auto after = std::ranges::upper_bound(bands_.begin() + 1, bands_.end(), row, {}, &Band::start);
  return twin_of_[static_cast<std::size_t>(after - bands_.begin()) - 1];
}

std::optional<double> Heatmap::rate(std::size_t column, std::size_t band) const {
  if (seconds_[column] == 0) return std::nullopt;
  return counts_[column * bands_.size() + twin_of_[band]] / seconds_[column];
}

std::optional<TableIndex> busiest_table(const Metrics& metrics) {
  std::vector<std::int64_t> rpcs(metrics.tables().size());
  for (const Frame& frame : metrics.frames()) {
    for (const Frame::ServiceRow& row : frame.services) rpcs[row.series.table] += row.service.rpcs;
  }
  std::optional<TableIndex> busiest;
  for (std::size_t table = 0; table < rpcs.size(); ++table) {
    if (!is_system_table(metrics.tables()[table]) && (!busiest || rpcs[table] > rpcs[*busiest]))
      busiest = static_cast<TableIndex>(table);
  }
  return busiest;
}

double heat_level(double requests_per_second) {
  const auto steps = [](double rate) { return std::log1p(rate / kFaintestRate); };
  return std::min(steps(requests_per_second) / steps(kBrightestRate), 1.0);
}

std::uint32_t heat_color(double level) {
  // Most of the way is dark, since a healthy band takes some tens of requests a second.
  constexpr std::array<std::uint32_t, 9> kRamp{0x0C0E16, 0x171A3A, 0x211F58, 0x2E2576, 0x422A8C,
                                               0x7A3596, 0xCF4F6E, 0xF9934A, 0xFFF1A8};
  const double position = std::clamp(level, 0.0, 1.0) * (kRamp.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(position), kRamp.size() - 2);
  std::uint32_t color = 0;
  for (const std::uint32_t shift : {16U, 8U, 0U}) {
    const auto channel = [&](std::size_t stop) { return static_cast<double>((kRamp[stop] >> shift) & 0xFFU); };
    const double mixed = std::lerp(channel(below), channel(below + 1), position - static_cast<double>(below));
    color |= static_cast<std::uint32_t>(std::lround(mixed)) << shift;
  }
  return color;
}

}  // namespace regionlab
