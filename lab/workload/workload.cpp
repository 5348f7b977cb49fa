#include "lab/workload/workload.h"

#include <algorithm>

#include "base/errors.h"
#include "lab/data/data_set.h"

namespace regionlab {
namespace {

// One thread preloads, in batches that are small beside a memstore.
constexpr std::int64_t kPreloadBatch = 200;
}  // namespace

// It preloads with the cluster's settings. Its own apply once it has been restarted after that.
Workload::Workload(std::shared_ptr<const WorkloadSpec> spec, std::uint64_t seed)
    : spec_(std::move(spec)),
      seed_(seed),
      generator_(spec_, seed),
      pacer_(spec_, seed),
      earlier_failures_(exception_names().size()),
      keeper_(spec_),
      queries_(*spec_, seed),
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
    if (!spec_->connection_per_request) sessions_opened_.push_back(context.now());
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
  keeper_.crash(context.now());
  queries_.crash();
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
  } else if (client_.receive(context, message) || loader_.receive(context, client_, message) ||
             queries_.receive(context, desk(), message) || coordinator::receive_for_client_session(context, message)) {
    return;
  } else if (const auto* connected = message.as<Connected>()) {
    return take_connection(context, connected->thread);
  } else if (message.as<Stop>() != nullptr) {
    if (phase_ == Phase::running) phase_ = Phase::draining;
  } else if (const auto* loan = message.as<BorrowRecords>()) {
    queries_.borrow(loan->query, loan->book);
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
    queries_.begin(context, begin->query_tables);
    if (!spec_->connection_per_request) sessions_opened_.push_back(context.now());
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
  const auto query = queries_.choose();
  const Operation operation = query ? spec_->queries[*query]->operation() : generator_.next_operation();
  const bool alone = operation == Operation::scan || (operation == Operation::put && !outboxes_.empty());
  next_ = {operation, std::min(alone ? 1 : spec_->batch, spec_->count - started_), now, query};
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
  spec_ = std::make_shared<const WorkloadSpec>(std::move(changed));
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

}  // namespace regionlab
