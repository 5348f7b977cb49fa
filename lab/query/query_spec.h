// A named query of a workload: what the application wants to know, and the reads that its key patterns allow.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/model/region_info.h"
#include "lab/journal/metrics.h"
#include "lab/query/plan.h"

namespace regionlab {

// The reading of one table.
struct QueryStep {
  TableName table;                // empty: the only table there is
  std::size_t put = 0;            // which of a record's puts goes there
  std::vector<Expression> given;  // what is known by now; none of them draws
  QueryPlan plan;
};

struct QuerySpec {
  std::string name;
  std::uint8_t number = 0;  // for Series::query. Queries of one name share it
  double share = 0;         // of its workload's operations

  // Whose records it asks about: its own workload's, or if that writes none, another's.
  std::size_t writer = 0;          // among the scenario's workloads
  std::size_t book = 0;            // among the writer's `asked_about`
  bool is_borrowed = false;        // from another
  bool has_own_clock = false;      // its records bring their times from a file, so `last` counts back from the newest
  std::vector<Expression> fields;  // the writer's

  Question question;
  std::vector<QueryStep> steps;  // with `via`, first the index
  Scan options;                  // of the last step
  Duration cache;                // how long the application keeps an answer
  Duration pause;                // how long it spends on each page of a scan

  Operation operation() const {
    return steps.back().plan.kind == QueryPlan::Kind::get ? Operation::get : Operation::scan;
  }
  bool is_last(std::size_t step) const { return step + 1 == steps.size(); }
  // A filter or a limit of the user's own may leave out any row.
  bool is_checked() const { return !options.filter && options.limit == 0; }
};

}  // namespace regionlab
