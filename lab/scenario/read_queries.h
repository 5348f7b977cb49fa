// Reads the workloads' `queries`, and plans each for the keys of the workload whose records it asks about.
#pragma once

#include <span>

#include "lab/query/plan.h"
#include "lab/scenario/document.h"
#include "lab/workload/workload_spec.h"

namespace regionlab {

// A workload of which all else has been read.
struct WorkloadDraft {
  const Node* node = nullptr;
  WorkloadSpec spec;
  Fields fields;
};

// Without the namespace `default`, as the cluster knows it.
TableName read_table_name(const Node& node);
// Of a workload's `queries`.
std::span<const Node> queries_of(const Node& workload);
// The weight that `mix` gives a name, or 0.
double weight_in(const Node& mix, std::string_view name);
// One name, or a list of them.
std::vector<Expression> read_field_list(const Node& names, Fields& fields);
// A query's `given`, `newest`, `last` and `by`.
Question read_question(const Node& node, Fields& fields);

void read_queries(std::span<WorkloadDraft> workloads, std::vector<Text>& notes);

}  // namespace regionlab
