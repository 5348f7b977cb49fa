#include "lab/shell/ruby/java.h"

#include <algorithm>
#include <bit>
#include <limits>

#include "base/bytes.h"
#include "base/calendar.h"
#include "base/characters.h"
#include "base/strings.h"
#include "engine/store/filter/filter_objects.h"
#include "lab/shell/ruby/values.h"

namespace regionlab::shell {
namespace {

using store::JavaValue;

constexpr std::int64_t kMaxDepth = store::kDeepestFilter;
// A filter made of filters keeps its arguments and is built anew at each use, so that it sees their later setters.
const std::string kMembers = "Members";
constexpr std::string_view kDateFormatClass = "SimpleDateFormat";  // its text is its pattern

JavaValue built(std::expected<JavaValue, Text> made) {
  if (!made) bad_argument(made.error());
  return *std::move(made);
}

JavaValue to_java(Heap& heap, const Value& value, std::int64_t depth) {
  heap.spend(1);
  if (depth > kMaxDepth)
    bad_argument(text("Filters may be nested at most {} deep.", "过滤器最多嵌套 {} 层。", kMaxDepth));
  if (const auto* instance = heap.find<Instance>(value); instance != nullptr && instance->filter_part) {
    if (!instance->attributes.contains(kMembers)) return *instance->filter_part;
    const JavaValue members = to_java(heap, instance->attributes.at(kMembers), depth);
    return built(store::new_object(instance->class_name, std::get<JavaValue::List>(members.value)));
  }
  if (const auto* array = heap.find<Array>(value)) {
    JavaValue::List list;
    for (const Value& item : array->items) list.push_back(to_java(heap, item, depth + 1));
    heap.note_growth(list.size() * 64);
    return {std::move(list)};
  }
  if (const auto* string = heap.find<String>(value)) {
    heap.note_growth(string->bytes.size());
    return {string->bytes};
  }
  if (const auto* flag = std::get_if<bool>(&value)) return {*flag};
  if (const auto* integer = std::get_if<std::int64_t>(&value)) return {*integer};
  if (const auto* real = std::get_if<double>(&value)) return {*real};
  if (!is_nil(value)) wrong_type(heap, value, {"a part of a filter", "过滤器的参数"});
  return {};
}

JavaValue::List to_java(Heap& heap, std::span<const Value> arguments) {
  JavaValue::List list;
  for (const Value& argument : arguments) list.push_back(to_java(heap, argument, 0));
  return list;
}

Value from_java(Heap& heap, const std::string& type, std::string_view shown, std::expected<JavaValue, Text> made) {
  return heap.make(Instance{type, std::string(shown), {}, std::make_shared<const JavaValue>(built(std::move(made)))});
}

Value new_java_object(Heap& heap, const std::string& type, std::span<const Value> arguments) {
  const Value object = from_java(heap, type, type, store::new_object(type, to_java(heap, arguments)));
  if (type == "FilterList" || type == "SkipFilter" || type == "WhileMatchFilter") {
    const Value members = heap.make(Array{flatten(heap, {arguments.begin(), arguments.end()})});
    heap.find<Instance>(object)->attributes[kMembers] = members;
  }
  return object;
}

void add_filters(Heap& heap, const Value& members, std::span<const Value> arguments) {
  for (const Value& filter : flatten(heap, {arguments.begin(), arguments.end()})) {
    if (!filter_object(heap, filter)) wrong_type(heap, filter, {"a filter object", "过滤器对象"});
    heap.note_growth(sizeof filter);
    heap.find<Array>(members)->items.push_back(filter);
  }
}

std::optional<Value> number_constant(std::string_view path) {
  if (path == "Long.MAX_VALUE" || path == "HConstants.LATEST_TIMESTAMP")
    return std::numeric_limits<std::int64_t>::max();
  if (path == "Long.MIN_VALUE") return std::numeric_limits<std::int64_t>::min();
  if (path == "Integer.MAX_VALUE" || path == "HConstants.FOREVER" || path == "HConstants.ALL_VERSIONS") {
    return std::int64_t{std::numeric_limits<std::int32_t>::max()};
  }
  if (path == "Float.INFINITY") return std::numeric_limits<double>::infinity();
  if (path == "Math.PI") return 3.141592653589793;
  return std::nullopt;
}

std::optional<Value> call_class(Heap& heap, const std::string& type, std::string_view name,
                                std::span<const Value> arguments) {
  if (type == "File" || type == "IO" || type == "Dir" || type == "Process") {
    fail("SecurityError",
         text("this shell cannot reach files or programs.", "这个 shell 不能访问文件，也不能启动程序。"));
  }
  if (std::ranges::contains(kJavaClientClasses, type)) {
    fail("NotImplementedError",
         text("{} belongs to HBase's Java client, which this shell does not have. Use commands such as "
              "put_row, put_batch and check_and_put.",
              "{} 属于 HBase 的 Java 客户端，这个 shell 里没有。请改用 put_row、put_batch、check_and_put 等命令。",
              type));
  }
  if (const auto number = number_constant(type + "." + std::string(name))) return number;
  if (type == "CompareOperator" || type == "CompareOp" || type == "Operator" || type == "BitwiseOp") {
    const bool by_name = java_spelling(name) == "valueof" && arguments.size() == 1;
    const std::string constant = by_name ? to_text(heap, arguments[0]) : std::string(name);
    return from_java(heap, type, constant, store::filter_constant(type, constant));
  }
  if (arguments.empty() && (is_lower(type[0]) || type == "Java" || is_upper(name[0])))
    return heap.make(Class{std::string(name)});
  if (type == "ParseFilter" && name == "new") return heap.make(Class{type});
  if (type == "ParseFilter" && arguments.size() == 1) return arguments[0];  // FILTER parses the string itself
  if (name != "new") return std::nullopt;
  if (type == "ParsePosition") return Value{};
  if (type == kDateFormatClass && arguments.size() == 1) return heap.make(Instance{type, to_text(heap, arguments[0])});
  if (type.ends_with("Error") || type.ends_with("Exception")) {
    return heap.make(Problem{type, Text::verbatim(arguments.empty() ? type : to_text(heap, arguments[0]))});
  }
  return new_java_object(heap, type, arguments);
}

Value parse_date(Heap& heap, std::string_view written, std::string_view pattern) {
  const auto time = parse_java_time(written, pattern);
  if (!time) fail("ParseException", text("Unparseable date: '{}'.", "无法解析的日期：'{}'。", excerpt(written)));
  return make_moment(heap, *time);
}

std::optional<Value> call_instance(Heap& heap, const Value& receiver, std::string_view name,
                                   std::span<const Value> arguments) {
  Instance& instance = *heap.find<Instance>(receiver);
  if (instance.class_name == kDateFormatClass && !arguments.empty()) {
    if (name == "parse") return parse_date(heap, to_text(heap, arguments[0]), instance.text);
    const auto* moment = heap.find<Moment>(arguments[0]);
    const std::int64_t millis = moment != nullptr ? moment->millis : expect_integer(heap, arguments[0]);
    if (name == "format") return heap.make_string(format_java_time(millis, instance.text));
  }
  const std::string spelling = java_spelling(name);
  for (const auto& [attribute, value] : instance.attributes) {
    if (spelling == to_lower(attribute) || spelling == "get" + to_lower(attribute)) return value;
  }
  if (instance.class_name == "FilterList" && spelling == "addfilter") {
    add_filters(heap, Value(instance.attributes.at(kMembers)), arguments);
    return Value{};
  }
  const auto* filter = instance.filter_part ? std::get_if<store::FilterPtr>(&instance.filter_part->value) : nullptr;
  if (filter == nullptr) return std::nullopt;
  const auto changed = store::call_setter(*filter, name, to_java(heap, arguments));
  if (!changed) bad_argument(changed.error());
  instance.filter_part = std::make_shared<const JavaValue>(*changed);
  return Value{};
}

// As in HBase, bytes beyond the number's size are ignored.
std::int64_t read_number(std::string_view bytes, std::size_t size) {
  if (bytes.size() < size) {
    bad_argument(text("offset (0) + length ({0}) exceed the capacity of the array: {1}. The converter needs {0} bytes.",
                      "offset (0) + length ({0}) exceed the capacity of the array: {1}。这个转换器需要 {0} 个字节。",
                      size, bytes.size()));
  }
  const char sign = bytes[0] & 0x80 ? '\xFF' : '\0';
  return bytes_to_long(std::string(8 - size, sign) + std::string(bytes.substr(0, size)));
}

std::string to_hex(std::string_view bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string hex;
  for (const char byte : bytes) hex += {kDigits[byte >> 4 & 15], kDigits[byte & 15]};
  return hex;
}

}  // namespace

std::string java_spelling(std::string_view name) {
  std::string spelling = to_lower(name);
  std::erase(spelling, '_');
  return spelling;
}

store::FilterPtr filter_object(Heap& heap, const Value& value) {
  const auto* instance = heap.find<Instance>(value);
  if (instance == nullptr || !instance->filter_part) return nullptr;
  const JavaValue object = to_java(heap, value, 0);
  const auto* filter = std::get_if<store::FilterPtr>(&object.value);
  return filter != nullptr ? *filter : nullptr;
}

std::optional<Value> call_java(Heap& heap, const Value& receiver, std::string_view name,
                               std::span<const Value> arguments) {
  if (const auto* type = heap.find<Class>(receiver)) return call_class(heap, type->name, name, arguments);
  if (heap.find<Instance>(receiver) != nullptr) return call_instance(heap, receiver, name, arguments);
  return std::nullopt;
}

Value decode_bytes(Heap& heap, std::string_view method, std::string_view bytes) {
  const std::string name = java_spelling(method);
  if (name == "tostringbinary") return heap.make_string(to_string_binary(bytes));
  if (name == "tostring") return heap.make_string(to_valid_utf8(bytes));
  if (name == "tolong") return read_number(bytes, 8);
  if (name == "toint") return read_number(bytes, 4);
  if (name == "toshort") return read_number(bytes, 2);
  if (name == "toboolean" && bytes.size() != 1)
    bad_argument(text("toBoolean needs exactly one byte.", "toBoolean 需要恰好一个字节。"));
  if (name == "toboolean") return read_number(bytes, 1) != 0;
  if (name == "todouble") return std::bit_cast<double>(read_number(bytes, 8));
  if (name == "tofloat") return double{std::bit_cast<float>(static_cast<std::int32_t>(read_number(bytes, 4)))};
  if (name == "tohex") return heap.make_string(to_hex(bytes));
  const std::vector<std::string> known = {"toString", "toStringBinary", "toHex",   "toLong",   "toInt",
                                          "toShort",  "toDouble",       "toFloat", "toBoolean"};
  bad_argument(text("'{}' is no converter.{} A second colon in a column starts a converter, such as toLong.",
                    "'{}' 不是转换器。{}列名里第二个冒号之后是转换器，如 toLong。", excerpt(method),
                    did_you_mean(method, known)),
               method);
}

std::string big_endian(std::int64_t value, std::size_t size) { return long_to_bytes(value).substr(8 - size); }

}  // namespace regionlab::shell
