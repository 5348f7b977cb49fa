// The built-in methods that are written in Ruby. Where Ruby would give an Enumerator, these give an array.
#include "lab/shell/ruby/methods.h"

namespace regionlab::shell {
namespace {

constexpr std::string_view kKernel = R"ruby(begin
def loop; yield while true; end
def printf(pattern, *values); print format(pattern, *values); end
def p(*values); values.each { |v| puts v.inspect }; values.size > 1 ? values : values[0]; end
def pp(*values); p(*values); end
def String(value); value.to_s; end
def Array(value); [*value]; end
end)ruby";

constexpr std::string_view kObject = R"ruby(begin
def to_a; [*self]; end
def tap; yield self; self; end
def between?(low, high); self >= low && self <= high; end
def clamp(low, high); [[self, low].max, high].min; end
end)ruby";

constexpr std::string_view kNumber = R"ruby(begin
def step(last, by = 1)
  return [].tap { |all| step(last, by) { |i| all << i } } unless block_given?
  raise ArgumentError, "step can't be 0" if by == 0
  i = by.is_a?(Float) ? to_f : self
  turns = 0
  while by > 0 ? i <= last : i >= last
    yield i
    i = self + by * (turns += 1)
  end
  self
end
def upto(last)
  return (self..last).to_a unless block_given?
  i = self
  while i < last
    yield i
    i += 1
  end
  yield i if i == last
  self
end
def times(&block); block ? (0.upto(self - 1, &block); self) : (0...self).to_a; end
def downto(last, &block); step(last, -1, &block); end
def succ; self + 1; end
def pred; self - 1; end
def abs; self < 0 ? -self : self; end
def zero?; self == 0; end
def positive?; self > 0; end
def negative?; self < 0; end
def even?; self % 2 == 0; end
def odd?; self % 2 == 1; end
def div(other); (self / other).floor; end
def modulo(other); self % other; end
def divmod(other); [div(other), self % other]; end
def fdiv(other); to_f / other; end
def truncate; to_i; end
def remainder(other); self < 0 ? -(abs % other.abs) : self % other.abs; end
def gcd(other); other == 0 ? abs : other.gcd(self % other); end
def digits; to_s.chars.reverse.map(&:to_i); end
end)ruby";

constexpr std::string_view kString = R"ruby(begin
def capitalize; empty? ? self : self[0].upcase + self[1..-1].downcase; end
def chomp(ending = "\n"); !ending.empty? && end_with?(ending) ? self[0, size - ending.size] : dup; end
def swapcase; tr('a-zA-Z', 'A-Za-z'); end
def sum; bytes.sum % 65536; end
def insert(at, more); at += size + 1 if at < 0; replace(self[0, at] + more + self[at..]); end
def prepend(more); insert(0, more); end
def rindex(part); at = reverse.index(part.reverse); at && size - at - part.size; end
def partition(pattern); parts = cut_at(pattern); [parts[0], parts[1] || '', parts.drop(2).join]; end
def sub(pattern, with = nil)
  return replace_first(pattern, with) unless block_given?
  before, match, after = partition(pattern)
  match?(pattern) ? "#{before}#{yield match}#{after}" : dup
end
def gsub(pattern, with = nil)
  block_given? ? cut_at(pattern).map.with_index { |part, i| i.odd? ? yield(part) : part }.join : replace_all(pattern, with)
end
def unpack(format)
  return [Bytes.toHex(self)] if format == 'H*'
  width = [0].pack(format).bytesize
  numbers = bytes.each_slice(width).map { |part| part.inject { |n, byte| n * 256 + byte } }
  numbers = numbers.map { |n| n >= 256**width / 2 ? n - 256**width : n } if format =~ /[qlsc]/
  format.end_with?('*') ? numbers : numbers.take(1)
end
def chop; self[0...-1]; end
def count(set); size - delete(set).size; end
def lines; scan(/[^\n]*\n|[^\n]+/); end
def each_char(&block); chars.each(&block); end
def each_byte(&block); bytes.each(&block); end
def each_line(&block); lines.each(&block); end
def upto(last, &block); (self..last).each(&block); end
def succ!; replace(succ); end
def next!; replace(succ); end
def upcase!; replace(upcase); end
def downcase!; replace(downcase); end
def strip!; replace(strip); end
def reverse!; replace(reverse); end
end)ruby";

constexpr std::string_view kPattern = R"ruby(begin
def =~(subject); subject =~ self; end
def match(subject); subject.match(self); end
def match?(subject); subject.match?(self); end
end)ruby";

