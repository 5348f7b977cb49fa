// Workload expressions and key patterns. The first line makes a key; each later one defines a field: a, b, c...
#include "lab/workload/expression.h"

#include "base/errors.h"
#include "base/strings.h"
#include "tests/parsers/target.h"

namespace regionlab::test {

std::vector<Bytes> seed_inputs() {
  return {
      "{hex(crc32(a), 4)}-{pad(a, 8)}-{invert(now)}\nzipf(100000, 0.99)",
      "{long(b)}\\xFF{{x}}{reverse(a)}{uuid()}\nuniform(1, 100)\nabs(hash_code(a)) % 16",
      "{date(now - 1h, 'yy-MM-dd HH:mm:ss.SSS')}{md5(a)}{hex(md5(seq), 2)}\nchoice('new', 'paid', 3)",
      "if(seq < 1 and a != 2 or 'a' >= 'b', hotset(100000, 10, 0.9), -random(16))\nuniform(0.5, 2.5) / 3",
      "(9223372036854775807 + 1) / -1 * 2.5 - 64KB",
  };
}

void parse(BytesView input) {
  constexpr Timestamp kNow = 1'798'808'709'042;
  const std::vector<BytesView> lines = split(input, '\n');
  std::vector<Fields::Definition> definitions;
  for (char name = 'a'; name <= 'z' && definitions.size() + 1 < lines.size(); ++name) {
    definitions.push_back({{name}, Bytes(lines[definitions.size() + 1])});
  }
  try {
    Fields fields(std::move(definitions));
    const Expression key = fields.expression(lines.front());
    Record record(Random(1, "test"));
    for (const std::int64_t seq : {0, 1}) {
      record.draw(fields.compiled(), seq, kNow);
      record.text(key);
    }
  } catch (const InputError& error) {
    invariant(!error.message().en.empty(), "a refusal says why");
  }
}

}  // namespace regionlab::test
