// Pasted text, syntax errors, and telling where a statement ends.
#include <doctest/doctest.h>

#include "tests/shell/bare_ruby.h"

namespace regionlab::test {
namespace {

using doctest::Contains;

TEST_CASE("commands pasted from blogs and slides mean what they were meant to") {
  for (const char* pasted : {
           "get ‘t’, ‘r1’, {COLUMN => ‘cf:a’}",
           "get “t”,“r1”,{COLUMN=>“cf:a”}",
           "get ’t’,’r1′,{COLUMN => ‘cf:a‘}",
           "get 't’, ‘r1’, {COLUMN => 'cf:a’}",
           "get ‘t', 'r1', {COLUMN => ‘cf:a'}",
           "get 't'，'r1'，{COLUMN ⇒ 'cf:a'}",
           "get（'t'，'r1'，｛'COLUMN' ＝＞ 'cf:a'｝）；",
           "get\u00A0't',\u00A0'r1',\u3000{COLUMN = > 'cf:a'}",
           "hbase(main):003:0> get 't', 'r1', {COLUMN => 'cf:a'} //查看 'r1'",
           "hbase:003:0> get 't', 'r1',\r\nhbase:004:0* {COLUMN => 'cf:a'}\r\n",
           "\uFEFFhbase> get 't', 'r1', {COLUMN => 'cf:a'} # a remark’s end\r\n",
       }) {
    INFO(pasted);
    CHECK(ruby(pasted) == "get \"t\" \"r1\" {\"COLUMN\"=>\"cf:a\"}\n");
  }
  CHECK(ruby("scan 't', LIMIT：2") == "scan \"t\" {:LIMIT=>2}\n");
  CHECK(ruby("put 't’, 1\nput 'u’, 2\n") == "put \"t\" 1\nput \"u\" 2\n");
}

TEST_CASE("the contents of a string are never altered") {
  CHECK(ruby("puts 'it’s ‘so’，“真的”：⇒\u00A0hbase> x'") == "it’s ‘so’，“真的”：⇒\u00A0hbase> x\n");
  CHECK(ruby("puts ‘it’s，ok’") == "it’s，ok\n");
  CHECK(ruby("puts “say ‘hi’, then go”") == "say ‘hi’, then go\n");
  CHECK(ruby("puts ‘say ‘hi’, then go’") == "say ‘hi’, then go\n");
  CHECK(ruby("puts 'two’\nhbase> lines'") == "two’\nhbase> lines\n");
}

TEST_CASE("an error points at its column and names the near miss") {
  CHECK(ruby("x = 1\nscna 't'") ==
        "ERROR: there is no command, method or variable 'scna'. Did you mean 'scan'?\n"
        "  line 2, column 1:\n"
        "    scna 't'\n"
        "    ^");
  CHECK(ruby("get '表', 'r', {VERSION => 3}") ==
        "ERROR: uninitialized constant VERSION. Did you mean 'VERSIONS'?\n"
        "  line 1, column 16:\n"
        "    get '表', 'r', {VERSION => 3}\n"
        "                    ^");
  CHECK(ruby("Scan 't'") == Contains("Did you mean 'scan'?"));
  CHECK(ruby("scan 't' {LIMIT => 1}") == Contains("Is a comma missing before it?"));
  CHECK(ruby("scan 't', {LIMIT => 1 RAW => true}") == Contains("Is a comma missing before it?"));
  CHECK(ruby("scan 't', {LIMIT = 1}") == Contains("KEY => value"));
  CHECK(ruby("scan, 't'") == Contains("no comma goes between"));
  CHECK(ruby("scan users") == Contains("put it in quotes"));
  CHECK(ruby("'a'.upcse") == Contains("Did you mean 'upcase'?"));
  CHECK(ruby("'row' + 1") == Contains("Add .to_s"));
  CHECK(ruby("put 't', 009") == Contains("Quote it"));
  CHECK(ruby("put 't', 'v\nget 't', 'r'\n") == Contains("no closing quote.\n  line 1, column 10"));
}

TEST_CASE("a prompt asks for more while something is open") {
  for (const char* open : {"put 't',", "scan 't', {", "3.times do |i|", "if true\nputs 1", "puts 'abc", "get 't', \\",
                           "x = 1 +", "def f"}) {
    INFO(open);
    CHECK(shell::is_incomplete(open));
  }
  for (const char* whole :
       {"", "list", "3.times do |i|\nend", "scan 't' }", "end", "# only a remark,", "put 't’, 'v’"}) {
    INFO(whole);
    CHECK_FALSE(shell::is_incomplete(whole));
  }
  CHECK(shell::complete_length("list\nscan 't', {\n") == 5);
}

TEST_CASE("a whole script is checked without being run") {
  CHECK(shell::check_syntax("never_defined 1\nfor i in 1..3\n  puts i\nend\n"));
  CHECK(shell::check_syntax("list\n\nscan 't', {LIMIT => }\n").error().en == Contains("line 3, column 21"));
  CHECK(shell::check_syntax("3.times do\n").error().zh == Contains("'do' 缺少对应的 'end'"));
}

}  // namespace
}  // namespace regionlab::test
