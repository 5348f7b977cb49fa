// Compares row key patterns on one sample of records, without running a cluster: where the writes would go, which
// records would overwrite each other, and what reading them back would take. docs/key-design.md explains the measures.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "lab/keys/reads.h"
#include "lab/keys/request.h"
#include "lab/keys/sample.h"
#include "lab/keys/split_points.h"
#include "lab/keys/spread.h"

namespace regionlab::keys {

// What came of one pattern.
struct Design {
  char letter = 'A';
  std::string pattern;
  Bytes example;
  double mean_bytes = 0;
  std::size_t longest = 0;
  std::int64_t collisions = 0;  // records whose key an earlier one has
  Bytes busiest_key;
  std::int64_t busiest_key_writes = 0;

  Presplit proposed;
  Spread spread_as_proposed;
  Spread spread;  // over the regions that were given, or else the same
  Rating rating = Rating::even;
  std::vector<ReadCost> reads;  // one for each query
};

struct Study {
  Request request;
  Sample sample;
  std::optional<Presplit> given_splits;
  Yardstick yardstick;
  std::vector<Node> queries;
  std::vector<Design> designs;
};

// `progress` is told how many of how many keys have been made. Throws InputError.
Study study_keys(const Request& request, const std::function<void(std::int64_t, std::int64_t)>& progress = {});

}  // namespace regionlab::keys
