// Runs procedures. After each step it writes the step's changes to hbase:meta, then persists the procedure together
// with any children that it spawned, and only then lets the next step run. So a new master finds meta either just
// before or just after the step that it repeats.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "engine/master/procedure/procedures.h"
#include "engine/protocol/context.h"

namespace regionlab::master {

struct Services;

// What a procedure can wait for, beside its children, a reply or a timer.
enum class Signal : std::uint8_t { meta_loaded, server_online, logs_split, splitter_free };

struct Procedure {
  // Persisted
  ProcedureId id = 0;
  ProcedureId parent = 0;
  Nonce nonce = 0;
  Time submitted;
  Timestamp submitted_clock = 0;
  EventId cause = 0;
  std::size_t step = 0;  // past the last: it finishes once its children have
  std::optional<Failure> failure;
  ProcedureState state;

  // Only in memory
  std::uint64_t turn = 0;  // rises whenever it runs, which makes all other wake-ups stale
  bool has_locks = false;
  bool step_begun = false;
  std::int64_t attempts = 0;  // within this step
  ServerName awaited_server;
  std::int64_t children = 0;
  std::vector<ProcedureState> unborn_children;
  std::vector<Caller> awaiting_result;

  void serialize(auto& archive) { archive(id, parent, nonce, submitted, submitted_clock, cause, step, failure, state); }
};

// Of a finished procedure, for a caller who asks late or asks again.
struct Outcome {
  ProcedureId id = 0;
  Nonce nonce = 0;
  Time finished;
  std::optional<Failure> failure;

  void serialize(auto& archive) { archive(id, nonce, finished, failure); }
};

class Executor {
 public:
  // Takes over the procedures in the store. None runs before start().
  void load(const Context& context, Services& master);
  void start(Context& context, Services& master);
  // True if the message was the executor's own.
  bool receive(Context& context, Services& master, const Message& message);

  ProcedureId submit(Context& context, Services& master, ProcedureState state, Nonce nonce = 0);
  std::optional<ProcedureId> find_nonce(Nonce nonce) const;
  // Replies to the caller in hand when the procedure has finished.
  void await(Context& context, Services& master, ProcedureId procedure);
  // Replies once all that has been decided so far is durable.
  static void reply_when_durable(Context& context, Services& master, const Caller& caller, Message answer);

  // Wakes those that wait for it, or only the first.
  void signal(Context& context, Signal signal, bool only_first = false);
  // Wakes those that wait for its reply.
  void on_server_death(Context& context, const ServerName& server);

  const std::map<ProcedureId, Procedure>& procedures() const { return procedures_; }
  std::vector<ProcedureSummary> summaries() const;
  bool is_locked(const Lock& lock) const { return locks_.is_taken(lock); }
  bool is_in_transition(RegionId region) const { return is_locked(Lock::on_transition(region)); }

 private:
  friend class Env;

  struct Wake {
    ProcedureId procedure = 0;
    std::uint64_t turn = 0;
  };
  struct Persisted {
    Wake wake;
  };
  struct MetaWritten {
    ProcedureId procedure = 0;
  };
  struct Dispatch {
    Wake wake;
    NodeId server;
    Message request;
  };
  struct Reply {
    Caller caller;
    Message answer;
  };

  void on(Context& context, Services& master, const Wake& wake);
  void on(Context& context, Services& master, const Persisted& persisted);
  void on(Context& context, Services& master, const MetaWritten& written);
  void on(Context& context, Services& master, const Dispatch& dispatch);
  void on(Context& context, Services& master, const Reply& reply);

  Procedure* find(const Wake& wake);
  ProcedureId add(Context& context, Services& master, Procedure procedure);
  void proceed_if_free(Context& context, Services& master, Procedure& procedure);
  void run_step(Context& context, Services& master, Procedure& procedure);
  void commit(Context& context, Services& master, Procedure& procedure);
  void finish(Context& context, Services& master, ProcedureId id);
  void keep_outcome(Services& master, const Outcome& outcome);

  bool started_ = false;
  ProcedureId last_id_ = 0;
  std::map<ProcedureId, Procedure> procedures_;
  std::map<ProcedureId, Outcome> outcomes_;
  std::map<Nonce, ProcedureId> nonces_;
  LockTable locks_;
  std::map<Signal, std::deque<Wake>> waiting_;
};

}  // namespace regionlab::master
