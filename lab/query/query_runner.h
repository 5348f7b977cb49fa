// Carries out a workload's named queries on its HBase client, step by step, and checks and counts their answers.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "engine/client/client.h"
#include "lab/query/answer_check.h"
#include "lab/workload/workload_spec.h"

namespace regionlab {

// An answer that was not what had been acknowledged.
struct BadAnswer {
  Time time;
  Timestamp clock = 0;
  Series series;
  std::size_t query = 0;           // among its workload's
  std::vector<TableIndex> tables;  // of each step
  std::vector<Gap> gaps;           // none: it came from the application's cache, and was out of date
};

class QueryRunner {
 public:
  struct Table {
    TableName name;
    TableIndex index = 0;
  };
  // For each query, that of each step.
  using Tables = std::vector<std::vector<Table>>;
  // The parts of the workload that it works through.
  struct Desk {
    client::Client& client;
    const std::vector<RecordBook>& own_books;
  };

  QueryRunner(const WorkloadSpec& spec, std::uint64_t seed);

  // Also tells how each query will be read.
  void begin(Context& context, Tables tables);
  void borrow(std::size_t query, const RecordBook& book) { borrowed_.insert_or_assign(query, book); }
  void crash();
  // True if the message was its own.
  bool receive(Context& context, Desk desk, const Message& message);

  // Whether the workload's next operation is a query, and which.
  std::optional<std::size_t> choose();
  // Asks `count` times at once, each with the values of another record. `then` arrives when all have been counted.
  void ask(Context& context, Desk desk, std::size_t query, std::int64_t count, Time since, Message then);
  // Counts queries that could not be sent.
  void count_failures(Context& context, std::size_t query, std::int64_t count, Time since) const;

  const AppendLog<BadAnswer>& bad_answers() const { return bad_answers_; }

 private:
  struct Ask {
    Group group = 0;
    std::vector<std::vector<Bytes>> given;  // for this step: one set of values, or one for each row of the index
    std::vector<RecordBook::Candidate> indexed;
    Sighting seen;
    std::vector<Gap> gaps;
    Bytes row;  // the one that it is about
    std::int64_t ranges = 0;
    bool failed = false;
  };
  struct Read {
    std::size_t ask = 0;
    Scan scan;
  };
  struct Errand {
    std::size_t query = 0;
    Time since;
    Timestamp clock = 0;
    std::size_t acknowledged = 0;  // the size of the book when it began
    Message then;
    std::vector<Ask> asks;
    std::size_t step = 0;
    std::vector<Read> unsent;              // scans
    std::vector<std::size_t> ask_of_gets;  // that are under way
    std::int64_t open_scans = 0;
  };
  struct CachedAnswer {
    Time until;
    std::size_t acknowledged = 0;
  };
  struct GetsAnswered {
    SlotId errand = 0;
  };
  struct PageCame {
    SlotId errand = 0;
    SlotId scanner = 0;
    std::size_t ask = 0;
  };
  struct PageUsed {
    PageCame page;
  };

  const RecordBook& book_of(Desk desk, std::size_t query) const;
  Ask draw(const Context& context, const QuerySpec& query, const RecordBook& book);
  bool answer_from_cache(Context& context, const Errand& errand, const RecordBook& book, const Ask& ask);
  void remember(Time now, const Errand& errand, const RecordBook& book, const Ask& ask);
  void start_step(Context& context, Desk desk, SlotId id);
  void open_scans(Context& context, Desk desk, SlotId id);
  void on(Context& context, Desk desk, const GetsAnswered& answered);
  void on(Context& context, Desk desk, const PageCame& came);
  static void on(Context& context, Desk desk, const PageUsed& used);
  void end_step(Context& context, Desk desk, SlotId id);
  Series series_of(const Context& context, std::size_t query, NodeId server) const;
  void count(Context& context, Desk desk, const Errand& errand, const Ask& ask, std::int64_t results);

  std::vector<std::shared_ptr<const QuerySpec>> queries_;
  bool only_queries_;
  Random choices_;
  Record imagined_;
  Tables tables_;
  std::map<std::size_t, RecordBook> borrowed_;
  AppendLog<BadAnswer> bad_answers_;

  // A crash loses these.
  Slots<Errand> errands_;
  Cow<std::map<std::pair<std::size_t, Group>, CachedAnswer>> cache_;
  std::size_t sweep_cache_at_ = 0;
};

}  // namespace regionlab
