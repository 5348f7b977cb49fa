// An application: a pool of threads that share one HBase client. In a closed loop each thread starts its next operation
// when its last has ended. In an open loop operations arrive at a rate whatever the cluster does, and the wait for a
// free thread is part of their latency. That queue is only a count of arrivals, so a long outage costs no memory.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/client/buffered_mutator.h"
#include "engine/client/bulk_loader.h"
#include "engine/client/client.h"
#include "engine/coordinator/client_sessions.h"
#include "engine/protocol/process.h"
#include "lab/query/query_runner.h"
#include "lab/workload/generator.h"
#include "lab/workload/record_keeper.h"

namespace regionlab {

class Workload : public CopyableProcess<Workload> {
 public:
  // What a run tells it
  struct Preload {
    std::vector<Target> targets;  // one for each of WorkloadSpec::puts
    Timestamp until = 0;          // `now` counts up to here, as if the workload had been running
  };
  struct Begin {
    std::vector<Target> targets;
    QueryRunner::Tables query_tables;
  };
  struct Borrow {
    RowList rows;
  };
  struct BorrowRecords {
    std::size_t query = 0;
    RecordBook book;
  };
  struct Stop {};  // it starts nothing more, and sends what it has gathered
  struct SetRate {
    double rate = 0;
    Time from;
  };

  Workload(std::shared_ptr<const WorkloadSpec> spec, std::uint64_t seed);

  void start(Context& context) override;
  void receive(Context& context, const Message& message) override;
  void crash(Context& context) override;

  const WorkloadSpec& spec() const { return *spec_; }
  const client::Client& client() const { return client_; }
  const std::vector<Target>& targets() const { return targets_; }  // none until it begins
  std::int64_t busy_clients() const { return static_cast<std::int64_t>(threads_.size() - idle_.size()); }
  Duration thread_time(Time now) const { return thread_time_ + (now - thread_time_until_) * busy_clients(); }
  // Over all of its lives.
  std::int64_t failed_attempts(Exception exception) const;
  // The records that wait for a buffer or a bulk load to fill.
  std::int64_t unsent_records() const;
  bool has_preloaded() const { return phase_ == Phase::waiting && started_ > 0 && busy_clients() == 0; }
  std::optional<Time> finished_at() const { return finished_at_; }
  const RecordKeeper& records() const { return keeper_; }
  const AppendLog<BadAnswer>& bad_answers() const { return queries_.bad_answers(); }
  // When each of its Connections got its ZooKeeper session.
  const AppendLog<Time>& sessions_opened() const { return sessions_opened_; }
  std::int64_t memory() const { return generator_.rows().memory() + keeper_.memory(); }

 private:
  enum class Phase : std::uint8_t { waiting, preloading, running, draining, finished };

  // The next operations, which one thread will take together.
  struct Plan {
    Operation operation = Operation::put;
    std::int64_t size = 0;
    Time due;
    std::optional<std::size_t> query;
  };
  struct Thread {
    Operation operation = Operation::put;
    Time since;
    std::size_t target = 0;
    std::vector<Bytes> rows;  // of the call that it waits for
    // By target. A record's further puts follow one table after another, so a crash can come between them.
    std::vector<std::vector<Action>> unsent;
    std::vector<SlotId> records;  // of its puts, for the RecordKeeper
    SlotId scanner = 0;
    std::optional<std::size_t> query;
    std::int64_t times_to_ask = 0;
    std::optional<coordinator::ClientSession> session;  // of a Connection of its own
  };
  // Writes to one table that wait to go together.
  struct Outbox {
    std::vector<Bytes> rows;
    std::vector<SlotId> records;
    client::BufferedMutator mutator;
    std::vector<Row> to_load;
    std::int64_t bytes_to_load = 0;
  };
  struct Wake {};
  struct Connected {
    std::size_t thread = 0;
  };
  struct Answered {
    std::size_t thread = 0;
  };

  bool is_preloading() const { return phase_ == Phase::preloading; }
  void handle(Context& context, const Message& message);
  void aim_at(const std::vector<Target>& targets);
  void plan(Time now);
  void keep_to_data();
  void time_next_arrival();
  void follow_rate_changes();
  void take_next_rate();
  void dispatch(Context& context);
  void wake_at(Context& context, Time time);
  void finish(Context& context);

  // What a thread does, in workload_calls.cpp
  std::size_t take_thread(Time now, Operation operation, Time since);
  void release_thread(Context& context, std::size_t index);
  void start_direct(Context& context, Time since);
  void add_action(Context& context, Thread& thread);
  RecordKeeper::Puts next_puts(const Context& context, Timestamp now, std::vector<SlotId>& records);
  void take_connection(Context& context, std::size_t index);
  void make_call(Context& context, std::size_t index);
  void send(Context& context, std::size_t index);
  void fill_outboxes(Context& context);
  bool send_an_outbox(Context& context);
  void take_answer(Context& context, std::size_t index);
  void account(Context& context, const Thread& thread, std::size_t nth, bool failed);
  QueryRunner::Desk desk() { return {client_, keeper_.books()}; }

  std::shared_ptr<const WorkloadSpec> spec_;
  std::uint64_t seed_;
  Generator generator_;
  std::vector<Target> targets_;
  Phase phase_ = Phase::waiting;
  Timestamp preload_until_ = 0;
  Time began_at_;
  std::optional<Time> finished_at_;
  std::int64_t started_ = 0;  // operations, in this phase
  Generator pacer_;           // gives the arrivals, and starts afresh with each rate
  Time paced_from_;
  std::int64_t arrivals_ = 0;          // since then
  std::vector<SetRate> rate_changes_;  // each waits until what arrived before it has started
  Plan next_;
  Duration thread_time_;
  Time thread_time_until_;
  std::vector<std::int64_t> earlier_failures_;  // by Exception
  RecordKeeper keeper_;
  QueryRunner queries_;
  AppendLog<Time> sessions_opened_;

  // A crash loses these.
  client::Client client_;
  client::BulkLoader loader_;
  std::vector<Thread> threads_;
  std::vector<std::size_t> idle_;
  std::vector<Outbox> outboxes_;
  Time wakes_at_ = Time::forever();
};

}  // namespace regionlab
