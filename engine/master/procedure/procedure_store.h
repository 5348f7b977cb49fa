// Procedures and their outcomes as entries of the master's store.
#pragma once

#include <vector>

#include "engine/master/master_store.h"
#include "engine/master/procedure/executor.h"

namespace regionlab::master {

void save_procedure(MasterStore& store, const Procedure& procedure);
void forget_procedure(MasterStore& store, ProcedureId id);
std::vector<Procedure> load_procedures(const MasterStore& store);  // by id, so parents come before their children

void save_outcome(MasterStore& store, const Outcome& outcome);
void forget_outcome(MasterStore& store, ProcedureId id);
std::vector<Outcome> load_outcomes(const MasterStore& store);

void save_last_id(MasterStore& store, ProcedureId id);
ProcedureId load_last_id(const MasterStore& store);

}  // namespace regionlab::master
