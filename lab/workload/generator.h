// What a workload asks for, and when. It draws from streams of its own, named after the workload, so the same seed
// gives the same records whatever else a scenario holds.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/model/mutation.h"
#include "lab/workload/row_list.h"
#include "lab/workload/workload_spec.h"

namespace regionlab {

// A PutSpec's table, as it was found when the workload began.
struct Target {
  TableName table;
  TableIndex index = 0;
  Bytes first_family;
};

class Generator {
 public:
  Generator(std::shared_ptr<const WorkloadSpec> spec, std::uint64_t seed);

  Operation next_operation();
  // When an open loop's nth operation arrives: at a random point of the nth of equal intervals. So arrivals can bunch,
  // yet a run has exactly as many as its rate says.
  Duration arrival(std::int64_t nth);

  // Starts the next record, which the two after it use.
  void next_record(Timestamp now);
  Mutation put(std::size_t nth, const Target& target);
  Mutation increment(const Target& target);
  // One that was written earlier, or failing that, one that might be.
  Bytes known_row(Timestamp now);

  std::int64_t records() const { return records_; }
  // What `now` is in the next record: the clock, unless the records come from a file with times of their own.
  Timestamp present(Timestamp clock) const;

  Record& record() { return record_; }
  RowList& rows() { return rows_; }
  const RowList& rows() const { return rows_; }

 private:
  Bytes key(const PutSpec& put);

  std::shared_ptr<const WorkloadSpec> spec_;
  Random choices_;
  Random arrivals_;
  Record record_;
  std::int64_t records_ = 0;
  Timestamp timestamp_ = kLatestTimestamp;
  RowList rows_;
};

}  // namespace regionlab
