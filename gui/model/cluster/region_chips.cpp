#include "gui/model/cluster/region_chips.h"

#include <algorithm>
#include <utility>

#include "base/line_breaks.h"
#include "gui/model/key_words.h"

namespace regionlab::gui {
namespace {

constexpr std::size_t kShortKey = 4;
constexpr std::size_t kLongestKey = 7;

}  // namespace

bool is_listed_before(const RegionChip& left, const RegionChip& right) {
  if (left.info.table == right.info.table) return left.info.start_key < right.info.start_key;
  return std::pair(is_system_table(left.info.table), BytesView(left.info.table)) <
         std::pair(is_system_table(right.info.table), BytesView(right.info.table));
}

Text short_range(const RegionInfo& region) {
  const BytesView start = region.start_key;
  const BytesView end = region.end_key;
  if (start.empty() && end.empty()) return {};
  const auto shared = static_cast<std::size_t>(std::ranges::mismatch(start, end).in1 - start.begin());
  const auto shorten = [&](BytesView key, Phrase if_empty) {
    if (key.empty()) return Text::of(if_empty);
    const std::size_t from = shared < kLongestKey ? 0 : shared - 1;
    BytesView part = key.substr(from, std::max(kShortKey, shared + 1 - from));
    // With no other key to differ from, a number such as a date would be misread by its first digits.
    if (const BytesView number = key.substr(0, kLongestKey + 1);
        (start.empty() || end.empty()) && number.find_first_not_of("0123456789") == BytesView::npos)
      part = number.substr(0, std::max(kShortKey, number.find_last_not_of('0') + 1));
    const auto shown = [&] { return part_of_key(key, from, part.size()); };
    while (display_width(shown()) > kLongestKey + 1 && from + part.size() > shared + 1) part.remove_suffix(1);
    return Text::verbatim((from > 0 ? "…" : "") + shown());
  };
  return shorten(start, {"start", "起点"}) + Text::verbatim("–") + shorten(end, {"end", "终点"});
}

}  // namespace regionlab::gui
