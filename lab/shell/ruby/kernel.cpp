// Functions without a receiver, and the methods of every object.
#include <algorithm>

#include "base/strings.h"
#include "lab/shell/ruby/java.h"
#include "lab/shell/ruby/methods.h"

namespace regionlab::shell {
namespace {

void print(Call& call, const std::string& output) {
  call.heap.spend(20 + output.size() / 4);  // output is kept, so an endless loop must not get far with it
  call.host.print(output);
}

Value put_lines(Call& call) {
  const std::vector<Value> lines = flatten(call.heap, {call.arguments.begin(), call.arguments.end()});
  std::string output = lines.empty() ? "\n" : "";
  for (const Value& value : lines) {
    const std::string line = to_text(call.heap, value);
    output += line.ends_with('\n') ? line : line + '\n';
    check_string_size(output.size());
  }
  print(call, output);
  return {};
}

Value draw(Call& call) {
  Random& random = call.host.random();
  const Value bound = call.has(0) ? call.arguments[0] : Value{};
  if (is_nil(bound) || bound == Value(std::int64_t{0})) return random.fraction();
  const auto* given = call.heap.find<Range>(bound);
  const Range range = given != nullptr ? *given : Range{std::int64_t{0}, bound, true};
  if (std::holds_alternative<double>(range.first) || std::holds_alternative<double>(range.last)) {
    const double low = expect_real(call.heap, range.first);
    return low + random.fraction() * (expect_real(call.heap, range.last) - low);
  }
  const std::int64_t low = expect_integer(call.heap, range.first);
  const std::int64_t high = expect_integer(call.heap, range.last);
  if (high < low || (high == low && range.excludes_last)) {
    bad_argument(text("rand has no number to choose from.", "rand 没有可选的数。"));
  }
  return random.between(low, range.excludes_last ? high - 1 : high);
}

[[noreturn]] Value raise(Call& call) {
  if (!call.has(0)) fail("RuntimeError", Text::verbatim("unhandled exception"));
  if (const auto* problem = call.heap.find<Problem>(call.arguments[0])) throw ScriptError(*problem);
  const auto* type = call.heap.find<Class>(call.arguments[0]);
  fail(type != nullptr ? type->name : "RuntimeError", Text::verbatim(to_text(call.heap, call.arguments.back())));
}

Value convert_strictly(Call& call) {
  const bool whole = call.name == "Integer";
  if (call.heap.find<String>(call.arguments[0]) == nullptr) {
    return whole ? Value(call.integer(0)) : Value(expect_real(call.heap, call.arguments[0]));
  }
  if (const auto integer = parse_integer(call.string(0)); integer && whole) return *integer;
  if (const auto real = parse_number(call.string(0)); real && !whole) return *real;
  bad_argument(text("invalid value for {}(): '{}'.", "{}() 无法转换 '{}'。", call.name, excerpt(call.string(0))));
}

bool is_a(Heap& heap, const Value& value, const Value& type) {
  const std::string name = to_text(heap, type);
  const std::string own = class_of(heap, value);
  if (name == own || name == "Object") return true;
  if (heap.find<Problem>(value) != nullptr) {
    return name == "StandardError" || name == "Exception" || (name == "ArgumentError" && own == kArityError) ||
           (name == "NameError" && own == "NoMethodError") || (name == "IOException" && own.ends_with("Exception"));
  }
  return (name == "Numeric" && is_number(heap, value)) || (name == "Fixnum" && own == "Integer");
}

Value compare_with(Call& call) {
  const std::partial_ordering result = order(call.heap, call.self, call.arguments[0]);
  if (std::is_eq(result)) return call.name.ends_with('=');
  return std::is_lt(result) == call.name.starts_with('<');
}

Value copy(Call& call) {
  if (const auto* string = call.heap.find<String>(call.self)) return call.heap.make(*string);
  if (const auto* array = call.heap.find<Array>(call.self)) return call.heap.make(*array);
  if (const auto* hash = call.heap.find<Hash>(call.self)) return call.heap.make(*hash);
  return call.self;
}

// JRuby gives Bytes.toBytes a long for any Integer, unless it is told otherwise.
Value to_java(Call& call) {
  const std::string type = call.has(0) ? to_text(call.heap, call.arguments[0]) : "";
  if (const auto* array = call.heap.find<Array>(call.self); array != nullptr && type == "byte") {
    std::string bytes;
    for (const Value& item : array->items) bytes += static_cast<char>(expect_integer(call.heap, item));
    return call.heap.make(String{std::move(bytes), true});
  }
  if (!std::holds_alternative<std::int64_t>(call.self) || (type != "int" && type != "short")) return call.self;
  return call.heap.make(String{big_endian(std::get<std::int64_t>(call.self), type == "int" ? 4 : 2), true});
}

constexpr NativeMethod kFunctions[] = {
    {"puts", 0, kAnyNumber, put_lines},
    {"print", 0, kAnyNumber,
     [](Call& call) -> Value {
       for (const Value& value : call.arguments) print(call, to_text(call.heap, value));
       return {};
     }},
    {"format sprintf", 1, kAnyNumber,
     [](Call& call) {
       return call.heap.make_string(format_values(call.heap, call.string(0), call.arguments.subspan(1)));
     }},
    {"rand", 0, 1, draw},
    {"srand", 1, 1,
     [](Call& call) -> Value {
       call.host.random() = Random(static_cast<std::uint64_t>(call.integer(0)), "srand");
       return {};
     }},
    {"raise fail", 0, 2, raise},
    {"Integer Float", 1, 1, convert_strictly},
    {"lambda proc", 0, 0,
     [](Call& call) {
       if (auto* closure = call.heap.find<Closure>(call.block)) closure->is_lambda = call.name == "lambda";
       return call.block;
     }},
    // Every class that can be used is there from the start.
    {"import java_import include require", 1, kAnyNumber, [](Call&) { return Value{}; }},
    {"org java javax com", 0, 0, [](Call& call) { return call.heap.make(Class{std::string(call.name)}); }},
    {"system exec spawn open load require_relative", 0, kAnyNumber,
     [](Call& call) { return *call_java(call.heap, call.heap.make(Class{"File"}), call.name, {}); }},
};

constexpr NativeMethod kObjectMethods[] = {
    {"!", 0, 0, [](Call& call) -> Value { return !is_true(call.self); }},
    {"== eql? equals", 1, 1, [](Call& call) -> Value { return equal(call.heap, call.self, call.arguments[0]); }},
    {"< <= > >=", 1, 1, compare_with},
    {"<=>", 1, 1,
     [](Call& call) -> Value {
       const std::partial_ordering result = compare(call.heap, call.self, call.arguments[0]);
       if (result == std::partial_ordering::unordered) return {};
       return std::int64_t{std::is_gt(result)} - std::int64_t{std::is_lt(result)};
     }},
    {"===", 1, 1,
     [](Call& call) -> Value {
       const Value& subject = call.arguments[0];
       if (call.heap.find<Class>(call.self) != nullptr) return is_a(call.heap, subject, call.self);
       const auto* pattern = call.heap.find<Pattern>(call.self);
       const auto* string = call.heap.find<String>(subject);
       if (pattern != nullptr && string != nullptr) return !pattern->search(string->bytes).empty();
       return equal(call.heap, call.self, subject);
     }},
    {".. ...", 1, 1,
     [](Call& call) {
       if (!is_nil(call.arguments[0])) order(call.heap, call.self, call.arguments[0]);
       return call.heap.make(Range{call.self, call.arguments[0], call.name == "..."});
     }},
    {"nil?", 0, 0, [](Call& call) -> Value { return is_nil(call.self); }},
    {"is_a? kind_of? instance_of?", 1, 1,
     [](Call& call) -> Value { return is_a(call.heap, call.self, call.arguments[0]); }},
    {"class", 0, 0, [](Call& call) { return call.heap.make(Class{class_of(call.heap, call.self)}); }},
    {"to_s toString message name", 0, 0,
     [](Call& call) { return call.heap.make_string(to_text(call.heap, call.self)); }},
    {"inspect", 0, 0, [](Call& call) { return call.heap.make_string(inspect(call.heap, call.self)); }},
    {"dup clone", 0, 0, copy},
    {"freeze itself", 0, 0, [](Call& call) { return call.self; }},
    {"to_java", 0, 1, to_java},
    {"to_i", 0, 0, [](Call& call) { return is_nil(call.self) ? std::int64_t{0} : whole_part(call.heap, call.self); }},
};

}  // namespace

std::span<const NativeMethod> kernel_functions() { return kFunctions; }
std::span<const NativeMethod> object_methods() { return kObjectMethods; }

}  // namespace regionlab::shell
