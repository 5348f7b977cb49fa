#include "engine/master/procedure/procedure_store.h"

#include <cereal/types/common.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/variant.hpp>

#include "base/archive.h"

namespace regionlab::master {
namespace {

constexpr std::string_view kProcedurePrefix = "procedure/";
constexpr std::string_view kOutcomePrefix = "outcome/";
constexpr const char* kLastIdKey = "last-procedure";

std::string key_of(std::string_view prefix, ProcedureId id) {
  return std::string(prefix).append(long_to_bytes(static_cast<std::int64_t>(id)));
}

template <typename Value>
std::vector<Value> load_all(const MasterStore& store, std::string_view prefix) {
  std::vector<Value> values;
  for (const BytesView stored : store.values_under(prefix)) values.push_back(decode<Value>(stored).value());
  return values;
}

}  // namespace

void save_procedure(MasterStore& store, const Procedure& procedure) {
  store.put(key_of(kProcedurePrefix, procedure.id), encode(procedure));
}

void forget_procedure(MasterStore& store, ProcedureId id) { store.remove(key_of(kProcedurePrefix, id)); }

std::vector<Procedure> load_procedures(const MasterStore& store) {
  return load_all<Procedure>(store, kProcedurePrefix);
}

void save_outcome(MasterStore& store, const Outcome& outcome) {
  store.put(key_of(kOutcomePrefix, outcome.id), encode(outcome));
}

void forget_outcome(MasterStore& store, ProcedureId id) { store.remove(key_of(kOutcomePrefix, id)); }

std::vector<Outcome> load_outcomes(const MasterStore& store) { return load_all<Outcome>(store, kOutcomePrefix); }

void save_last_id(MasterStore& store, ProcedureId id) { store.put(kLastIdKey, encode(id)); }

ProcedureId load_last_id(const MasterStore& store) {
  const Bytes* stored = store.find(kLastIdKey);
  return stored == nullptr ? 0 : decode<ProcedureId>(*stored).value();
}

}  // namespace regionlab::master
