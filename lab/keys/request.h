// What `regionlab keys` is asked: which patterns to compare, on which records, and on how large a cluster.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace regionlab::keys {

inline constexpr std::size_t kMaxPatterns = 26;  // each has a letter
inline constexpr std::int64_t kMaxRecords = 20'000'000;
inline constexpr std::int64_t kMaxRegions = 10'000;

// As typed. Whatever is left out has a default, which the study states.
struct Request {
  std::vector<std::string> patterns;
  std::vector<std::string> queries;  // as in a workload: "recent: {given: [user], newest: 20}"

  std::vector<std::string> fields;  // "NAME=EXPRESSION"
  std::optional<std::int64_t> rows;
  std::optional<std::string> rate;
  std::int64_t seed = 1;

  std::optional<std::string> data;  // a path
  std::optional<std::string> time;  // a column, or "none"
  std::optional<std::string> encoding, separator, date_order;
  bool no_header = false;

  std::optional<std::int64_t> regions, servers;
  std::optional<std::string> splits;  // "g,n,t", or a SPLITALGO
};

}  // namespace regionlab::keys
