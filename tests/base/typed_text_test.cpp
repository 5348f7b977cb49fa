#include "base/typed_text.h"

#include <doctest/doctest.h>

namespace regionlab {
namespace {

TEST_CASE("lookalikes become ASCII, but not between quotes") {
  CHECK(with_ascii_forms("！ｐ９９（Ｇ＿｀）\u3000≤\u200B～ 用户") == "!p99(G_`) <=~ 用户");
  CHECK(with_ascii_forms("f（‘，’，“（”）") == "f('，',\"（\")");
  CHECK(with_ascii_forms("'it’s，ok'，") == "'it’s，ok',");
  CHECK(with_ascii_forms("\xEF\xBC") == "\xEF\xBC");
}

TEST_CASE("only a comma before a group of three digits is a thousands separator") {
  CHECK(without_digit_groups("1,234,567") == "1234567");
  CHECK(without_digit_groups("1_000") == "1000");
  for (const char* decimal : {"1,5", "1,2345", "0,125", ",500"}) CHECK(without_digit_groups(decimal) == decimal);
}

}  // namespace
}  // namespace regionlab
