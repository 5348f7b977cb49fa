#include "gui/model/data/cell_words.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/characters.h"
#include "base/units.h"
#include "gui/model/key_words.h"

namespace regionlab::gui {
namespace {

constexpr std::size_t kMostBytesShown = 160;
constexpr std::size_t kShortName = 6;
// Between 1973 and 2286, a number is taken for a time.
constexpr Timestamp kEarliestClock = 100'000'000'000, kLatestClock = 10'000'000'000'000;

}  // namespace

std::string legible(BytesView bytes) {
  std::size_t length = std::min(bytes.size(), kMostBytesShown);
  while (length < bytes.size() && length + 3 > kMostBytesShown && continues_character(bytes[length])) --length;
  const BytesView part = bytes.substr(0, length);
  return (is_text(part) ? std::string(part) : to_string_binary(part)) + (length < bytes.size() ? "…" : "");
}

std::string column_of(BytesView family, BytesView qualifier, CellType type) {
  return legible(family) + ":" + (store::CellView{.type = type}.is_family_marker() ? "*" : legible(qualifier));
}

std::string format_timestamp(Timestamp timestamp) {
  if (timestamp < kEarliestClock || timestamp > kLatestClock) return std::to_string(timestamp);
  const std::int64_t seconds = timestamp / 1000;
  return fmt::format("{:02}:{:02}:{:02}.{:03}", seconds / 3600 % 24, seconds / 60 % 60, seconds % 60, timestamp % 1000);
}

std::string_view name_of(CellType type) {
  switch (type) {
    case CellType::delete_version: return "Delete";
    case CellType::delete_family_version: return "DeleteFamilyVersion";
    case CellType::delete_column: return "DeleteColumn";
    case CellType::delete_family: return "DeleteFamily";
    default: return "Put";
  }
}

std::string summary_of(const store::CellView& cell) {
  const std::string column = column_of(cell.family, cell.qualifier, cell.type);
  return cell.is_marker() ? fmt::format("{} {}", name_of(cell.type), column) : column + " = " + legible(cell.value);
}

SelectedCell selection_of(const TableName& table, const store::CellView& cell) {
  return {table, Bytes(cell.row), Bytes(cell.family), Bytes(cell.qualifier), cell.timestamp, cell.type};
}

// A reference is named FILE.PARENT, and a link TABLE=REGION-FILE.
std::string short_name(std::string_view file) {
  if (const std::size_t region = file.find('='); region != std::string_view::npos)
    file.remove_prefix(file.find('-', region) + 1);
  return std::string(file.substr(0, kShortName));
}

bool is_reference_name(std::string_view file) { return file.substr(file.find('=') + 1).contains('.'); }

Text title_of_file(std::string_view file) {
  const std::string name = short_name(file);
  if (is_reference_name(file)) return text("Reference to {}", "{} 的引用", name);
  return file.contains('=') ? text("Link to {}", "{} 的链接", name) : Text::verbatim("HFile " + name);
}

Text counted(std::int64_t count, std::string_view one, std::string_view many, std::string_view chinese) {
  const std::string number = format_count(count) + " ";
  return {number + std::string(count == 1 ? one : many), number + std::string(chinese)};
}

}  // namespace regionlab::gui
