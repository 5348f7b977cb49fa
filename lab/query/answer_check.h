// Judges the rows that a query got. They must hold each record that it asks for and that was acknowledged before it
// began. Records that were under way meanwhile, and whatever others have written, may be there or not.
#pragma once

#include <cstdint>
#include <vector>

#include "lab/query/record_book.h"

namespace regionlab {

// What one step of a query was sent.
struct Sighting {
  std::vector<CellPrint> cells;
  std::int64_t rows = 0;

  void add(const Row& row);
};

// A record's cell that an answer lacks. Whether it had expired, or been deleted, is for the ledger to say.
struct Gap {
  std::size_t step = 0;
  Bytes row;
  Bytes family;
  bool overwritten = false;  // by another record
  Timestamp stamp = 0;
  Time acknowledged;
};

struct Asking {
  const QuerySpec& query;
  const RecordBook& book;
  std::size_t step = 0;
  Group group = 0;
  std::size_t acknowledged = 0;  // the size of the book when the query began
  Timestamp clock = 0;           // then
};

// Returns the candidates that are there, and adds the newest gap of each family to `gaps`.
std::vector<RecordBook::Candidate> check_answer(const Asking& asking, std::span<const RecordBook::Candidate> wanted,
                                                Sighting seen, std::vector<Gap>& gaps);

}  // namespace regionlab
