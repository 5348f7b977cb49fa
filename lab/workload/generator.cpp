#include "lab/workload/generator.h"

#include <algorithm>

#include "base/errors.h"
#include "lab/data/data_set.h"

namespace regionlab {
namespace {

constexpr std::string_view kCounterQualifier = "count";

const Bytes& family_of(const ColumnSpec& column, const Target& target) {
  return column.family.empty() ? target.first_family : column.family;
}

}  // namespace

Generator::Generator(std::shared_ptr<const WorkloadSpec> spec, std::uint64_t seed)
    : spec_(std::move(spec)),
      choices_(seed, spec_->name + " choices"),
      arrivals_(seed, spec_->name + " arrivals"),
      record_(Random(seed, spec_->name + " records")) {}

Operation Generator::next_operation() {
  double point = choices_.fraction();
  std::size_t chosen = 0;
  for (std::size_t index = 0; index < spec_->mix.size() && point >= 0; ++index) {
    if (spec_->mix[index] > 0) chosen = index;
    point -= spec_->mix[index];
  }
  return static_cast<Operation>(chosen);
}

Duration Generator::arrival(std::int64_t nth) {
  const double seconds = (static_cast<double>(nth) + arrivals_.fraction()) / spec_->rate;
  return (1_s).scaled(std::min(seconds, Duration::forever().seconds()));
}

Timestamp Generator::present(Timestamp clock) const {
  const DataSet* data = spec_->data.get();
  return data != nullptr && data->time_column() ? data->millis(std::min(records_, data->size() - 1)) : clock;
}

void Generator::next_record(Timestamp now) {
  now = present(now);
  record_.draw(spec_->fields, records_++, now);
  if (!spec_->timestamp) return;
  timestamp_ = record_.integer(*spec_->timestamp);
  if (timestamp_ < 0) throw InputError(text("The timestamp {} is negative.", "时间戳 {} 是负数。", timestamp_));
}

Bytes Generator::key(const PutSpec& put) {
  Bytes row = record_.text(put.key);
  require_row_key(row);
  return row;
}

Mutation Generator::put(std::size_t nth, const Target& target) {
  const PutSpec& spec = spec_->puts[nth];
  Mutation mutation{.row = key(spec)};
  mutation.cells.resize(spec.columns.size());
  for (std::size_t index = 0; index < spec.columns.size(); ++index) {
    const ColumnSpec& column = spec.columns[index];
    Cell& cell = mutation.cells[index];
    cell.family = family_of(column, target);
    record_.append(column.qualifier, cell.qualifier);
    cell.timestamp = timestamp_;
    cell.value = column.value ? record_.text(*column.value) : record_.filler(column.size);
  }
  return mutation;
}

Mutation Generator::increment(const Target& target) {
  const PutSpec& spec = spec_->puts.front();
  Cell one{.family = family_of(spec.columns.front(), target),
           .qualifier = Bytes(kCounterQualifier),
           .value = long_to_bytes(1)};
  return {.kind = MutationKind::increment, .row = key(spec), .cells = {std::move(one)}};
}

Bytes Generator::known_row(Timestamp now) {
  if (!rows_.empty()) return Bytes(rows_.pick(choices_));
  now = present(now);
  record_.draw(spec_->fields, spec_->reads_records ? records_++ : records_, now);
  return key(spec_->puts.front());
}

}  // namespace regionlab
