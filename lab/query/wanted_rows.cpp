#include "lab/query/wanted_rows.h"

#include <algorithm>

#include "base/hash.h"

namespace regionlab {
namespace {

// For a scan that stops early, in case some of the newest rows have been deleted.
constexpr std::int64_t kSpareRecords = 200;

class WantedRows : public store::Cloneable<WantedRows> {
 public:
  explicit WantedRows(std::vector<std::uint64_t> prints)
      : prints_(std::make_shared<const std::vector<std::uint64_t>>(std::move(prints))) {}

  bool filter_row_key(BytesView row) override { return !std::ranges::binary_search(*prints_, hash_bytes(row)); }

 private:
  std::shared_ptr<const std::vector<std::uint64_t>> prints_;  // sorted
};

}  // namespace

std::vector<RecordBook::Candidate> matches(const RecordBook& book, const QueryPlan& plan, Group group, Timestamp now) {
  return book.select(group, now, plan.stops_early ? 2 * plan.newest * plan.ranges + kSpareRecords : 0);
}

store::FilterPtr filter_for(const RecordBook& book, std::size_t step, std::span<const RecordBook::Candidate> records) {
  std::vector<std::uint64_t> prints;
  prints.reserve(records.size());
  for (const RecordBook::Candidate& record : records) prints.push_back(book.placement(record.entry, step).row_print);
  std::ranges::sort(prints);
  return std::make_shared<const store::FilterSpec>(store::Filter(WantedRows(std::move(prints))));
}

}  // namespace regionlab
