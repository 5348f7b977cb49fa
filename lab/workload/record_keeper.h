// Follows each record from the sending of its puts to the last of their answers, and keeps what is needed afterwards:
// a book for each query about it, the records that may be only partly written, and who wrote over whom.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/slots.h"
#include "engine/protocol/context.h"
#include "lab/query/record_book.h"
#include "lab/workload/workload_spec.h"

namespace regionlab {

class RecordKeeper {
 public:
  using Puts = std::vector<std::shared_ptr<const Mutation>>;  // one for each of WorkloadSpec::puts

  // An acknowledged put that has `updates`, or that went in a bulk load, of which only one cell for each place
  // reaches the server.
  struct Update {
    Time time;
    Series series;
    std::uint64_t row = 0, column = 0;  // hashes, of its first cell
    Group subject = 0;
  };
  // A record whose puts were not all acknowledged.
  struct LooseEnd {
    Time time;
    std::vector<Bytes> rows;  // of each put
  };

  explicit RecordKeeper(std::shared_ptr<const WorkloadSpec> spec);

  // Returns 0 if nothing needs to be kept.
  SlotId follow(const Context& context, Record& record, const Puts& puts);
  void hear(Time now, SlotId record, std::size_t put, const Series& series, bool failed);
  // No more of its puts will be sent.
  void give_up(Time now, SlotId record);
  // A record whose own row was acknowledged has been promised to someone, whatever became of its further puts.
  void crash(Time now);

  const std::vector<RecordBook>& books() const { return books_; }
  const AppendLog<Update>& updates() const { return updates_; }
  const AppendLog<LooseEnd>& loose_ends() const { return loose_ends_; }
  std::int64_t memory() const;

 private:
  struct Makings {
    Time began;
    Timestamp stamp = 0;
    Puts puts;
    std::vector<RecordBook::Draft> drafts;
    std::vector<Group> subjects;  // of each put
  };
  struct Pending {
    std::shared_ptr<const Makings> makings;
    std::size_t answered = 0;
    std::size_t acknowledged = 0;
    bool has_own_row = false;
  };

  bool logs_updates(const PutSpec& put) const { return put.updates || spec_->write_mode == WriteMode::bulk_load; }
  void enter(Time now, const Makings& record);
  void note_loose_end(Time now, const Makings& record);

  std::shared_ptr<const WorkloadSpec> spec_;
  Slots<Pending> pending_;
  std::uint64_t followed_ = 0;
  std::vector<RecordBook> books_;
  AppendLog<Update> updates_;
  AppendLog<LooseEnd> loose_ends_;
};

}  // namespace regionlab