constexpr std::string_view kEnumerable = R"ruby(begin
def map; return to_a.dup unless block_given?; all = []; each { |x| all << yield(x) }; all; end
def collect(&block); map(&block); end
def flat_map(&block); map(&block).flatten(1); end
def each_with_index
  return to_a.zip(0...size) unless block_given?
  i = -1
  each { |x| yield x, i += 1 }
end
def each_with_object(memo); each { |x| yield x, memo }; memo; end
def reverse_each(&block); to_a.reverse.each(&block); self; end
def each_slice(n, &block)
  raise ArgumentError, 'invalid slice size' if n < 1
  all = to_a
  0.step(all.size - 1, n).map { |i| all[i, n] }.each(&block)
end
def each_cons(n, &block); all = to_a; (0..all.size - n).map { |i| all[i, n] }.each(&block); end
def select; all = []; each { |x| all << x if yield(x) }; all; end
def filter(&block); select(&block); end
def find_all(&block); to_a.select(&block); end
def reject; select { |x| !yield(x) }; end
def grep(pattern); to_a.select { |x| pattern === x }; end
def partition; sides = [[], []]; each { |x| sides[yield(x) ? 0 : 1] << x }; sides; end
def find; each { |x| return x if yield(x) }; nil; end
def detect(&block); find(&block); end
def index(wanted = nil); each_with_index { |x, i| return i if block_given? ? yield(x) : x == wanted }; nil; end
def find_index(wanted = nil, &block); index(wanted, &block); end
def include?(wanted); !index(wanted).nil?; end
def any?; each { |x| return true if block_given? ? yield(x) : x }; false; end
def all?; !any? { |x| !(block_given? ? yield(x) : x) }; end
def none?(&block); !any?(&block); end
def empty?; size == 0; end
def count(*wanted, &block); block ? select(&block).size : wanted.empty? ? size : select { |x| x == wanted[0] }.size; end
def inject(*given, &block)
  block ||= given.pop
  each { |x| given[0] = given.empty? ? x : block.call(given[0], x) }
  given[0]
end
def reduce(*given, &block); inject(*given, &block); end
def sum(total = 0); each { |x| total += block_given? ? yield(x) : x }; total; end
def min(n = nil); n ? sort.first(n) : inject { |a, b| b < a ? b : a }; end
def max(n = nil); n ? sort.reverse.first(n) : inject { |a, b| b > a ? b : a }; end
def minmax; [min, max]; end
def min_by(&block); sort_by(&block)[0]; end
def max_by(&block); keys = map(&block); to_a[keys.index(keys.max) || 0]; end
def sort_by; all = to_a; all.map.with_index { |x, i| [yield(x), i] }.sorted.map { |key, i| all[i] }; end
def sort(&block)
  all = to_a
  return all.sorted unless block && all.size > 1
  left, right = all.each_slice((all.size + 1) / 2).map { |half| half.sort(&block).reverse }
  merged = []
  merged << (block.call(left[-1], right[-1]) <= 0 ? left : right).pop until left.empty? || right.empty?
  merged + left.reverse + right.reverse
end
def group_by; each_with_object({}) { |x, groups| (groups[yield(x)] ||= []) << x }; end
def tally; group_by { |x| x }.transform_values(&:size); end
def uniq; group_by { |x| block_given? ? yield(x) : x }.values.map(&:first); end
def take(n); all = []; each { |x| break if all.size >= n; all << x }; all; end
def take_while; all = []; each { |x| break unless yield(x); all << x }; all; end
def drop(n); to_a[n..-1] || []; end
def first(n = nil); n ? take(n) : take(1)[0]; end
def last(n = nil); n ? drop([size - n, 0].max) : to_a[-1]; end
def zip(*others); others = others.map(&:to_a); map.with_index { |x, i| [x] + others.map { |o| o[i] } }; end
def to_h(&block); map(&block).each_with_object({}) { |(key, value), all| all[key] = value }; end
end)ruby";

constexpr std::string_view kArray = R"ruby(begin
def each
  i = -1
  yield self[i] while block_given? && (i += 1) < size
  self
