#include <doctest/doctest.h>

#include "tests/shell/bare_ruby.h"

namespace regionlab::test {
namespace {

using doctest::Contains;

// Each line is "code #=> what Ruby's inspect gives for it".
void check_values(std::string_view table) {
  constexpr std::string_view kArrow = " #=> ";
  for (std::size_t arrow = table.find(kArrow); arrow != std::string_view::npos; arrow = table.find(kArrow)) {
    const std::string code(table.substr(0, arrow));
    table.remove_prefix(arrow + kArrow.size());
    const std::string expected(table.substr(0, table.find('\n') + 1));
    table.remove_prefix(expected.size());
    INFO(code);
    CHECK(ruby("p((" + code + "\n))") == expected);
  }
}

TEST_CASE("numbers follow Ruby's rules") {
  check_values(R"(
[7 / 2, -7 / 2, 7 % -3, 2**62, -2**2, 2**-1, 7.fdiv(2), 7.divmod(-2)] #=> [3, -4, -2, 4611686018427387904, -4, 0.5, 3.5, [-4, -1]]
[0xff, 0b101, 017, 1_000, 1e3, -9223372036854775808] #=> [255, 5, 15, 1000, 1000.0, -9223372036854775808]
[2**63 - 1 - 5, 2**64 / 4, (2**63).to_s, 2**63 > 2**63 - 1] #=> [9223372036854775802, 4611686018427387904, "9223372036854775808", true]
[1 << 40, -8 >> 1, 6 & 3, 6 | 3, 6 ^ 3, ~5] #=> [1099511627776, -4, 2, 7, 5, -6]
[2.5.round, 3.14159.round(2), -1.5.floor, 1.2.ceil, 1250.round(-2), 1e20, 0.1 + 0.2] #=> [3, 3.14, -2, 2, 1300, 1.0e+20, 0.30000000000000004]
[255.to_s(2), 'ff'.to_i(16), '12ab'.to_i, 'x'.to_i, '1.5kg'.to_f, 65.chr, Integer('42')] #=> ["11111111", 255, 12, 0, 1.5, "A", 42]
[5.between?(1, 9), 12.clamp(0, 9), -3.abs, 1 <=> 2, 1 == 1.0, Math.sqrt(16)] #=> [true, 9, 3, -1, true, 4.0]
)");
  CHECK(ruby("1 / 0") == Contains("divided by 0"));
  CHECK(ruby("3**2000") == Contains("does not fit"));
}

TEST_CASE("strings count characters, and format as sprintf does") {
  check_values(R"(
['面条'.length, '面条'.bytesize, '面条'.reverse, '面条'[1], 'abc'[5], 'abcdef'[1..-2], 'abc'[3, 1]] #=> [2, 6, "条面", "条", nil, "bcde", ""]
"\u4e2d\101\x41\t#{1 + 1}#{"in#{'ner'}"}" #=> "中AA\t2inner"
['%05d' % -42, '%-4s|' % 'a', '%8.3f' % 3.14159, '%#x' % 255, '%+d%%' % 5, '%.2s' % 'abc'] #=> ["-0042", "a   |", "   3.142", "0xff", "+5%", "ab"]
format('%<n>03d %{s}', n: 7, s: 'x') #=> "007 x"
['a'.center(4, '*'), ' a '.strip, ' a '.lstrip, 'hello'.capitalize, "a\n".chomp, 'az'.succ, 'a99'.succ] #=> ["*a**", "a", "a ", "Hello", "a", "ba", "b00"]
['a,b,,c,,'.split(','), ' a  b '.split, 'abc'.split(''), 'a:b:c'.split(':', 2)] #=> [["a", "b", "", "c"], ["a", "b"], ["a", "b", "c"], ["a", "b:c"]]
['a-b-c'.sub('-', '+'), 'a1b22'.gsub(/(\d+)/, '<\1>'), 'a1b22'.scan(/\d+/), 'ab' =~ /B/i, 'k42'[/\d+/]] #=> ["a+b-c", "a<1>b<22>", ["1", "22"], 1, "42"]
['hello'.tr('a-y', 'b-z'), 'hello'.delete('l'), 'hello'.count('l'), 'ab'.bytes, 'hello'.hashCode] #=> ["ifmmp", "heo", 2, [97, 98], 99162322]
['u7'.gsub(/\d/) { |d| d.to_i * 2 }, 'a-b-c'.partition('-'), [-2, 5].pack('l>*').unpack('l>*')] #=> ["u14", ["a", "-", "b-c"], [-2, 5]]
a = 'x'; b = a; a << 'y'; [b, %q(it's), %w[a b]] #=> ["xy", "it's", ["a", "b"]]
)");
}

TEST_CASE("arrays, hashes and ranges enumerate") {
  check_values(R"(
[('a'..'e').step(2).to_a, ('08'..'11').to_a, ('y'..'ab').to_a, ('9'..'10').to_a, 10.step(1, -4).to_a] #=> [["a", "c", "e"], ["08", "09", "10", "11"], [], ["9", "10"], [10, 6, 2]]
[(1..4).inject(:+), (1..4).reduce(2) { |a, b| a * b }, (1..4).sum { |n| n * n }, (1..).first(2)] #=> [10, 48, 30, [1, 2]]
[%w[a b].each_with_index.map { |w, i| w * (i + 1) }, %w[a b].map.with_index(1) { |w, i| [i, w] }] #=> [["a", "bb"], [[1, "a"], [2, "b"]]]
[[3, 1, 2].sort { |a, b| b <=> a }, %w[ccc a bb].sort_by(&:size), %w[ccc a].min_by(&:size), [1, 2].max] #=> [[3, 2, 1], ["a", "bb", "ccc"], "a", 2]
[(1..5).each_slice(2).to_a, (1..3).each_cons(2).to_a, [1, 2].zip([3, 4]), (1..4).partition(&:even?)] #=> [[[1, 2], [3, 4], [5]], [[1, 2], [2, 3]], [[1, 3], [2, 4]], [[2, 4], [1, 3]]]
[[1, 2, 2, 3] - [2], [1, 2] & [2, 3], [1] | [1, 2], [1, [2, [nil]]].flatten.compact, [0] * 2] #=> [[1, 3], [2], [1, 2], [1, 2], [0, 0]]
a = [1, 2]; a[3] = 9; a.unshift(0); [a.pop, a.shift, a, a.first, a.last(2), a.include?(2)] #=> [9, 0, [1, 2, nil], 1, [2, nil], true]
h = Hash.new(0); %w[a b a].each { |k| h[k] += 1 }; h #=> {"a"=>2, "b"=>1}
h = Hash.new { |hash, key| hash[key] = [] }; h[:x] << 1; h #=> {:x=>[1]}
h = (1..6).to_h { |n| [n, -n] }; h.delete(2); h[2] = 0; h.delete(4); [h.delete(4), h.size, h[5], h.keys, h == h.dup] #=> [nil, 5, -5, [1, 3, 5, 6, 2], true]
h = {}; 30_000.times { |n| h[n] = n }; 29_998.times { |n| h.delete(n) }; h #=> {29998=>29998, 29999=>29999}
h = {'b' => 1, 'a' => 2}; [h.sort_by { |k, v| k }, h.select { |k, v| v > 1 }, h.merge('c' => 3).size, h.delete('b'), h['a']] #=> [[["a", 2], ["b", 1]], {"a"=>2}, 3, 1, 2]
[(1..6).group_by { |n| n % 2 }, Array.new(3) { |i| i * i }, [1, 258].pack('Cn').bytes] #=> [{1=>[1, 3, 5], 0=>[2, 4, 6]}, [0, 1, 4], [1, 1, 2]]
)");
}

TEST_CASE("control flow leaves blocks, loops and methods") {
  check_values(R"(
a, b = 1, 2; a, b = b, a; first, *rest = [1, 2, 3]; [a, b, first, rest] #=> [2, 1, 1, [2, 3]]
x = nil; x ||= 3; x &&= x + 1; x #=> 4
for i in 1..3 do last = i end; [i, last] #=> [3, 3]
[1, 5, 'a', nil].map { |v| case v when 1, 2 then :low when 3..9 then :high when String then :text else :other end } #=> [:low, :high, :text, :other]
n = 0; [loop { n += 1; break n * 2 if n == 3 }, (while true do break 7 end)] #=> [6, 7]
n = 0; odd = []; until n == 5 do n += 1; odd << [(next if n.even?), n][1] end; odd #=> [1, 3, 5]
n = 9; begin n += 1 end while n < 3; n #=> 10
def find_big(all, least = 10, *more); all.each { |n| return [n, more] if n > least }; nil; end; [find_big([4, 12]), find_big([4], 1, 2)] #=> [[12, []], [4, [2]]]
def twice; yield 1; yield 2; block_given?; end; sum = 0; [twice { |n| sum += n }, sum] #=> [true, 3]
def fib(n) n < 2 ? n : fib(n - 1) + fib(n - 2) end; fib 10 #=> 55
add = ->(a, b) { return a + b }; [add.call(1, 2), add.(3, 4), [[1, [2, 3]]].map { |a, (b, c)| a + b + c }] #=> [3, 7, [6]]
begin; 1 / 0; rescue TypeError; :no; rescue ZeroDivisionError => e; e.message; end #=> "divided by 0"
log = []; (begin; raise 'x'; ensure; log << 1; end rescue log << 2); [begin 3 ensure log << 4 end, log] #=> [3, [1, 2, 4]]
[(raise 'no' rescue 5), (1..2).map { |n| begin; raise "e#{n}"; rescue => e; e.message; end }] #=> [5, ["e1", "e2"]]
)");
  CHECK(ruby("1.times { inner = 1 }\ninner") == Contains("no command, method or variable 'inner'"));
  CHECK(ruby("scan = 2\nscan 't', LIMIT => scan -1") == "scan \"t\" {\"LIMIT\"=>1}\n");
}

TEST_CASE("the clock and Java's helpers") {
  check_values(R"(
[Time.now.to_i, (Time.now.to_f * 1000).to_i, java.lang.System.currentTimeMillis] #=> [1798761600, 1798761600250, 1798761600250]
[(Time.now - 86400).strftime('%F %a %H:%M'), Time.utc(2024, 2, 29).to_i] #=> ["2026-12-31 Thu 00:00", 1709164800]
SimpleDateFormat.new('yy/MM/dd HH:mm:ss').parse('08/08/16 20:56:29', ParsePosition.new(0)).getTime #=> 1218920189000
[Date.new(1218920189000).toString, SimpleDateFormat.new('yyyyMMdd').format(Date.new)] #=> ["Sat Aug 16 20:56:29 UTC 2008", "20270101"]
[Bytes.toHex(Bytes.toBytes(-2)), Bytes.to_int(258.to_java(:int)), java.lang.Long::MAX_VALUE - 1] #=> ["fffffffffffffffe", 258, 9223372036854775806]
[Digest::MD5.hexdigest('abc')[0, 8], Digest::MD5.hexdigest('abc').to_i(16) % 16, Zlib.crc32('abc')] #=> ["90015098", 2, 891568578]
(1..200).map { rand(3..5) }.uniq.sort #=> [3, 4, 5]
)");
}

TEST_CASE("a long loop leaves no garbage behind") {
  BareRuby shell;
  CHECK(shell.run("n = 0; 100_000.times { |i| n += [\"row#{i}\"].size }; puts n") == "100000\n");
  CHECK(shell.machine.heap().object_count() < 2000);
}

TEST_CASE("limits are refused quickly, by name") {
  CHECK(ruby("'x' * 10**12") == Contains("at most 32 MB"));
  CHECK(ruby("s = 'x'; loop { s += s }") == Contains("at most 32 MB"));
  CHECK(ruby("(1..10**12).to_a") == Contains("at most 2000000 items"));
  CHECK(ruby("all = []; loop { all << 'x'.ljust(1000) * 1000 }") == Contains("more than 256 MB"));
  CHECK(ruby("def f; f; end; f") == Contains("stack level too deep"));
  CHECK(ruby("a = []; a << a; p a") == Contains("contains itself"));
  CHECK(ruby("begin; 'x' * 10**12; rescue; end") == Contains("at most 32 MB"));
  for (const std::string piece : {"(", "[", "-", "1+", "a.b ", "if 1\n", "\"#{", "x = ", "!", "1.times {"}) {
    std::string deep;
    for (int i = 0; i < 5000; ++i) deep += piece;
    INFO(piece);
    CHECK(ruby(deep + "1") == Contains("more than 200 deep"));
  }
}

TEST_CASE("a script cannot reach files or programs") {
  CHECK(ruby("File.read('notes')") == Contains("cannot reach files or programs"));
  CHECK(ruby("system 'true'") == Contains("cannot reach files or programs"));
  CHECK(ruby("`true`") == Contains("cannot start programs"));
}

TEST_CASE("jumbled scripts fail with an error and never worse") {
  const std::vector<std::string> pieces = {
      "a",    "b",  " = ",  "1",   "-2",   "2.5",  "'s'",   "\"#{",  "}",     "{",      "(",       ")",      "[",
      "]",    ", ", "; ",   "\n",  " do ", " end", " if ",  "|a|",   ".each", ".map",   ".size",   ".first", " + ",
      " * ",  "..", " => ", "nil", "*",    "&",    "break", " next", "def f", "yield ", "return ", "begin ", " rescue ",
      "put ", ":k", " ? ",  " : ", "+=",   "‘",    "’",     "/",     "%w[",   "case ",  " when ",  "->",     ".call"};
  Random random(7, "jumble");
  int ran = 0;
  for (int round = 0; round < 20'000; ++round) {
    std::string script = "a = [1, 2]; b = 3; ";
    for (std::int64_t left = random.between(1, 9); left > 0; --left) script += random.pick(pieces);
    INFO(script);
    if (!script.contains("..") && !ruby(script).contains("ERROR")) ++ran;
  }
  CHECK(ran > 500);
}

}  // namespace
}  // namespace regionlab::test
