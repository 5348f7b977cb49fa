// What one of a workload's threads does, from being taken to being free again.
#include <algorithm>

#include "base/errors.h"
#include "lab/journal/journal.h"
#include "lab/workload/workload.h"

namespace regionlab {
namespace {

// A bulk load takes this much, unless `batch` says how many rows.
constexpr std::int64_t kBulkLoadSize = 16 * kMegabyte;

template <typename Request>
std::shared_ptr<const Request> shared(Request request) {
  return std::make_shared<const Request>(std::move(request));
}

}  // namespace

std::size_t Workload::take_thread(Time now, Operation operation, Time since) {
  thread_time_ = thread_time(now);
  thread_time_until_ = now;
  if (idle_.empty()) {
    idle_.push_back(threads_.size());
    threads_.emplace_back().unsent.resize(targets_.size());
  }
  const std::size_t index = idle_.back();
  idle_.pop_back();
  Thread& thread = threads_[index];
  thread.operation = operation;
  thread.since = since;
  thread.target = 0;
  thread.query.reset();
  return index;
}

void Workload::release_thread(Context& context, std::size_t index) {
  thread_time_ = thread_time(context.now());
  thread_time_until_ = context.now();
  Thread& thread = threads_[index];
  if (const auto session = std::exchange(thread.session, {})) coordinator::close_client_session(context, *session);
  thread.rows.clear();
  thread.records.clear();
  for (std::vector<Action>& actions : thread.unsent) actions.clear();
  idle_.push_back(index);
}

void Workload::start_direct(Context& context, Time since) {
  const std::size_t index = take_thread(context.now(), next_.operation, since);
  Thread& thread = threads_[index];
  thread.query = next_.query;
  if (thread.query) {
    thread.times_to_ask = next_.size;
    started_ += next_.size;
  } else {
    for (std::int64_t left = next_.size; left > 0; --left, ++started_) add_action(context, thread);
  }
  if (!spec_->connection_per_request || is_preloading()) return make_call(context, index);
  coordinator::open_client_session(context, Connected{index});
}

// A new Connection knows nothing, so it asks ZooKeeper for meta, and meta for the region.
void Workload::take_connection(Context& context, std::size_t index) {
  Thread& thread = threads_[index];
  if (const auto* session = context.answer<coordinator::ClientSession>()) {
    thread.session = *session;
    sessions_opened_.push_back(context.now());
    client_.forget_locations();
    return make_call(context, index);
  }
  ++earlier_failures_[static_cast<std::size_t>(context.failure()->exception)];
  if (thread.query) queries_.count_failures(context, *thread.query, thread.times_to_ask, thread.since);
  for (const Action& action : thread.unsent.front()) thread.rows.push_back(action.row());
  context.complete(Answered{index}, context.answer());
}

void Workload::make_call(Context& context, std::size_t index) {
  Thread& thread = threads_[index];
  if (thread.query) {
    return queries_.ask(context, desk(), *thread.query, thread.times_to_ask, thread.since, Answered{index});
  }
  if (thread.operation != Operation::scan) return send(context, index);
  thread.rows.push_back(thread.unsent.front().front().row());
  thread.scanner = client_.open_scanner(targets_[0].table, {.start_row = thread.rows[0], .limit = spec_->scan_rows});
  client_.next(context, thread.scanner, Answered{index});
}

RecordKeeper::Puts Workload::next_puts(const Context& context, Timestamp now, std::vector<SlotId>& records) {
  generator_.next_record(now);
  RecordKeeper::Puts puts;
  puts.reserve(targets_.size());
  for (std::size_t nth = 0; nth < targets_.size(); ++nth) puts.push_back(shared(generator_.put(nth, targets_[nth])));
  records.push_back(keeper_.follow(context, generator_.record(), puts));
  return puts;
}

void Workload::add_action(Context& context, Thread& thread) {
  Timestamp now = context.clock();
  if (is_preloading()) {
    const double millis_apart = spec_->rate > 0 ? 1000 / spec_->rate : 1;
    const double age = std::min(static_cast<double>(spec_->preload - started_) * millis_apart, 1e15);
    now = preload_until_ - static_cast<Timestamp>(age);
  }
  std::vector<Action>& own = thread.unsent.front();
  switch (thread.operation) {
    case Operation::put:
      for (std::size_t nth = 0; auto& put : next_puts(context, now, thread.records)) {
        thread.unsent[nth++].push_back({.mutation = std::move(put)});
      }
      break;
    case Operation::increment:
      generator_.next_record(now);
      own.push_back({.mutation = shared(generator_.increment(targets_.front()))});
      break;
    case Operation::remove:
      own.push_back({.mutation = shared(Mutation{.kind = MutationKind::remove, .row = generator_.known_row(now)})});
      break;
    default: own.push_back({.get = shared(Scan::of_row(generator_.known_row(now)))});
  }
}

void Workload::send(Context& context, std::size_t index) {
  Thread& thread = threads_[index];
  std::vector<Action>& actions = thread.unsent[thread.target];
  const TableName& table = targets_[thread.target].table;
  thread.rows.clear();
  for (const Action& action : actions) thread.rows.push_back(action.row());
  if (actions.size() == 1) {
    client_.submit(context, table, std::move(actions.front()), Answered{index});
  } else {
    client_.batch(context, table, std::move(actions), Answered{index});
  }
  actions.clear();
}

void Workload::fill_outboxes(Context& context) {
  ++started_;
  const RecordKeeper::Puts puts = next_puts(context, context.clock(), outboxes_.front().records);
  for (std::size_t nth = 0; nth < puts.size(); ++nth) {
    Outbox& outbox = outboxes_[nth];
    const Mutation& put = *puts[nth];
    outbox.rows.push_back(put.row);
    if (nth > 0) outbox.records.push_back(outboxes_.front().records.back());
    if (spec_->write_mode == WriteMode::buffered) {
      outbox.mutator.add(puts[nth]);
    } else {
      outbox.bytes_to_load += data_size(put.row, put.cells);
      outbox.to_load.push_back({put.row, put.cells});
    }
  }
}

// False if none is ready. Its writes count when they are acknowledged, with the latency of the whole call.
bool Workload::send_an_outbox(Context& context) {
  const bool buffered = spec_->write_mode == WriteMode::buffered;
  const auto ready = std::ranges::find_if(outboxes_, [&](const Outbox& outbox) {
    if (outbox.rows.empty()) return false;
    if (phase_ == Phase::draining || (spec_->batch > 1 && std::ssize(outbox.rows) >= spec_->batch)) return true;
    return buffered ? outbox.mutator.is_full(context, client_)
                    : spec_->batch == 1 && outbox.bytes_to_load >= kBulkLoadSize;
  });
  if (ready == outboxes_.end()) return false;

  const std::size_t index = take_thread(context.now(), Operation::put, context.now());
  Thread& thread = threads_[index];
  thread.target = static_cast<std::size_t>(ready - outboxes_.begin());
  thread.rows = std::exchange(ready->rows, {});
  thread.records = std::exchange(ready->records, {});
  if (spec_->connection_per_request) client_.forget_locations();
  if (buffered) {
    ready->mutator.flush(context, client_, Answered{index});
  } else {
    ready->bytes_to_load = 0;
    loader_.load(context, client_, targets_[thread.target].table, std::exchange(ready->to_load, {}), Answered{index});
  }
  return true;
}

void Workload::take_answer(Context& context, std::size_t index) {
  Thread& thread = threads_[index];
  if (const auto* page = context.answer<client::ScanPage>(); page != nullptr && !page->finished) {
    return client_.next(context, thread.scanner, Answered{index});
  }
  const auto* batch = context.answer<client::BatchResult>();
  const Failure* whole = batch != nullptr && batch->failure ? &*batch->failure : context.answer<Failure>();
  if (whole != nullptr && is_preloading()) {
    throw InputError(text("Preloading failed with {}", "预加载失败：{}", to_string(*whole)));
  }
  for (std::size_t nth = 0; nth < thread.rows.size(); ++nth) {
    const bool failed = batch != nullptr ? batch->results[nth].failure.has_value() : whole != nullptr;
    account(context, thread, nth, failed);
  }
  // An operation that is refused on the spot would otherwise let a closed loop stop the clock.
  if (thread.since == context.now() && !spec_->is_open_loop()) next_.due = context.now() + 1_ms;

  ++thread.target;
  if (thread.target < targets_.size() && !thread.unsent[thread.target].empty()) {
    thread.since = context.now();
    if (whole == nullptr) return send(context, index);
    for (const SlotId record : thread.records) keeper_.give_up(context.now(), record);
  }
  release_thread(context, index);
}

void Workload::account(Context& context, const Thread& thread, std::size_t nth, bool failed) {
  const Bytes& row = thread.rows[nth];
  const Target& target = targets_[thread.target];
  const NodeId server = client_.cached_server(target.table, row);
  const Series series{context.self(), server, target.index, thread.operation};
  if (!thread.records.empty()) keeper_.hear(context.now(), thread.records[nth], thread.target, series, failed);
  Service& service = journal_of(context).metrics().service(series);
  service.latency.add(context.now() - thread.since);
  service.failed += failed ? 1 : 0;
  service.key_bytes += std::ssize(row);
  service.ranges += is_read(thread.operation) ? 1 : 0;
  const bool wrote = thread.operation == Operation::put || thread.operation == Operation::increment;
  if (wrote && !failed && thread.target == 0 && spec_->picks_rows()) generator_.rows().add(row);
}

}  // namespace regionlab