end
def each_index(&block); size.times(&block); end
def with_index(first = 0); i = first - 1; map { |x| yield x, i += 1 }; end
def pop; delete_at(-1); end
def shift; delete_at(0); end
def unshift(*items); insert(0, *items); end
def concat(other); push(*other); end
def clear; replace([]); end
def rotate(n = 1); empty? ? [] : drop(n % size) + take(n % size); end
def transpose; empty? ? [] : self[0].zip(*drop(1)); end
def values_at(*indexes); indexes.map { |i| self[i] }; end
def compact; reject(&:nil?); end
def delete(item); include?(item) ? (delete_if { |x| x == item }; item) : nil; end
def delete_if(&block); replace(reject(&block)); end
def map!(&block); replace(map(&block)); end
def select!(&block); replace(select(&block)); end
def sort!(&block); replace(sort(&block)); end
def shuffle!; replace(shuffle); end
def uniq!; replace(uniq); end
def sample(n = nil); n ? shuffle.take(n) : self[rand([size, 1].max)]; end
def product(other); flat_map { |a| other.map { |b| [a, b] } }; end
def -(other); others = other.tally; reject { |x| others.key?(x) }; end
def &(other); (self - (self - other)).uniq; end
def |(other); (self + other).uniq; end
end)ruby";

constexpr std::string_view kHash = R"ruby(begin
def each(&block); pairs = to_a.each(&block); block ? self : pairs; end
def each_pair(&block); each(&block); end
def each_key(&block); keys.each(&block); end
def each_value(&block); values.each(&block); end
def fetch(key, *fallback)
  return self[key] if key?(key)
  raise KeyError, "key not found: #{key.inspect}" if fallback.empty?
  fallback[0]
end
def value?(value); values.include?(value); end
def select(&block); to_a.select(&block).to_h; end
def merge!(other); other.each { |key, value| self[key] = value }; self; end
def merge(other); dup.merge!(other); end
def transform_values; to_h { |key, value| [key, yield(value)] }; end
def invert; to_h(&:reverse); end
end)ruby";

constexpr std::string_view kRange = R"ruby(begin
def each(&block)
  return to_a.each(&block) unless block && self.begin.is_a?(Integer)
  self.begin.upto(self.end ? self.end - (exclude_end? ? 1 : 0) : Long::MAX_VALUE, &block)
  self
end
def step(by, &block)
  return each_slice(by).map(&:first).each(&block) unless self.begin.is_a?(Numeric)
  return self.begin.step(self.end, by).select { |i| cover?(i) } unless block
  self.begin.step(self.end, by) { |i| yield i if cover?(i) }
  self
end
def size; self.begin.is_a?(Integer) ? [self.end - self.begin + (exclude_end? ? 0 : 1), 0].max : to_a.size; end
def last(n = nil); n ? to_a.last(n) : self.end; end
end)ruby";

constexpr PreludePart kParts[] = {
    {Owner::kernel, "", kKernel},
    {Owner::object, "", kObject},
    {Owner::number, "", kNumber},
    {Owner::string, "", kString},
    {Owner::pattern, "", kPattern},
    {Owner::enumerable, "", kEnumerable},
    {Owner::array, "", kArray},
    {Owner::hash, "", kHash},
    {Owner::range, "", kRange},
    {Owner::classes, "Array.", "def new(n = 0, item = nil, &block); block ? n.times.map(&block) : [item] * n; end"},
    {Owner::classes, "ArrayList.", "def new(items = []); items.is_a?(Array) ? items.dup : []; end"},
    {Owner::classes, "Random.", R"ruby(begin
def new(seed = nil); srand(seed) if seed; self; end
def nextInt(bound); rand(bound); end
end)ruby"},
    {Owner::classes, "SecureRandom.", R"ruby(begin
def hex(bytes = 16); Array.new(bytes) { '%02x' % rand(256) }.join; end
def uuid; [4, 2, 2, 2, 6].map { |bytes| hex(bytes) }.join('-'); end
end)ruby"},
    {Owner::classes, "String.", "def format(pattern, *values); pattern % values; end"},
    {Owner::classes, "Integer.", "def parseInt(digits); Integer(digits); end"},
    {Owner::classes, "Long.", R"ruby(begin
def parseLong(digits); Integer(digits); end
def toHexString(number); (number % 2**64).to_s(16); end
end)ruby"},
    {Owner::classes, "UUID.", "def randomUUID; SecureRandom.uuid; end"},
    {Owner::classes, "Math.", R"ruby(begin
def abs(x); x.abs; end
def random; rand; end
end)ruby"},
};

}  // namespace

std::span<const PreludePart> prelude() { return kParts; }

}  // namespace regionlab::shell
