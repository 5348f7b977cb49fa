// Comparing the parts of keys, to tell what a reader knows of them.
#pragma once

#include <vector>

#include "lab/workload/expression.h"

namespace regionlab {

// Puts each field's definition in its place, and numbers the draws. Then two parts of a record have the same value
// whenever they look the same, whatever names they went by. Throws InputError if the result would be huge.
Expression inline_fields(const Expression& expression, const std::vector<Expression>& fields);

bool is_draw(const Expression& part);
bool is_constant(const Expression& part);
bool is_same(const Expression& left, const Expression& right);
// "{x}" is x.
const Expression& unwrapped(const Expression& part);
// Whether `inner` can be read back from it, as from reverse(user) and not from md5(user).
bool reveals(const Expression& part, const Expression& inner);

}  // namespace regionlab
