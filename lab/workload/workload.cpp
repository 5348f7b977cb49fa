#include "lab/workload/workload.h"

#include <algorithm>

#include "base/errors.h"
#include "lab/data/data_set.h"
#include "lab/journal/journal.h"

namespace regionlab {
namespace {

// One thread preloads, in batches that are small beside a memstore.
constexpr std::int64_t kPreloadBatch = 200;
// A bulk load takes this much, unless `batch` says how many rows.
constexpr std::int64_t kBulkLoadSize = 16 * kMegabyte;

template <typename Request>
std::shared_ptr<const Request> shared(Request request) {
  return std::make_shared<const Request>(std::move(request));
}

}  // namespace

// It preloads with the cluster's settings. Its own apply once it has been restarted after that.
Workload::Workload(std::shared_ptr<const WorkloadSpec> spec, std::uint64_t seed)
    : spec_(std::move(spec)),
      seed_(seed),
      generator_(spec_, seed),
      pacer_(spec_, seed),
      earlier_failures_(exception_names().size()),
      client_(spec_->preload > 0 ? std::nullopt : spec_->settings) {}

std::int64_t Workload::failed_attempts(Exception exception) const {
  return earlier_failures_[static_cast<std::size_t>(exception)] + client_.failed_attempts(exception);
}

std::int64_t Workload::unsent_records() const {
  std::int64_t records = 0;
  for (const Outbox& outbox : outboxes_) records = std::max(records, count_of(outbox.rows.size()));
  return records;
}

void Workload::start(Context& context) {
  if (phase_ == Phase::running) {
    // What arrived while it was down went elsewhere.
    while (!rate_changes_.empty()) take_next_rate();
    const auto missed = static_cast<std::int64_t>((context.now() - paced_from_).seconds() * spec_->rate);
    arrivals_ = std::max(arrivals_, missed + 1);
    plan(context.now());
  }
  receive(context, Wake{});
}

void Workload::crash(Context& context) {
  std::size_t unsent = 0;
  for (const Outbox& outbox : outboxes_) unsent += outbox.rows.size();
  if (unsent > 0) context.record("client_buffer_lost", {{"workload", spec_->name}, {"writes", count_of(unsent)}});
  thread_time_ = thread_time(context.now());
  for (std::size_t index = 0; index < earlier_failures_.size(); ++index) {
    earlier_failures_[index] = failed_attempts(static_cast<Exception>(index));
  }
  client_ = client::Client(spec_->settings);
  loader_ = {};
  threads_.clear();
  idle_.clear();
  wakes_at_ = Time::forever();
  aim_at(targets_);
}

void Workload::receive(Context& context, const Message& message) {
  try {
    handle(context, message);
  } catch (const InputError& error) {
    const bool has_line = spec_->data != nullptr && generator_.records() > 0;
    const Text why = has_line ? spec_->data->blame(generator_.records() - 1, error.message()) : error.message();
    throw InputError(text("{}: workload '{}': {}", "{}：负载 '{}'：{}", spec_->place, spec_->name, why));
  }
}

void Workload::handle(Context& context, const Message& message) {
  if (const auto* answered = message.as<Answered>()) {
    take_answer(context, answered->thread);
  } else if (message.as<Wake>() != nullptr) {
    if (context.now() >= wakes_at_) wakes_at_ = Time::forever();
  } else if (client_.receive(context, message) || loader_.receive(context, client_, message)) {
    return;
  } else if (const auto* borrow = message.as<Borrow>()) {
    generator_.rows() = borrow->rows;
  } else if (const auto* change = message.as<SetRate>()) {
    rate_changes_.push_back(*change);
    if (phase_ == Phase::running) follow_rate_changes();
  } else if (const auto* preload = message.as<Preload>()) {
    aim_at(preload->targets);
    phase_ = Phase::preloading;
    preload_until_ = preload->until;
    plan(context.now());
  } else if (const auto* begin = message.as<Begin>()) {
    context.record("workload_started", {{"workload", spec_->name}, {"table", begin->targets.front().table}});
    aim_at(begin->targets);
    phase_ = Phase::running;
    began_at_ = paced_from_ = context.now();
    started_ = 0;
    plan(context.now());
  }
  context.set_cause(0);  // the next operation does not happen because of what held up the last
  dispatch(context);
}

void Workload::aim_at(const std::vector<Target>& targets) {
  targets_ = targets;
  outboxes_.clear();
  if (spec_->write_mode == WriteMode::direct) return;
  for (const Target& target : targets_) outboxes_.push_back({.mutator = client::BufferedMutator(target.table)});
}

void Workload::plan(Time now) {
  if (phase_ == Phase::preloading) {
    next_ = {.size = std::min(kPreloadBatch, spec_->preload - started_), .due = now};
    return;
  }
  const Operation operation = generator_.next_operation();
  const bool alone = operation == Operation::scan || (operation == Operation::put && !outboxes_.empty());
  next_ = {operation, std::min(alone ? 1 : spec_->batch, spec_->count - started_), now};
  if (spec_->data != nullptr) keep_to_data();
  if (spec_->rate > 0) time_next_arrival();
  follow_rate_changes();
}

// A workload that works through a file ends with it. Reads in its mix go along with the next record.
void Workload::keep_to_data() {
  if (spec_->share_of(Operation::put) + spec_->share_of(Operation::increment) == 0 && !spec_->reads_records) return;
  next_.size = std::min(next_.size, spec_->data->size() - generator_.records());
  if (spec_->speed == 0 || next_.size == 0) return;
  next_.due = began_at_ + spec_->time_of_record(generator_.records() + next_.size - 1);
}

void Workload::time_next_arrival() {
  arrivals_ += next_.size;
  next_.due = paced_from_ + pacer_.arrival(arrivals_ - 1);
}

void Workload::follow_rate_changes() {
  while (!rate_changes_.empty() && (spec_->rate == 0 || next_.due >= rate_changes_.front().from)) {
    take_next_rate();
    time_next_arrival();
  }
}

void Workload::take_next_rate() {
  WorkloadSpec changed = *spec_;
  changed.rate = rate_changes_.front().rate;
  spec_ = shared(std::move(changed));
  pacer_ = Generator(spec_, seed_);
  paced_from_ = std::max(rate_changes_.front().from, began_at_);
  arrivals_ = 0;
  rate_changes_.erase(rate_changes_.begin());
}

void Workload::dispatch(Context& context) {
  const Time now = context.now();
  while (busy_clients() < (is_preloading() ? 1 : spec_->clients)) {
    if (send_an_outbox(context)) continue;
    if (phase_ != Phase::running && phase_ != Phase::preloading) break;
    const Time since = spec_->is_open_loop() ? next_.due : std::max(next_.due, now);
    const bool too_late = phase_ == Phase::running && since - began_at_ >= spec_->during.to - spec_->during.from;
    if (next_.size == 0 || too_late) {
      phase_ = is_preloading() ? Phase::waiting : Phase::draining;
      continue;
    }
    if (since > now) return wake_at(context, since);
    if (next_.operation == Operation::put && !outboxes_.empty() && !is_preloading()) {
      fill_outboxes(context);
    } else {
      start_direct(context, since);
    }
    plan(now);
  }
  if (phase_ == Phase::draining && busy_clients() == 0) finish(context);
}

void Workload::wake_at(Context& context, Time time) {
  if (time >= wakes_at_) return;
  wakes_at_ = time;
  context.after(time - context.now(), Wake{});
}

void Workload::finish(Context& context) {
  phase_ = Phase::finished;
  finished_at_ = context.now();
  context.record("workload_finished",
                 {{"workload", spec_->name}, {"operations", started_}, {"took", context.now() - began_at_}});
}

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
  if (spec_->connection_per_request) client_.forget_locations();
  return index;
}

