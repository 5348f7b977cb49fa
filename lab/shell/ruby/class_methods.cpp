// Times, and the methods of classes themselves: Time.now, Bytes.toBytes and the like.
#include <zlib.h>

#include <bit>
#include <cmath>

#include "base/bytes.h"
#include "base/calendar.h"
#include "base/characters.h"
#include "base/hash.h"
#include "lab/shell/ruby/java.h"
#include "lab/shell/ruby/methods.h"

namespace regionlab::shell {
namespace {

std::int64_t millis(Call& call) { return call.as<Moment>().millis; }

Value moment_after(Call& call, std::int64_t start_millis, double seconds) {
  return call.heap.make(
      Moment{expect_integer(call.heap, std::round(static_cast<double>(start_millis) + seconds * 1000))});
}

Value field(Call& call) {
  const CivilTime time = civil_time(millis(call));
  if (call.name == "year") return time.year;
  if (call.name == "month") return time.month;
  if (call.name == "day") return time.day;
  if (call.name == "hour") return time.hour;
  return call.name == "min" ? time.minute : time.second;
}

constexpr NativeMethod kTimeMethods[] = {
    {"to_i", 0, 0, [](Call& call) -> Value { return millis(call) / 1000; }},
    {"to_f", 0, 0, [](Call& call) -> Value { return static_cast<double>(millis(call)) / 1000; }},
    {"getTime", 0, 0, [](Call& call) -> Value { return millis(call); }},
    {"toString", 0, 0,
     [](Call& call) { return call.heap.make_string(format_time(millis(call), "%a %b %d %T %Z %Y")); }},
    {"+", 1, 1, [](Call& call) { return moment_after(call, millis(call), expect_real(call.heap, call.arguments[0])); }},
    {"-", 1, 1,
     [](Call& call) -> Value {
       const auto* earlier = call.heap.find<Moment>(call.arguments[0]);
       if (earlier == nullptr) return moment_after(call, millis(call), -expect_real(call.heap, call.arguments[0]));
       return (static_cast<double>(millis(call)) - static_cast<double>(earlier->millis)) / 1000;
     }},
    {"strftime", 1, 1, [](Call& call) { return call.heap.make_string(format_time(millis(call), call.string(0))); }},
    {"year month day hour min sec", 0, 0, field},
    {"utc localtime", 0, 0, [](Call& call) { return call.self; }},
};

Value make_time(Call& call) {
  if (!call.has(0)) return call.heap.make(Moment{call.host.clock_millis()});
  return make_moment(call.heap, {call.integer(0), call.integer_or(1, 1), call.integer_or(2, 1), call.integer_or(3, 0),
                                 call.integer_or(4, 0), call.integer_or(5, 0)});
}

Value java_bytes(Call& call, std::string bytes) { return call.heap.make(String{std::move(bytes), true}); }

Value to_bytes(Call& call) {
  const Value& value = call.arguments[0];
  if (const auto* integer = std::get_if<std::int64_t>(&value)) return java_bytes(call, long_to_bytes(*integer));
  if (const auto* real = std::get_if<double>(&value))
    return java_bytes(call, long_to_bytes(std::bit_cast<std::int64_t>(*real)));
  if (const auto* flag = std::get_if<bool>(&value)) return java_bytes(call, {*flag ? '\xFF' : '\0'});
  return java_bytes(call, call.string(0));
}

Value from_hex(Call& call) {
  const std::string& digits = call.string(0);
  std::string bytes;
  for (std::size_t i = 0; i < digits.size(); i += 2) {
    if (digit_value(digits[i]) > 15 || digit_value(digits[i + 1]) > 15) {
      bad_argument(text("fromHex needs pairs of hex digits.", "fromHex 需要成对的十六进制数字。"));
    }
    bytes += static_cast<char>(digit_value(digits[i]) * 16 + digit_value(digits[i + 1]));
  }
  return java_bytes(call, std::move(bytes));
}

const std::string& digested(Call& call) {
  call.heap.spend(10 + call.string(0).size() / 8);
  return call.string(0);
}

Value checksum(Call& call) {
  const std::string& bytes = digested(call);
  return static_cast<std::int64_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

constexpr NativeMethod kClassMethods[] = {
    {"Time.now Time.new Time.utc Time.gm Time.local Time.mktime", 0, 6, make_time},
    {"Time.at", 1, 1, [](Call& call) { return moment_after(call, 0, expect_real(call.heap, call.arguments[0])); }},
    {"Date.new", 0, 1, [](Call& call) { return call.heap.make(Moment{call.integer_or(0, call.host.clock_millis())}); }},
    {"System.currentTimeMillis", 0, 0, [](Call& call) -> Value { return call.host.clock_millis(); }},
    {"Math.sqrt", 1, 1, [](Call& call) -> Value { return std::sqrt(expect_real(call.heap, call.arguments[0])); }},
    {"Regexp.new", 1, 2,
     [](Call& call) { return call.heap.make_pattern(call.string(0), call.has(1) ? call.string(1) : ""); }},
    {"Hash.new HashMap.new", 0, 1,
     [](Call& call) { return call.heap.make(Hash(call.has(0) ? call.arguments[0] : call.block)); }},
    {"Arrays.asList", 0, kAnyNumber,
     [](Call& call) { return call.heap.make_array({call.arguments.begin(), call.arguments.end()}); }},
    {"String.new String.from_java_bytes String.valueOf", 0, 1,
     [](Call& call) { return call.heap.make_string(call.has(0) ? to_text(call.heap, call.arguments[0]) : ""); }},
    {"Long.new Long.valueOf", 1, 1, [](Call& call) -> Value { return call.integer(0); }},
    {"MD5.hexdigest MD5Hash.getMD5AsHex", 1, 1,
     [](Call& call) { return call.heap.make_string(md5_hex(digested(call))); }},
    {"Zlib.crc32", 1, 1, checksum},
    {"Bytes.toBytes", 1, 1, to_bytes},
    {"Bytes.toBytesBinary", 1, 1, [](Call& call) { return java_bytes(call, to_bytes_binary(call.string(0))); }},
    {"Bytes.fromHex", 1, 1, from_hex},
    {"Bytes.add", 2, 3,
     [](Call& call) {
       return java_bytes(call, call.string(0) + call.string(1) + (call.has(2) ? call.string(2) : ""));
     }},
    {"Bytes.toString Bytes.toStringBinary Bytes.toHex Bytes.toLong Bytes.toInt Bytes.toShort Bytes.toDouble "
     "Bytes.toFloat Bytes.toBoolean",
     1, 1, [](Call& call) { return decode_bytes(call.heap, call.name, call.string(0)); }},
};

}  // namespace

std::span<const NativeMethod> time_methods() { return kTimeMethods; }
std::span<const NativeMethod> class_methods() { return kClassMethods; }

}  // namespace regionlab::shell
