// The filter of a scan whose range may hold other rows than those that are asked for. An application would test the
// key, or a column that holds the given values. This one knows the rows, which comes to the same and needs no parsing.
#pragma once

#include <span>
#include <vector>

#include "engine/store/filter/filter.h"
#include "lab/query/record_book.h"

namespace regionlab {

// The group's records, as far as the plan's scans could get among them.
std::vector<RecordBook::Candidate> matches(const RecordBook& book, const QueryPlan& plan, Group group, Timestamp now);

// Passes the rows that those records have in the table of this step.
store::FilterPtr filter_for(const RecordBook& book, std::size_t step, std::span<const RecordBook::Candidate> records);

// For a table that the shell or an import filled, of whose records the book knows nothing. Passes the rows that have
// each value as a word of their key, or in a cell.
store::FilterPtr filter_for(std::vector<Bytes> given);

}  // namespace regionlab
