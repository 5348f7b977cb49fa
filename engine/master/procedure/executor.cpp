#include "engine/master/procedure/executor.h"

#include <algorithm>

#include "base/errors.h"
#include "engine/master/procedure/env.h"
#include "engine/master/procedure/procedure_store.h"
#include "engine/protocol/safeguard.h"

namespace regionlab::master {
namespace {

// HBase's hbase.procedure.cleaner.evict.ttl.
constexpr Duration kOutcomeLifetime = 15_min;

// Calls `use` with a procedure's state and its Kind.
decltype(auto) with_kind(auto& procedure, const auto& use) {
  return std::visit([&](auto& state) { return use(state, state.kKind); }, procedure.state);
}

std::vector<Lock> locks_of(const Procedure& procedure) {
  return with_kind(procedure, [](const auto& state, const auto& kind) {
    return kind.locks == nullptr ? std::vector<Lock>{} : kind.locks(state);
  });
}

bool works_without_meta(const Procedure& procedure) {
  return with_kind(procedure, [](const auto& state, const auto& kind) {
    return kind.works_without_meta != nullptr && kind.works_without_meta(state);
  });
}

// Empty past the last step.
std::string_view step_name(const Procedure& procedure, std::size_t step) {
  return with_kind(procedure, [&](const auto&, const auto& kind) {
    return step < kind.steps.size() ? kind.steps[step].name : std::string_view();
  });
}

// No name gives the place past the last step.
std::size_t step_named(const Procedure& procedure, std::string_view name) {
  std::size_t step = 0;
  for (; step_name(procedure, step) != name; ++step) {
    invariant(!step_name(procedure, step).empty(), "a procedure goes only to a step of its own");
  }
  return step;
}

bool has_no_step_left(const Procedure& procedure) { return step_name(procedure, procedure.step).empty(); }

ProcedureSummary summary_of(const Procedure& procedure) {
  const std::string step(has_no_step_left(procedure) ? "FINISH" : step_name(procedure, procedure.step));
  return with_kind(procedure, [&](const auto& state, const auto& kind) {
    return ProcedureSummary{procedure.id, procedure.parent,         std::string(kind.name), kind.subject(state),
                            step,         procedure.submitted_clock};
  });
}

std::vector<Field> fields_of(const Procedure& procedure) {
  ProcedureSummary summary = summary_of(procedure);
  return {{"procedure", std::move(summary.name)},
          {"step", std::move(summary.step)},
          {"id", count_of(procedure.id)},
          {"subject", std::move(summary.subject)}};
}

// Its beginning or end, which causes nothing by itself.
void record_bookend(Context& context, std::string_view kind, const Procedure& procedure) {
  const EventId cause = context.cause();
  std::vector<Field> fields = fields_of(procedure);
  fields.push_back({"parent", count_of(procedure.parent)});
  context.record(kind, std::move(fields));
  context.set_cause(cause);
}

struct TableStateMirrored {
  ProcedureId procedure = 0;
};

// HBase copies each table's state to a znode for old clients, which is why schema changes wait for ZooKeeper.
void mirror_table_state(Context& context, Services& master, const TableName& table, ProcedureId procedure) {
  const std::string path = "/hbase/table/" + table;
  const TableStatus* status = master.regions.find_table(table);
  if (status == nullptr) return master.session.remove(context, path, TableStateMirrored{procedure});
  master.session.set(context, path, Bytes(1, static_cast<char>(status->state)), TableStateMirrored{procedure});
}

Message answer_for(const std::optional<Failure>& failure) { return failure ? Message(*failure) : Message(Done{}); }

}  // namespace

void Executor::load(const Context& context, Services& master) {
  last_id_ = load_last_id(master.store);
  for (Procedure& procedure : load_procedures(master.store)) {
    if (!context.upholds(Safeguard::procedure_store)) break;
    if (procedure.nonce != 0) nonces_[procedure.nonce] = procedure.id;
    if (procedure.parent != 0) ++procedures_.at(procedure.parent).children;
    locks_.enqueue(procedure.id, locks_of(procedure));
    procedures_.emplace(procedure.id, std::move(procedure));
  }
  for (const Outcome& outcome : load_outcomes(master.store)) {
    outcomes_[outcome.id] = outcome;
    if (outcome.nonce != 0) nonces_[outcome.nonce] = outcome.id;
  }
}

void Executor::start(Context& context, Services& master) {
  started_ = true;
  const EventId own_cause = context.cause();
  for (auto& [id, procedure] : procedures_) {
    context.set_cause(procedure.cause);
    proceed_if_free(context, master, procedure);
  }
  context.set_cause(own_cause);
}

bool Executor::receive(Context& context, Services& master, const Message& message) {
  if (const auto* mirrored = message.as<TableStateMirrored>()) {
    master.meta.sync(context, MetaWritten{mirrored->procedure});
    return true;
  }
  return message.visit<Wake, Persisted, MetaWritten, Dispatch, Reply>(
      [&](const auto& own) { on(context, master, own); });
}

ProcedureId Executor::submit(Context& context, Services& master, ProcedureState state, Nonce nonce) {
  const ProcedureId id = add(context, master, {.nonce = nonce, .state = std::move(state)});
  if (nonce != 0) nonces_[nonce] = id;
  return id;
}

ProcedureId Executor::add(Context& context, Services& master, Procedure procedure) {
  const ProcedureId id = procedure.id = ++last_id_;
  procedure.submitted = context.now();
  procedure.submitted_clock = context.clock();
  procedure.cause = context.cause();
  record_bookend(context, "procedure_submitted", procedure);
  save_last_id(master.store, id);
  save_procedure(master.store, procedure);
  locks_.enqueue(id, locks_of(procedure));
  proceed_if_free(context, master, procedures_.emplace(id, std::move(procedure)).first->second);
  return id;
}

void Executor::proceed_if_free(Context& context, Services& master, Procedure& procedure) {
  if (!started_) return;
  procedure.has_locks = procedure.has_locks || locks_.is_granted(procedure.id, locks_of(procedure));
  if (procedure.has_locks && procedure.children == 0) {
    master.store.sync(context, Persisted{{procedure.id, procedure.turn}});
  }
}

Procedure* Executor::find(const Wake& wake) {
  const auto found = procedures_.find(wake.procedure);
  return found != procedures_.end() && found->second.turn == wake.turn ? &found->second : nullptr;
}

void Executor::on(Context& context, Services&, const Persisted& persisted) {
  context.compute(context.costs().procedure_step, persisted.wake);
}

void Executor::on(Context& context, Services& master, const Wake& wake) {
  Procedure* procedure = find(wake);
  if (procedure == nullptr) return;
  ++procedure->turn;
  procedure->awaited_server = {};
  procedure->cause = context.cause();
  if (has_no_step_left(*procedure)) return finish(context, master, procedure->id);
  if (!master.meta_loaded && !works_without_meta(*procedure)) {
    return waiting_[Signal::meta_loaded].push_back({procedure->id, procedure->turn});
  }
  run_step(context, master, *procedure);
}

void Executor::run_step(Context& context, Services& master, Procedure& procedure) {
  if (!std::exchange(procedure.step_begun, true)) context.record("procedure_step", fields_of(procedure));
  Env env(context, master, procedure);
  const Flow flow =
      with_kind(procedure, [&](auto& state, const auto& kind) { return kind.steps[procedure.step].run(state, env); });
  procedure.cause = context.cause();
  if (flow.type == Flow::Type::wait) return;

  if (flow.failure) {
    std::vector<Field> fields = fields_of(procedure);
    fields.push_back({"error", to_string(*flow.failure)});
    context.record("procedure_failed", std::move(fields));
    procedure.failure = flow.failure;
  }
  procedure.step = flow.type == Flow::Type::next ? procedure.step + 1 : step_named(procedure, flow.step);
  procedure.step_begun = false;
  procedure.attempts = 0;
  if (!env.changed_table().empty()) return mirror_table_state(context, master, env.changed_table(), procedure.id);
  if (env.changed_meta()) return master.meta.sync(context, MetaWritten{procedure.id});
  commit(context, master, procedure);
}

void Executor::on(Context& context, Services& master, const MetaWritten& written) {
  commit(context, master, procedures_.at(written.procedure));
}

void Executor::commit(Context& context, Services& master, Procedure& procedure) {
  procedure.children = std::ssize(procedure.unborn_children);
  if (procedure.children == 0 && has_no_step_left(procedure)) return finish(context, master, procedure.id);
  save_procedure(master.store, procedure);
  for (ProcedureState& child : std::exchange(procedure.unborn_children, {})) {
    add(context, master, {.parent = procedure.id, .state = std::move(child)});
  }
  proceed_if_free(context, master, procedure);
}

void Executor::finish(Context& context, Services& master, ProcedureId id) {
  const Procedure procedure = std::move(procedures_.extract(id).mapped());
  record_bookend(context, "procedure_finished", procedure);
  forget_procedure(master.store, id);
  if (procedure.parent != 0) {
    Procedure& parent = procedures_.at(procedure.parent);
    --parent.children;
    proceed_if_free(context, master, parent);
  } else {
    keep_outcome(master, {id, procedure.nonce, context.now(), procedure.failure});
  }
  master.store.sync(context, Done{});  // even with nobody to tell, the end must reach the log
  for (const Caller& caller : procedure.awaiting_result) {
    reply_when_durable(context, master, caller, answer_for(procedure.failure));
  }
  for (const ProcedureId next : locks_.release(id, locks_of(procedure))) {
    Procedure& waiter = procedures_.at(next);
    context.set_cause(waiter.cause);
    if (!waiter.has_locks) proceed_if_free(context, master, waiter);
  }
}

void Executor::keep_outcome(Services& master, const Outcome& outcome) {
  while (!outcomes_.empty() && outcomes_.begin()->second.finished + kOutcomeLifetime < outcome.finished) {
    const Outcome oldest = std::move(outcomes_.extract(outcomes_.begin()).mapped());
    nonces_.erase(oldest.nonce);
    forget_outcome(master.store, oldest.id);
  }
  outcomes_[outcome.id] = outcome;
  save_outcome(master.store, outcome);
}

std::optional<ProcedureId> Executor::find_nonce(Nonce nonce) const {
  const auto found = nonces_.find(nonce);
  return found == nonces_.end() ? std::nullopt : std::optional(found->second);
}

void Executor::await(Context& context, Services& master, ProcedureId procedure) {
  if (const auto running = procedures_.find(procedure); running != procedures_.end()) {
    return running->second.awaiting_result.push_back(context.caller());
  }
  const auto outcome = outcomes_.find(procedure);
  if (outcome == outcomes_.end()) {
    return context.reply(Failure{Exception::do_not_retry, "The result of the procedure is no longer known"});
  }
  reply_when_durable(context, master, context.caller(), answer_for(outcome->second.failure));
}

void Executor::reply_when_durable(Context& context, Services& master, const Caller& caller, Message answer) {
  master.store.sync(context, Reply{caller, std::move(answer)});
}

void Executor::on(Context& context, Services&, const Reply& reply) { context.reply(reply.caller, reply.answer); }

void Executor::on(Context& context, Services&, const Dispatch& dispatch) {
  if (find(dispatch.wake) == nullptr) return;
  context.call(dispatch.server, dispatch.request, context.settings().client.rpc_timeout, dispatch.wake);
}

// A region that waited for a dead server's logs opens because of that crash. Other waits only put things off.
void Executor::signal(Context& context, Signal signal, bool only_first) {
  const EventId own_cause = context.cause();
  for (std::deque<Wake>& queue = waiting_[signal]; !queue.empty();) {
    const Wake wake = queue.front();
    queue.pop_front();
    const Procedure* procedure = find(wake);
    if (procedure == nullptr) continue;
    context.set_cause(signal == Signal::logs_split ? own_cause : procedure->cause);
    context.after({}, wake);
    if (only_first) break;
  }
  context.set_cause(own_cause);
}

void Executor::on_server_death(Context& context, const ServerName& server) {
  for (const auto& [id, procedure] : procedures_) {
    if (procedure.awaited_server == server) context.after({}, Wake{id, procedure.turn});
  }
}

std::vector<ProcedureSummary> Executor::summaries() const {
  std::vector<ProcedureSummary> all;
  all.reserve(procedures_.size());
  for (const auto& [id, procedure] : procedures_) all.push_back(summary_of(procedure));
  return all;
}

}  // namespace regionlab::master
