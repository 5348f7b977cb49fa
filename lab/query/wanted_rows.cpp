#include "lab/query/wanted_rows.h"

#include <absl/container/flat_hash_set.h>
#include <absl/strings/ascii.h>

#include "base/hash.h"

namespace regionlab {
namespace {

// For a scan that stops early, in case some of the newest rows have been deleted.
constexpr std::int64_t kSpareRecords = 200;

using RowPrints = absl::flat_hash_set<std::uint64_t>;

class WantedRows : public store::Cloneable<WantedRows> {
 public:
  explicit WantedRows(RowPrints prints) : prints_(std::make_shared<const RowPrints>(std::move(prints))) {}

  bool filter_row_key(BytesView row) override { return !prints_->contains(hash_bytes(row)); }

 private:
  std::shared_ptr<const RowPrints> prints_;
};

// "12" is one of "u_12_7", and not of "u_123".
bool has_word(BytesView key, BytesView word) {
  const auto is_inside = [&](std::size_t at) {
    return at < key.size() && absl::ascii_isalnum(static_cast<unsigned char>(key[at]));
  };
  for (std::size_t at = key.find(word); at != BytesView::npos; at = key.find(word, at + 1)) {
    if ((at == 0 || !is_inside(at - 1)) && !is_inside(at + word.size())) return true;
  }
  return false;
}

class RowsWithValues : public store::Cloneable<RowsWithValues> {
 public:
  explicit RowsWithValues(std::vector<Bytes> given) : given_(std::move(given)) {}

  bool filter_row_key(BytesView row) override {
    missing_ = given_;
    std::erase_if(missing_, [&](const Bytes& value) { return has_word(row, value); });
    return false;
  }
  store::ReturnCode filter_cell(const store::CellView& cell) override {
    std::erase(missing_, cell.value);
    return store::ReturnCode::include;
  }
  bool filter_row() override { return !missing_.empty(); }

 private:
  std::vector<Bytes> given_;
  std::vector<Bytes> missing_;  // from this row, so far
};

}  // namespace

std::vector<RecordBook::Candidate> matches(const RecordBook& book, const QueryPlan& plan, Group group, Timestamp now) {
  return book.select(group, now, plan.stops_early ? 2 * plan.newest * plan.ranges + kSpareRecords : 0);
}

store::FilterPtr filter_for(const RecordBook& book, std::size_t step, std::span<const RecordBook::Candidate> records) {
  RowPrints prints;
  prints.reserve(records.size());
  for (const RecordBook::Candidate& record : records) prints.insert(book.placement(record.entry, step).row_print);
  return std::make_shared<const store::FilterSpec>(store::Filter(WantedRows(std::move(prints))));
}

store::FilterPtr filter_for(std::vector<Bytes> given) {
  return std::make_shared<const store::FilterSpec>(store::Filter(RowsWithValues(std::move(given))));
}

}  // namespace regionlab
