// The shipped challenges reward sound designs, and take marks from unsound ones for the right reasons.
#include "lab/grading/grader.h"
#include "lab/shipped/shipped.h"
#include "tests/lab/scenarios.h"
#include "tests/sanitized.h"

namespace regionlab::test {
namespace {

using grading::Grade;

Grade grade_text(const std::string& challenge, const std::string& answer) {
  return grading::Grader(load_scenario(challenge)).grade(Answer{"answer.yaml", answer}, 1, 1);
}

Grade grade_shipped(const std::string& challenge, const std::string& answer) {
  const ShippedFile* file = find_shipped_file("scenarios/challenges/" + challenge + "/" + answer + ".yaml");
  REQUIRE(file != nullptr);
  return grade_text(challenge, std::string(file->text));
}

// The first metric of each claim that was missed.
std::vector<std::string> misses(const Grade& grade) {
  REQUIRE_MESSAGE(!grade.refusal, grade.refusal.value_or(Text{}).en);
  std::vector<std::string> missed;
  for (const grading::Criterion& criterion : grade.criteria) {
    if (!criterion.met) missed.push_back(criterion.claim.substr(0, criterion.claim.find(' ')));
  }
  return missed;
}

using Names = std::vector<std::string>;
const std::string kSpread = "peak(hottest_server_share(put),";

// `lesson check` sees to it that only the model answers have full marks.
TEST_CASE("in each challenge a constant key overwrites rows, and the starting point is sound but loses marks" *
          doctest::skip(kSanitized)) {
  const std::vector<ShippedFile> challenges = shipped_files("scenarios/challenges", ".yaml");
  CHECK(challenges.size() == 6);
  for (const ShippedFile& file : challenges) {
    const std::string name(file.name());
    INFO(name);
    CHECK(std::ranges::contains(misses(grade_shipped(name, "constant-key")), "overwritten_rows"));
    const Grade starter = grade_text(name, "name: unchanged");
    CHECK((starter.score < 100 && !starter.is_void()));
  }
}

TEST_CASE("a constant, a random and a time-first order key each lose marks for their own reason" *
          doctest::skip(kSanitized)) {
  const Grade constant = grade_shipped("orders", "constant-key");
  CHECK(constant.score == 0);
  CHECK(misses(constant) == Names{kSpread, "overwritten_rows", "wrong_answers"});
  CHECK(misses(grade_shipped("orders", "random-key")) ==
        Names{"rows_read_per_result(by_number)", "rows_read_per_result(by_user)"});
  CHECK(misses(grade_shipped("orders", "time-first-key")) == Names{kSpread, "rows_read_per_result(by_user)"});
  CHECK(misses(grade_shipped("orders", "first-try")) == Names{kSpread, "rows_read_per_result(by_number)"});
}

std::string order_design(const std::string& key, const std::string& orders_options) {
  return "workloads.orders.key: \"" + key + "\"\nsetup: |\n  create 'orders', " + orders_options +
         "\n  create 'order_index', 'i', {SPLITS => %w[2 4 6 8]}\n";
}

const std::string kHexSplit = "{NUMREGIONS => 4, SPLITALGO => 'HexStringSplit'}";

TEST_CASE("other sound order keys have full marks too" * doctest::skip(kSanitized)) {
  for (const std::string& answer : {
           order_design("{hex(md5(user), 4)}_{user}_{invert(now)}_{seq}", "'o', " + kHexSplit),
           order_design("{md5(user)}{order}", "'o', {NUMREGIONS => 6, SPLITALGO => 'HexStringSplit'}"),
           order_design("{reverse(user)}{long(created)}", "'o', {SPLITS => %w[1 2 3 4 5 6 7 8 9]}"),
           order_design("{pad(user % 16, 2)}|{user}|{invert(order)}", "'o', {SPLITS => %w[04 08 12]}"),
       }) {
    CHECK_MESSAGE(grade_text("orders", answer).score == 100, answer);
  }
}

TEST_CASE("an order table that keeps nothing earns nothing" * doctest::skip(kSanitized)) {
  const std::string key = "{md5(user)}{order}";
  CHECK(grade_text("orders", order_design(key, "{NAME => 'o', TTL => 1}, " + kHexSplit)).is_void());
  CHECK(grade_text("orders", order_design(key, "'o', " + kHexSplit) + "workloads.orders.also: []").is_void());
  CHECK(grade_text("orders", order_design(key, "'o', " + kHexSplit) + "workloads.orders.also.0.key: x").is_void());
}

}  // namespace
}  // namespace regionlab::test
