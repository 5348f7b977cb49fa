// The shell's reader and compiler, and a short run of what they make, with no cluster behind it.
#include <fstream>

#include "base/errors.h"
#include "tests/parsers/target.h"
#include "tests/shell/bare_ruby.h"

namespace regionlab::test {

std::vector<Bytes> seed_inputs() {
  std::vector<Bytes> inputs = {
      "hbase:001:0> put ‘t’，“r”, 'f:q', \"\\xFF\" # pasted\nscan 't', {STARTROW => 'a',\n LIMIT: 2}\n",
      "import org.apache.hadoop.hbase.util.Bytes\nget 't', Bytes.toStringBinary(Bytes.toBytes(1))\n",
      "def f(a, b = 2, *c, &d)\n  yield a\nrescue => e\n  puts e.message\nend\nf(1) { |n| raise \"#{n}\" }\n",
  };
  // Every "code #=> value" line of the language's own tests.
  std::ifstream tests("tests/shell/ruby_test.cpp");
  invariant(tests.is_open(), "the target starts in the project's root");
  for (Bytes line; std::getline(tests, line);) {
    if (const std::size_t arrow = line.find(" #=> "); arrow != Bytes::npos) inputs.push_back(line.substr(0, arrow));
  }
  return inputs;
}

void parse(BytesView input) {
  constexpr std::int64_t kMaxSteps = 2000;
  invariant(shell::complete_length(input) <= input.size(), "statements lie within the script");
  BareRuby().run(input, kMaxSteps);
}

}  // namespace regionlab::test
