// What one step of a procedure can do, and how it tells the executor what comes next.
//
// A step that has to wait returns, and is run again from its top when the wait is over. So it reads as a list of
// conditions: is the server dead? Has it answered? If neither, ask it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/master/services.h"

namespace regionlab::master {

struct [[nodiscard]] Flow {
  enum class Type : std::uint8_t { wait, next, jump };

  Type type = Type::wait;
  std::string_view step;  // of a jump; none is the end
  std::optional<Failure> failure;
};

// The step is done. What follows runs once the children that it spawned have finished.
inline Flow next_step() { return {Flow::Type::next}; }
inline Flow go_to(std::string_view step) { return {Flow::Type::jump, step}; }
inline Flow finish() { return {Flow::Type::jump}; }
inline Flow fail(Exception exception, std::string message) {
  return {Flow::Type::jump, {}, Failure{exception, std::move(message)}};
}
// Fails after undoing its work in the step ROLLBACK.
inline Flow roll_back(Failure failure) { return {Flow::Type::jump, "ROLLBACK", std::move(failure)}; }

class Env {
 public:
  Env(Context& in_hand, Services& services, Procedure& procedure)
      : context(in_hand), master(services), procedure_(procedure) {}

  Context& context;
  Services& master;

  dfs::FileSystem& files() const { return context.files(); }
  ProcedureId id() const { return procedure_.id; }
  Duration age() const { return context.now() - procedure_.submitted; }
  // True once in each step.
  bool is_first_attempt() { return procedure_.attempts++ == 0; }

  void spawn(ProcedureState child) { procedure_.unborn_children.push_back(std::move(child)); }
  // Deals regions round robin from a random server, whatever the load.
  void spawn_assignments(std::vector<TransitRegionStateProcedure> assignments);

  // These change the master's picture at once, and meta, all together, when the step is done.
  void put_region(const MetaEntry& entry);
  void remove_region(const RegionInfo& region);
  void put_table(TableDescriptor descriptor, TableState state);
  void remove_table(const TableName& table);
  const TableName& changed_table() const { return changed_table_; }  // empty: none
  bool changed_meta() const { return changed_meta_; }

  // Waiting
  Flow wait_for(Signal signal);
  Flow sleep(Duration length);
  // Sleeps for longer with each attempt.
  Flow back_off();
  // The step runs again with the reply, or when the server is declared dead.
  Flow call(const ServerName& server, Message request);
  // The same, after waiting for that server's batch of orders.
  Flow dispatch(const ServerName& server, Message request);
  // The step runs again when the row is written.
  Flow mutate(const TableName& table, Mutation mutation);
  // Whether the server has said that it did not carry out the request. Any other failure leaves that in doubt.
  bool is_refused() const;

 private:
  Executor::Wake wake() const { return {procedure_.id, procedure_.turn}; }
  Flow call_after(Duration delay, const ServerName& server, Message request);

  Procedure& procedure_;
  bool changed_meta_ = false;
  TableName changed_table_;
};

// For a Kind.
std::string table_as_subject(const auto& procedure) { return procedure.table; }
std::string region_as_subject(const auto& procedure) { return procedure.region.label(); }
bool always(const auto&) { return true; }
std::vector<Lock> whole_table(const auto& procedure) {
  return {Lock::on_namespace(namespace_of(procedure.table)).shared(), Lock::on_table(procedure.table)};
}

// Fails unless the table exists and, if a state is given, is in that state. Later steps must ask again before they
// rely on it: anyone may delete rows of meta, and a new master knows only what it finds there.
Flow require_table(const Env& env, const TableName& table, std::optional<TableState> state = {});

// Whether edits in the logs of a dead server may still be missing from the directories of its regions.
bool has_unsplit_logs(const dfs::FileSystem& files, const ServerName& server, bool of_meta);

}  // namespace regionlab::master
