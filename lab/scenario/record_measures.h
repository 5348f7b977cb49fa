// The metrics that need to know what the workloads meant: what a query should have answered, which puts belong to one
// record, and which overwrites were updates.
#pragma once

#include <cstdint>
#include <vector>

#include "lab/scenario/expectation.h"

namespace regionlab {

struct Scenario;

// Makes a scope that was taken for a table, or for the operation `lookup`, the query of that name if there is one.
Term with_query_as_scope(Term term, const Scenario& scenario);
// For Scope::query; 0 if there is none.
std::uint8_t number_of_query(std::string_view name, const Scenario& scenario);

enum class AnswerFault : std::uint8_t {
  deleted,  // no fault at all
  stale,    // from the application's cache
  expired,  // it lacks only what a TTL has removed
  wrong,
};
std::int64_t count_bad_answers(const Query& query, AnswerFault fault);
// For each query that gave wrong answers: how many, and what the first one lacked.
std::vector<Text> notes_on_wrong_answers(const Observed& observed);

std::int64_t count_collisions(const Query& query);
// Nothing if no workload has `also`.
std::optional<std::int64_t> count_unindexed_rows(const Query& query);
std::int64_t count_client_sessions(const Query& query);

}  // namespace regionlab
