#include <cmath>
#include <map>

#include "lab/workload/expression.h"
#include "tests/lab/scenarios.h"

namespace regionlab::test {
namespace {

constexpr Timestamp kNow = 1'798'808'709'042;  // 2027-01-01T13:05:09.042Z

std::vector<Bytes> keys(std::string_view pattern, int count, std::vector<Fields::Definition> definitions = {}) {
  Fields fields(std::move(definitions));
  const Expression expression = fields.pattern(pattern);
  Record record(Random(1, "test"));
  std::vector<Bytes> made;
  for (int seq = 0; seq < count; ++seq) {
    record.draw(fields.compiled(), seq, kNow);
    made.push_back(record.text(expression));
  }
  return made;
}

Bytes key(std::string_view pattern, std::vector<Fields::Definition> fields = {}) {
  return keys(pattern, 1, std::move(fields)).front();
}

std::map<Bytes, double> shares(std::string_view pattern) {
  constexpr int kDraws = 100'000;
  std::map<Bytes, double> counts;
  for (const Bytes& made : keys(pattern, kDraws)) counts[made] += 1.0 / kDraws;
  return counts;
}

TEST_CASE("arithmetic is Java's") {
  CHECK(key("{1 + 2 * 3} {(1 + 2) * 3} {10 - 3 - 2} {7 / 2} {-7 / 2} {-7 % 3} {7 / 2.0}") == "7 9 5 3 -3 -1 3.5");
  CHECK(key("{9223372036854775807 + 1}") == "-9223372036854775808");
  CHECK(key("{(9223372036854775807 + 1) / -1} {(9223372036854775807 + 1) % -1}") == "-9223372036854775808 0");
  CHECK(key("{invert(0)} {invert(now)} {now - 1h}") == "9223372036854775807 9223370238046066765 1798805109042");
  CHECK(key("{1 < 2}{2 < 2}{2 <= 2}{3 > 2}{2 >= 3}{2 == 2}{2 != 2}{'a' < 'b'}{1 and 0}{0 or 1}") == "1011010101");
  CHECK(keys("{if(seq < 2, 'new', seq * 10)}", 3) == std::vector<Bytes>{"new", "new", "20"});
}

TEST_CASE("hashes take a value's text") {
  CHECK(key("{crc32(123456789)} {hex(crc32('123456789'), 8)}") == "3421780262 cbf43926");
  CHECK(key("{md5(1)} {hex(md5(1), 4)} {md5(1) % 16}") == "c4ca4238a0b923820dcc509a6f75849b c4ca 8");
  CHECK(key("{hash_code('hello')} {hash_code('polygenelubricants')} {hash_code('中文')}") ==
        "99162322 -2147483648 646394");
}

TEST_CASE("hex keeps a hash's leading zeros and pads any other number") {
  CHECK(key("{hex(crc32('c'), 8)} {hex(crc32('c'), 2)}") == "06b9df6f 06");
  CHECK(key("{hex(salt, 2)}", {{"salt", "crc32('c')"}}) == "06");
  CHECK(key("{hex(10, 1)} {hex(10, 4)} {hex(4660, 2)} {hex(hash_code('polygenelubricants'), 3)}") == "a 000a 12 800");
}

TEST_CASE("formats") {
  CHECK(key("{pad(42, 5)} {pad(-5, 3)} {pad(12345, 2)} {reverse(1230)} {pad(reverse(12), 4)}") ==
        "00042 -05 12345 0321 0021");
  CHECK(key("{long(258)}\\xFF{{x}}") == Bytes("\0\0\0\0\0\0\1\2\xFF{x}", 12));
  CHECK(key("{date(now, 'yyyyMMdd')} {date(now, 'yy-MM-dd HH:mm:ss.SSS')}") == "20270101 27-01-01 13:05:09.042");
  const Bytes uuid = key("{uuid()}");
  CHECK((uuid.size() == 36 && uuid.substr(13, 2) == "-4" && uuid[8] == '-' && uuid[23] == '-'));
}

TEST_CASE("a field is drawn once for a record, and may use those written after it") {
  for (const Bytes& made : keys("{double}={n}{n}", 20, {{"double", "n * 11"}, {"n", "uniform(1, 9)"}})) {
    CHECK(made.substr(0, 2) == made.substr(3));
  }
}

TEST_CASE("draws cover their ranges evenly") {
  for (const char* pattern : {"{random(4) + 1}", "{uniform(1, 4)}", "{choice(1, 2, '3', 4)}", "{zipf(4, 0)}"}) {
    auto seen = shares(pattern);
    for (const char* value : {"1", "2", "3", "4"}) CHECK(std::abs(seen[value] - 0.25) < 0.01);
    CHECK(seen.size() == 4);
  }
  CHECK(std::abs(shares("{hotset(1000, 10, 0.9) < 11}")["1"] - 0.9) < 0.01);
  CHECK(std::abs(shares("{hotset(1000, 1%, 30%) < 11}")["1"] - 0.3) < 0.01);
}

TEST_CASE("zipf follows its law") {
  for (const double exponent : {0.5, 0.99, 1.0, 2.0}) {
    double total = 0;
    for (int rank = 1; rank <= 1000; ++rank) total += std::pow(rank, -exponent);
    auto seen = shares("{zipf(1000, " + std::to_string(exponent) + ")}");
    for (const int rank : {1, 2, 10})
      CHECK(std::abs(seen[std::to_string(rank)] - std::pow(rank, -exponent) / total) < 0.005);
  }
}

TEST_CASE("a faulty expression says what is wrong") {
  const auto why = [](std::string_view pattern, std::vector<Fields::Definition> fields = {}) {
    return complaint([&] { key(pattern, fields); });
  };
  CHECK(why("{usr}", {{"user", "1"}}).ends_with("Did you mean 'user'?"));
  CHECK(why("{crc23(1)}") == "There is no function 'crc23'. Did you mean 'crc32'?");
  CHECK(why("{pad(1)}") == "'pad(1)' has the wrong number of arguments. Write it like pad(seq, 8).");
  CHECK(why("{a}", {{"a", "b"}, {"b", "a"}}) == "The field 'a' depends on itself.");
  CHECK(why("{seq").starts_with("The braces"));
  CHECK(why("{1 +}") == "'1 +' ends too soon: expected a number, a name or a quoted text.");
  CHECK(why("{1 / seq}") == "An expression divides by zero.");
  CHECK(why("{zipf(seq, 1)}").starts_with("zipf(n, s) takes fixed numbers"));
  CHECK(why("{" + std::string(100'000, '(') + "}").ends_with("it is nested more than 40 deep."));
}

}  // namespace
}  // namespace regionlab::test
