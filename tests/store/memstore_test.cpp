#include "engine/store/memstore.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <deque>

#include "base/random.h"
#include "engine/store/key_value.h"

namespace regionlab::store {
namespace {

// Few rows and versions, so that many cells are equal but for their values. Half of the rows differ only far in.
class Cells {
 public:
  CellView draw() {
    const std::int64_t number = random_.between(0, 599);
    const Bytes& row =
        bytes_.emplace_back((number % 2 == 0 ? "" : "a long prefix that they share ") + std::to_string(number));
    CellView cell = first_on_row(row);
    cell.type = CellType::put;
    cell.timestamp = random_.between(1, 3);
    cell.sequence_id = 1;
    cell.value = bytes_.emplace_back(std::to_string(bytes_.size()));
    return cell;
  }

 private:
  Random random_{1, "memstore"};
  std::deque<Bytes> bytes_;
};

bool is_before(const CellView& left, const CellView& right) { return compare_cells(left, right) < 0; }

// From where the cursor is, it must go on as the sorted list does.
void check_walk(MemStore::Cursor& cursor, const char* found, std::span<const CellView> expected, std::size_t steps) {
  for (const CellView& cell : expected.first(std::min(steps, expected.size()))) {
    REQUIRE(found != nullptr);
    REQUIRE(read_key_value(found).value == cell.value);
    found = cursor.next();
  }
  if (steps >= expected.size()) CHECK(found == nullptr);
}

void check_against(const MemStore& memstore, std::span<const CellView> sorted, Cells& cells) {
  MemStore::Cursor cursor(memstore);
  check_walk(cursor, cursor.seek(first_on_row("")), sorted, sorted.size());
  check_walk(cursor, cursor.seek_before(""), sorted.last(1), 1);
  for (int probe = 0; probe < 40; ++probe) {
    const CellView key = cells.draw();
    check_walk(cursor, cursor.seek(key), {std::ranges::lower_bound(sorted, key, is_before), sorted.end()}, 12);
    const auto row = std::ranges::lower_bound(sorted, first_on_row(key.row), is_before);
    if (row == sorted.begin()) {
      CHECK(cursor.seek_before(key.row) == nullptr);
    } else {
      check_walk(cursor, cursor.seek_before(key.row), {row - 1, sorted.end()}, 12);
    }
  }
}

TEST_CASE("a memstore and its earlier copies read as sorted lists, however often it has flattened its tree") {
  Cells cells;
  MemStore memstore;
  std::vector<CellView> sorted;
  std::vector<std::pair<MemStore, std::vector<CellView>>> copies;
  for (const std::size_t size : {1U, 511U, 512U, 513U, 1024U, 1500U, 6000U}) {
    while (sorted.size() < size) {
      const CellView cell = cells.draw();
      memstore.add(cell, 0);
      sorted.insert(std::ranges::lower_bound(sorted, cell, is_before), cell);
    }
    copies.emplace_back(memstore, sorted);
  }
  for (const auto& [copy, expected] : copies) check_against(copy, expected, cells);
}

}  // namespace
}  // namespace regionlab::store
