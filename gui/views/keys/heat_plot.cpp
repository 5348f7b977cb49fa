#include "gui/views/keys/heat_plot.h"

#include <fmt/format.h>

#include "gui/model/data/cell_words.h"
#include "gui/model/panels/event_list.h"
#include "gui/views/view.h"

namespace regionlab::gui {
namespace {

constexpr std::size_t kKeyLength = 10;
constexpr float kLabelHeight = 14;
// The map is dark in either theme, so what lies on it has colours of its own.
constexpr Color kInk{0xFFFFFF};
constexpr Color kOffline{0xFF8A8A};

Color color_of(double rate) { return {heat_color(heat_level(rate))}; }

// Hands out places in a column of labels, first come first served.
class LabelColumn {
 public:
  bool claim(float y, float room) {
    if (std::ranges::any_of(taken_, [&](float other) { return std::abs(other - y) < room; })) return false;
    taken_.push_back(y);
    return true;
  }

 private:
  std::vector<float> taken_;
};

Text name_of(const KeyOwner& owner) {
  if (owner.server) return Text::verbatim(name_of(owner.server));
  return owner.regions > 1 ? Text{"several", "多台"} : Text{"offline", "离线"};
}

}  // namespace

HeatPlot::HeatPlot(const Heatmap& heatmap, Window window, Rect area) : heatmap_(heatmap) {
  axis_ = area.cut_bottom(kAxisHeight);
  keys_ = area.cut_left(78, 6);
  owners_ = area.cut_right(82, 4);
  plot_ = area;
  scale_ = {window, plot_.x, plot_.width};
}

std::size_t HeatPlot::band_at(float y) const {
  const std::size_t bands = heatmap_.bands().size();
  return std::min(static_cast<std::size_t>(share_of(y - plot_.y, plot_.height) * real(bands)), bands - 1);
}

const Heatmap::Tenure* HeatPlot::tenure_at(Point point) const {
  if (heatmap_.is_coarse()) return nullptr;
  const auto found = std::ranges::find_if(heatmap_.tenures(), [&](const Heatmap::Tenure& tenure) {
    return area_of(tenure.time, tenure.first_band, tenure.end_band).contains(point);
  });
  return found == heatmap_.tenures().end() ? nullptr : &*found;
}

Rect HeatPlot::rows(const Rect& strip, std::size_t first_band, std::size_t end_band) const {
  const float each = plot_.height / real(heatmap_.bands().size());
  return {strip.x, plot_.y + each * real(first_band), strip.width, each * real(end_band - first_band)};
}

Rect HeatPlot::area_of(Window time, std::size_t first_band, std::size_t end_band) const {
  const float left = scale_.x_of(time.from);
  return rows({left, 0, scale_.x_of(std::min(time.to, heatmap_.followed_to())) - left, 0}, first_band, end_band);
}

void HeatPlot::draw(Ui& ui, Workspace& workspace) const {
  const Duration playhead = workspace.player().playhead();
  const Rect played = area_of(scale_.window, 0, heatmap_.bands().size());
  ui.fill(played, color_of(0));
  draw_heat(ui);
  if (!heatmap_.is_coarse()) draw_regions(ui, workspace.selection);
  draw_playhead(ui, scale_, played, playhead, color_of(0).faded(0.6F));
  if (workspace.finding && workspace.finding->table == heatmap_.shape().table) draw_finding(ui, *workspace.finding);
  draw_time_axis(ui, scale_, axis_);
  std::vector<KeyOwner> owners = owners_at(heatmap_, playhead);
  draw_keys(ui, owners);
  draw_owners(ui, workspace, std::move(owners));
}

void HeatPlot::draw_heat(const Ui& ui) const {
  std::vector<Tile> tiles;
  tiles.reserve(heatmap_.columns() * heatmap_.bands().size());
  for (std::size_t column = 0; column < heatmap_.columns(); ++column) {
    const Rect strip = area_of(heatmap_.time_of(column), 0, 0);
    for (std::size_t band = 0; strip.width > 0 && band < heatmap_.bands().size(); ++band) {
      const double rate = heatmap_.rate(column, band).value_or(0);
      if (rate > 0) tiles.push_back({rows(strip, band, band + 1), color_of(rate)});
    }
  }
  ui.fill(tiles);
}

void HeatPlot::draw_regions(Ui& ui, const Selection& selection) const {
  const Duration beginning = heatmap_.shape().window.from;
  std::vector<bool> has_border(heatmap_.bands().size());
  std::vector<Point> forks;
  for (const Heatmap::Tenure& tenure : heatmap_.tenures()) {
    const bool is_new_border = !has_border[tenure.first_band];
    has_border[tenure.first_band] = true;
    const Rect area = area_of(tenure.time, tenure.first_band, tenure.end_band);
    if (area.width <= 0) continue;
    const bool begins_here = tenure.time.from > std::max(beginning, scale_.window.from);
    if (!tenure.server) {
      ui.hatch(area, kOffline.faded(0.35F));
      if (area.height >= kLabelHeight && area.width > 50)
        ui.write(area, Phrase{"offline", "离线"}, kCaption, kOffline, Align::center);
    } else if (begins_here) {
      ui.fill({area.x, area.y, 2, area.height}, palette_of(Theme::dark).of(tenure.server));
    }
    if (tenure.first_band > 0) ui.fill({area.x, area.y, area.width, 1}, kInk.faded(0.3F));
    if (tenure.first_band > 0 && is_new_border && begins_here) forks.push_back({area.x + 1, area.y});
    if (selection == Selection(tenure.region)) ui.outline(area, kInk.faded(0.85F), 0, 1.5F);
  }
  for (const Point fork : forks) {
    ui.disc(fork, 6.5F, color_of(0));
    ui.line({fork + Point{3.5F, -3.5F}, fork + Point{-1, 0}, fork + Point{3.5F, 3.5F}}, kInk, 1.4F);
    ui.line({fork + Point{-5, 0}, fork + Point{-1, 0}}, kInk, 1.4F);
    ui.explain(Rect::around(fork, 14, 14), Phrase{"A region split here", "Region 在此分裂"},
               Phrase{"Its keys go on as two regions, which can be moved to different servers.",
                      "它的行键从此分属两个 Region，可以分别放到不同的服务器上。"});
  }
}

void HeatPlot::draw_finding(const Ui& ui, const diagnosis::Finding& finding) const {
  const auto& tenures = heatmap_.tenures();
  const auto tenure = std::ranges::find(tenures, finding.region, &Heatmap::Tenure::region);
  const Rect area = tenure != tenures.end() ? area_of(finding.when, tenure->first_band, tenure->end_band)
                                            : area_of(finding.when, 0, heatmap_.bands().size());
  if (area.width > 0) ui.dashed_outline(area.inset(-2), palette_of(Theme::dark).warning, 3);
}

// The starts of regions are named first, and then whatever else there is room for.
void HeatPlot::draw_keys(const Ui& ui, std::span<const KeyOwner> owners) const {
  const auto& bands = heatmap_.bands();
  const auto y_of = [&](std::size_t band) { return rows(keys_, band, band).y; };
  std::vector<std::pair<std::size_t, bool>> named;
  LabelColumn column;
  for (const KeyOwner& owner : owners) {
    if (column.claim(y_of(owner.first_band), heatmap_.is_coarse() ? 30 : kLabelHeight))
      named.emplace_back(owner.first_band, true);
  }
  for (std::size_t band = 1; band < bands.size(); ++band) {
    if (bands[band].start != bands[band - 1].start && column.claim(y_of(band), 28)) named.emplace_back(band, false);
  }
  std::ranges::sort(named);
  BytesView above;
  for (const auto& [band, starts_region] : named) {
    const Bytes& key = bands[band].start;
    const Rect place{keys_.x - 4, y_of(band) - (band == 0 ? 2 : kLabelHeight / 2), keys_.width + 4, kLabelHeight};
    const Color color = starts_region && !key.empty() ? ui.colors().text : ui.colors().muted;
    if (key.empty()) {
      ui.write(place, "-∞", kSmall, color, Align::right);
    } else {
      ui.write(place, key_label(key, above, kKeyLength), kKeyFont, color, Align::right);
    }
    ui.fill({plot_.x - 3, y_of(band), 3, 1}, ui.colors().faint);
    above = key;
  }
}

// Where there is no room to name them all, the busiest are.
void HeatPlot::draw_owners(Ui& ui, Workspace& workspace, std::vector<KeyOwner> owners) const {
  const Palette& colors = ui.colors();
  ui.name("keys-owners", owners_);
  std::ranges::stable_sort(owners, std::greater(), &KeyOwner::share);
  LabelColumn column;
  for (const KeyOwner& owner : owners) {
    const Rect area = rows(owners_, owner.first_band, owner.end_band);
    const Color color = owner.server ? colors.of(owner.server) : owner.regions > 1 ? colors.faint : colors.danger;
    const Touch touch = ui.touch(fmt::format("keys-region/{}", owner.region.value), area);
    if (owner.regions == 1) select_on_click(ui, workspace, touch, owner.region);
    Rect row = area.inset(0, area.height > 6 ? 1 : 0);
    if (touch.hovered) ui.fill(row, colors.text.faded(0.07F), 3);
    const bool is_mixed = !owner.server && owner.regions > 1;
    ui.fill(row.cut_left(5, 5), is_mixed ? colors.line : color, is_mixed ? 0 : 2);
    if (area.height >= 28 && owner.server) {
      row.y -= 4;
      ui.meter({row.x, row.center().y + 11, row.width, 3}, real(owner.share), color);
    } else if (owner.share > 0.2) {
      ui.fill(row.inset(-2, 0), color.faded(0.3F), 2);
    }
    if (touch.rested) {
      const Text title = owner.regions > 1
                             ? text("{} regions", "{} 个 Region", owner.regions)
                             : Text::verbatim(workspace.furthest().journal().metrics().region(owner.region).label());
      ui.tooltip(touch, title,
                 text("Server: {}\n{} requests a second, {} of those shown", "服务器：{}\n每秒 {} 个请求，占图中的 {}",
                      name_of(owner), format_number(std::round(owner.rate)), format_percent(owner.share)));
    }
    // A share of a few dozen regions is news only if it stands out.
    const bool stands_out = owner.share * static_cast<double>(owners.size()) > 2.5;
    if ((owner.regions > 1 && !stands_out) || !column.claim(area.center().y, kLabelHeight)) continue;
    row = row.with_height(kLabelHeight);
    if (is_mixed) {
      ui.write(row, format_percent(owner.share), kCaption, colors.text);
      continue;
    }
    if (owner.server) {
      ui.write_last(row, format_percent(owner.share), stands_out ? kCaption : kTiny,
                    stands_out ? colors.text : colors.muted, 2);
    }
    ui.write(row, name_of(owner), kTiny, owner.server ? colors.text : colors.danger);
  }
}

void HeatPlot::explain(Ui& ui, const Touch& touch, const Metrics& metrics) const {
  const Duration time = scale_.time_at(ui.mouse().x);
  const std::size_t column = heatmap_.column_of(time);
  const std::size_t band = band_at(ui.mouse().y);
  const std::optional<double> rate = heatmap_.rate(column, band);
  if (!touch.hovered || touch.held || !rate || time > heatmap_.followed_to()) return;
  ui.outline(area_of(heatmap_.time_of(column), band, band + 1).inset(-1), kInk, 0);
  if (!touch.rested) return;

  Text body = text("At {} s", "{} 秒时", format_clock(time, 1));
  if (const Bytes& key = heatmap_.bands()[band].sample_key; !key.empty())
    body = body + text(", for keys such as\n{}", "，行键形如\n{}", legible(key));
  if (const Heatmap::Tenure* tenure = tenure_at(ui.mouse())) {
    body = body + text("\n{} · {}", "\n{} · {}", metrics.region(tenure->region).label(),
                       name_of(KeyOwner{.server = tenure->server}));
  }
  ui.tooltip(touch,
             text("{} requests a second", "每秒 {} 个请求", format_number(*rate >= 5 ? std::round(*rate) : *rate)),
             body + Text{"\nClick to go there. Drag to zoom.", "\n单击跳到该时刻，拖动放大。"});
}

void draw_heat_legend(Ui& ui, Rect& row) {
  constexpr std::size_t kSteps = 24;
  const Rect whole = row.cut_right(250, 8);
  Rect area = whole;
  ui.write_next(area, Phrase{"requests/s", "请求/秒"}, kTiny, ui.colors().muted);
  const Rect bar = area.with_height(16);
  for (std::size_t step = 0; step < kSteps; ++step) {
    ui.gradient(bar.column(step, kSteps, 0), {heat_color(share_of(step, kSteps))},
                {heat_color(share_of(step + 1, kSteps))}, false);
  }
  for (const double rate : {0.0, 10.0, 100.0, 1000.0}) {
    const auto level = real(heat_level(rate));
    const Rect place =
        Rect::around({std::clamp(bar.at(level, 0).x, bar.x + 7, bar.right() - 18), bar.center().y}, 40, 16);
    ui.write(place, format_number(rate), kTiny, level > 0.8F ? color_of(0) : kInk, Align::center);
  }
  ui.name("keys-legend", whole);
  ui.explain(whole, Phrase{"Requests a second in one band of keys", "一条行键带每秒的请求数"},
             Phrase{"The scale is logarithmic, and the same in every run: light, even load stays dark. Each region has "
                    "the same height, whatever its size.",
                    "色标取对数，且在所有运行中都相同：轻而均匀的负载不会发亮。每个 Region 不论大小，高度都一样。"});
}

}  // namespace regionlab::gui
