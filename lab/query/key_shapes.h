// What can be known about a part of a key without evaluating it: which values it can take, whether they are all as
// long, and whether they sort as time does. All of this takes expressions that have been through inline_fields().
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "lab/workload/expression.h"

namespace regionlab {

// As constants. Nothing if there are more than `most`.
std::optional<std::vector<Expression>> possible_values(const Expression& part, std::int64_t most);
bool has_fixed_width(const Expression& part);

// How the bytes of a part sort as a number grows.
struct Trend {
  bool descends = false;
  std::int64_t step = 1;  // it changes at most once in this much; 1: each number has bytes of its own
};
// Nothing if they are in no order, as those of reverse(now), or of a number whose digits grow.
std::optional<Trend> trend_of(const Expression& part, const Expression& number);
// The same for its value, not its bytes.
std::optional<Trend> numeric_trend_of(const Expression& part, const Expression& number);

}  // namespace regionlab
