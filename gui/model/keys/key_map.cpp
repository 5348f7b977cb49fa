#include "gui/model/keys/key_map.h"

#include <algorithm>
#include <tuple>

#include "base/line_breaks.h"
#include "engine/protocol/nodes.h"
#include "gui/model/key_words.h"

namespace regionlab::gui {
namespace {

constexpr std::size_t kKeysPerFrame = 15'000;
constexpr Duration kRecent = 1_s;

auto tied(const HeatmapShape& shape) {
  return std::tie(shape.table, shape.window.from, shape.window.to, shape.counted, shape.from_key, shape.to_key);
}

std::size_t regions_in(const Metrics& metrics) {
  return metrics.frames().empty() ? 0 : metrics.frames().back().placements->size();
}

double recent_rate(const Heatmap& heatmap, std::size_t band, std::size_t last_column) {
  double sum = 0;
  double columns = 0;
  for (std::size_t column = last_column + 1; column-- > 0;) {
    if (columns > 0 && heatmap.time_of(last_column).to - heatmap.time_of(column).from > kRecent) break;
    sum += heatmap.rate(column, band).value_or(0);
    ++columns;
  }
  return sum / columns;
}

}  // namespace

bool KeyMap::follow(const Metrics& metrics, const HeatmapShape& shape) {
  if (!shape_ || tied(*shape_) != tied(shape) || (!heatmap_.is_renewing() && is_outgrown(metrics))) {
    shape_ = shape;
    frames_ = metrics.frames().size();
    regions_ = regions_in(metrics);
    heatmap_.renew(Heatmap(metrics, shape));
    return false;
  }
  return heatmap_.follow(metrics, kKeysPerFrame);
}

// Its bands know nothing of keys and regions that came later. Choosing them anew shifts the picture, so that is rare.
bool KeyMap::is_outgrown(const Metrics& metrics) const {
  const auto& frames = metrics.frames();
  if (frames.size() == frames_ || (frames_ > 0 && frames[frames_ - 1].end >= shape_->window.to)) return false;
  return frames.size() > frames_ + frames_ / 12 || regions_in(metrics) != regions_;
}

std::vector<KeyOwner> owners_at(const Heatmap& heatmap, Duration time) {
  std::size_t column = heatmap.column_of(time - 1_ns);
  while (column > 0 && !heatmap.rate(column, 0)) --column;
  time = std::clamp(time, heatmap.shape().window.from + 1_ns,
                    std::max(heatmap.followed_to(), heatmap.shape().window.from + 1_ns));

  std::vector<std::optional<KeyOwner>> by_band(heatmap.bands().size());
  for (const Heatmap::Tenure& tenure : heatmap.tenures()) {
    if (tenure.time.from >= time || tenure.time.to < time) continue;
    std::optional<KeyOwner>& owner = by_band[tenure.first_band];
    if (!owner) {
      owner = {tenure.first_band, tenure.end_band, 1, tenure.region, tenure.server};
      continue;
    }
    ++owner->regions;
    owner->end_band = std::max(owner->end_band, tenure.end_band);
    if (owner->server != tenure.server) owner->server = {};
  }

  std::vector<KeyOwner> owners;
  for (const auto& owner : by_band) {
    if (!owner) continue;
    if (!owners.empty()) owners.back().end_band = std::min(owners.back().end_band, owner->first_band);
    owners.push_back(*owner);
  }
  double total = 0;
  for (KeyOwner& owner : owners) {
    for (std::size_t band = owner.first_band; band < owner.end_band; ++band) {
      if (heatmap.band_of(heatmap.bands()[band].start) == band) owner.rate += recent_rate(heatmap, band, column);
    }
    total += owner.rate;
  }
  for (KeyOwner& owner : owners) owner.share = total > 0 ? owner.rate / total : 0;
  return owners;
}

std::string key_label(BytesView key, BytesView above, std::size_t length) {
  const auto shared = static_cast<std::size_t>(std::ranges::mismatch(key, above).in1 - key.begin());
  const bool is_alike = display_width(part_of_key(key, 0, shared + 1)) > length;
  const std::size_t from = is_alike ? shared - std::min(shared, 2UZ) : 0;
  std::string label;
  for (std::size_t bytes = 1; from + bytes <= key.size(); ++bytes) {
    std::string longer = part_of_key(key, from, bytes);
    if (display_width(longer) > length - (is_alike ? 1 : 0)) break;
    label = std::move(longer);
  }
  return is_alike ? "…" + label : label;
}

std::optional<Hottest> hottest_server(const Metrics& metrics, const HeatmapShape& shape, Duration time) {
  const auto is_counted = [&](const Frame::RequestRow& row) {
    return row.series.table == shape.table &&
           shape.counted != (is_read(row.series.operation) ? HeatOf::writes : HeatOf::reads);
  };
  const auto& frames = metrics.frames();
  std::size_t end = frames.partition_point([&](const Frame& frame) { return frame.end <= time; });
  const Duration earliest = time - kRecent * 30;
  while (end > 0 && frames[end - 1].end > earliest && std::ranges::none_of(frames[end - 1].requests, is_counted)) --end;
  if (end == 0) return std::nullopt;

  const Frame& last = frames[end - 1];
  std::vector<double> by_server(1);
  double total = 0;
  metrics.for_each_frame({last.end - kRecent, last.end}, [&](const Frame& frame) {
    for (const Frame::RequestRow& row : frame.requests) {
      if (!is_counted(row)) continue;
      by_server.resize(std::max<std::size_t>(by_server.size(), row.series.server.number + 1));
      by_server[row.series.server.number] += row.count;
      total += row.count;
    }
  });
  if (total == 0) return std::nullopt;
  const auto most = std::ranges::max_element(by_server);
  return Hottest{node_of(Role::server, static_cast<std::size_t>(most - by_server.begin())), *most / total,
                 1 / static_cast<double>(std::max(last.servers.size(), 1UZ))};
}

}  // namespace regionlab::gui