void Workload::release_thread(Time now, std::size_t index) {
  thread_time_ = thread_time(now);
  thread_time_until_ = now;
  threads_[index].rows.clear();
  for (std::vector<Action>& actions : threads_[index].unsent) actions.clear();
  idle_.push_back(index);
}

void Workload::start_direct(Context& context, Time since) {
  const std::size_t index = take_thread(context.now(), next_.operation, since);
  Thread& thread = threads_[index];
  if (thread.operation != Operation::scan) {
    for (std::int64_t left = next_.size; left > 0; --left, ++started_) add_action(context, thread);
    return send(context, index);
  }
  ++started_;
  thread.rows.push_back(generator_.known_row(context.clock()));
  thread.scanner = client_.open_scanner(targets_[0].table, {.start_row = thread.rows[0], .limit = spec_->scan_rows});
  client_.next(context, thread.scanner, Answered{index});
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
      generator_.next_record(now);
      for (std::size_t nth = 0; nth < targets_.size(); ++nth) {
        thread.unsent[nth].push_back({.mutation = shared(generator_.put(nth, targets_[nth]))});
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
  generator_.next_record(context.clock());
  for (std::size_t nth = 0; nth < targets_.size(); ++nth) {
    Outbox& outbox = outboxes_[nth];
    Mutation put = generator_.put(nth, targets_[nth]);
    outbox.rows.push_back(put.row);
    if (spec_->write_mode == WriteMode::buffered) {
      outbox.mutator.add(std::move(put));
    } else {
      outbox.bytes_to_load += data_size(put.row, put.cells);
      outbox.to_load.push_back({std::move(put.row), std::move(put.cells)});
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
    account(context, thread, thread.rows[nth], failed);
  }
  // An operation that is refused on the spot would otherwise let a closed loop stop the clock.
  if (thread.since == context.now() && !spec_->is_open_loop()) next_.due = context.now() + 1_ms;

  if (whole == nullptr) ++thread.target;
  if (whole == nullptr && thread.target < targets_.size() && !thread.unsent[thread.target].empty()) {
    thread.since = context.now();
    return send(context, index);
  }
  release_thread(context.now(), index);
}

void Workload::account(Context& context, const Thread& thread, BytesView row, bool failed) {
  const Target& target = targets_[thread.target];
  const NodeId server = client_.cached_server(target.table, row);
  Service& service = journal_of(context).metrics().service({context.self(), server, target.index, thread.operation});
  service.latency.add(context.now() - thread.since);
  service.failed += failed ? 1 : 0;
  service.key_bytes += std::ssize(row);
  service.ranges += is_read(thread.operation) ? 1 : 0;
  const bool wrote = thread.operation == Operation::put || thread.operation == Operation::increment;
  if (wrote && !failed && thread.target == 0 && spec_->picks_rows()) generator_.rows().add(row);
}

}  // namespace regionlab
