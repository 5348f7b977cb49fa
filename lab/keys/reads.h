// What reading would cost. The plan is that of a workload's query. It is carried out on the sorted sample, for the
// values of a few of its records, and the rows in its way are counted.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "lab/keys/sample.h"
#include "lab/keys/sorted_keys.h"
#include "lab/query/plan.h"
#include "lab/scenario/document.h"

namespace regionlab::keys {

// As a workload's `queries` have it; its key is the query's name. Throws InputError.
Node parse_query(const std::string& written, std::size_t number);
// What an application with these keys is likely to ask: for each field that they are made of, and for recent records.
std::vector<Node> likely_queries(const Sample& sample, std::span<const Expression> keys);
// "the newest 20 of one user"
Text describe_query(const Node& query);

struct ReadCost {
  QueryPlan plan;
  double rows_read = 0;  // on average
  double rows_wanted = 0;
  bool reads_most_of_table = false;  // for far fewer rows, whatever its plan is called
};

// One query, ready to be tried on any pattern's keys.
class ReadTrial {
 public:
  ReadTrial(const Sample& sample, Question question);

  ReadCost cost(const Expression& key, const SortedKeys& keys) const;

 private:
  struct Probe {
    std::vector<Bytes> given;
    std::uint64_t group = 0;
  };

  bool matches(std::uint32_t record, const Probe& probe) const {
    return groups_[record] == probe.group && record >= first_recent_;
  }
  std::size_t rows_read(const Scan& scan, const Probe& probe, const SortedKeys& keys) const;

  const Sample& sample_;
  Question question_;
  std::vector<std::uint64_t> groups_;  // by record: a hash of its given values
  std::uint32_t first_recent_ = 0;     // of the records that `last` takes in
  std::vector<Probe> probes_;
  double rows_wanted_ = 0;
};

}  // namespace regionlab::keys
