// How to read what an application asks for, worked out from the row key's pattern alone. HBase has one index, the sort
// order of its keys, so all depends on how much of a key's beginning the reader can spell out.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/text.h"
#include "engine/model/scan.h"
#include "lab/workload/expression.h"

namespace regionlab {

// With more values than this, trying each salt gives way to one scan over all of them.
inline constexpr std::int64_t kMostRanges = 1024;

// "The newest 20 records of this user."
struct Question {
  std::vector<Expression> given;                         // as from Fields::field()
  Expression by{.function = Expression::Function::now};  // the time that the next two mean
  std::int64_t newest = 0;                               // 0: however many there are
  Duration last;                                         // 0: however old they are
};

struct QueryPlan {
  enum class Kind : std::uint8_t { get, range, full_scan };
  // What the first part of the key is that the reader cannot spell out.
  enum class Obstacle : std::uint8_t { none, time, counter, other };

  Kind kind = Kind::full_scan;
  std::int64_t ranges = 1;  // gets or scans: one for each salt
  Obstacle obstacle = Obstacle::none;
  std::int64_t newest = 0;
  bool stops_early = false;      // the newest rows come first, so each scan ends after `newest`
  bool reversed = false;         // they do if it runs backwards
  bool bounded_by_time = false;  // `last` narrows each range
  bool filtered = false;         // its ranges may hold other rows too, which the servers read and drop
  bool lacks_separator = false;  // for instance as nothing ends a number, and user 1 is a prefix of user 12

  // What scans_of() works from. In these expressions, field n is the nth of `given`, or after those, of `salts`.
  std::vector<Expression::Type> given_types;
  std::vector<std::vector<Expression>> salts;  // the values of each; `now` in them is the time of the query
  Expression prefix;
  Expression time;  // the part that follows the prefix, with `now` for the record's time
  Duration last;
  bool time_descends = false;
};

// `fields` is Fields::compiled(). Throws InputError if they are nested beyond reason.
QueryPlan plan_query(const Expression& key, const std::vector<Expression>& fields, const Question& question);

// The gets or scans, for the text of each given value. Between them they meet every row that is asked for.
std::vector<Scan> scans_of(const QueryPlan& plan, std::span<const Bytes> given, Timestamp now);

// "16 ranges"
Text summarize(const QueryPlan& plan);
// A sentence or two on what is read, and why.
Text explain(const QueryPlan& plan);

}  // namespace regionlab
