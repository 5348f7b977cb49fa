#include "lab/keys/guesses.h"

#include <algorithm>
#include <ranges>

#include "base/bytes.h"
#include "base/strings.h"
#include "lab/data/csv_table.h"
#include "lab/data/dates.h"

namespace regionlab::keys {
namespace {

constexpr std::string_view kSaltWords = "salt bucket shard rand random 盐 分桶";
constexpr std::string_view kTimeWords = "time timestamp datetime ts created at when millis 时间";
constexpr std::string_view kDayWords = "date day dt 日期";

struct Guess {
  std::string_view words;
  std::string_view expression;
};

constexpr Guess kGuesses[] = {
    {kSaltWords, "random(16)"},
    {kTimeWords, "now"},
    {kDayWords, "date(now, 'yyyyMMdd')"},
    {"uuid guid trace", "uuid()"},
    {"type kind status category action level city country region channel 类型 状态 城市", "zipf(12, 0.8)"},
    {"metric tenant app shop host 指标 租户", "uniform(1, 200)"},
    {"device sensor meter vehicle vin 设备", "uniform(1, 10000)"},
    {"phone mobile 手机", "13000000000 + random(6000000000)"},
    {"id no order event message msg txn log record 订单", "100000000 + seq"},
};
// Many values, of which some are busier than others.
constexpr std::string_view kLikeUsers = "zipf(100000, 0.8)";

// Chinese has no breaks between words, so there a part of the name is enough.
bool suggests(std::string_view name, std::string_view words) {
  const std::string whole = field_name(name);
  std::vector<std::string_view> parts = split(whole, '_');
  // In user_id or orderid, "id" tells nothing.
  if (parts.size() > 1 && (parts.back() == "id" || parts.back() == "no")) parts.pop_back();
  return std::ranges::any_of(split(words, ' '), [&](std::string_view word) {
    if (!is_ascii(word.front())) return whole.contains(word);
    return std::ranges::contains(parts, word) || whole == std::string(word) + "id" ||
           (word.size() > 3 && whole.ends_with(word));
  });
}

// 0: it holds no times. A plain number counts as one only under a heading that says so.
int likeness_to_times(const CsvTable& table, std::size_t column) {
  constexpr double kLeastTime = 25'000;  // 1968, in a spreadsheet's days
  const std::string_view name = table.names()[column];
  const int by_name = suggests(name, kTimeWords) ? 2 : suggests(name, kDayWords) ? 1 : 0;
  const std::string_view first = table.value(0, column);
  const auto number = parse_number(first);
  if (!is_time(first) || (number && (by_name == 0 || *number < kLeastTime))) return 0;
  const auto is_missing = [&](std::size_t row) { return table.value(row, column).empty(); };
  if (std::ranges::any_of(std::views::iota(std::size_t{0}, table.rows()), is_missing)) return 0;
  return 1 + by_name + (first.contains(':') ? 1 : 0);
}

}  // namespace

std::string_view guess_field(std::string_view name) {
  const auto* guess = std::ranges::find_if(kGuesses, [&](const Guess& one) { return suggests(name, one.words); });
  return guess != std::end(kGuesses) ? guess->expression : kLikeUsers;
}

bool is_salt(std::string_view name) { return suggests(name, kSaltWords); }

std::optional<std::size_t> guess_time_column(const CsvTable& table) {
  std::optional<std::size_t> best;
  int best_likeness = 0;
  for (std::size_t column = 0; column < table.names().size(); ++column) {
    const int likeness = likeness_to_times(table, column);
    if (likeness <= best_likeness) continue;
    best = column;
    best_likeness = likeness;
  }
  return best;
}

}  // namespace regionlab::keys
