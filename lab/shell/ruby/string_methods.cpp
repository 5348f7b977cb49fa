// Strings. Those that search with patterns are in pattern_methods.cpp.
#include <algorithm>
#include <charconv>

#include "base/characters.h"
#include "base/strings.h"
#include "lab/shell/ruby/big_integer.h"
#include "lab/shell/ruby/methods.h"

namespace regionlab::shell {
namespace {

// For methods that go through the whole string, which costs steps.
const std::string& bytes(Call& call) {
  call.heap.spend(call.as<String>().bytes.size() / 16);
  return call.as<String>().bytes;
}

std::size_t length(Call& call) { return call.as<String>().binary ? bytes(call).size() : character_count(bytes(call)); }

Value made(Call& call, std::string_view result) { return call.heap.make_string(std::string(result)); }

std::string repeat(std::string_view piece, std::size_t times) {
  if (piece.empty()) return "";
  check_string_size(std::min(times, std::size_t{1} << 31) * piece.size());
  std::string repeated;
  repeated.reserve(times * piece.size());
  while (times-- > 0) repeated += piece;
  return repeated;
}

Value add(Call& call) {
  if (is_number(call.heap, call.arguments[0])) {
    fail("TypeError", text("no implicit conversion of {} into String. Add .to_s to the number.",
                           "{} 不能直接和字符串相加，请给数字加上 .to_s。", class_of(call.heap, call.arguments[0])));
  }
  return call.heap.make(String{bytes(call) + call.string(0), call.as<String>().binary});
}

Value substring(Call& call) {
  const std::string& all = bytes(call);
  if (const auto* pattern = call.heap.find<Pattern>(call.arguments[0])) {
    const auto groups = pattern->search(all);
    const std::size_t group = call.has(1) ? call.count(1) : 0;
    return group < groups.size() ? made(call, groups[group]) : Value{};
  }
  if (const auto* part = call.heap.find<String>(call.arguments[0]))
    return all.contains(part->bytes) ? made(call, part->bytes) : Value{};
  const auto slice = slice_of(call.heap, call.arguments, length(call));
  if (!slice) return {};
  if (call.as<String>().binary) return call.heap.make(String{all.substr(slice->first, slice->count), true});
  return made(call, character_slice(all, slice->first, slice->count));
}

Value justify(Call& call) {
  const std::string filler = call.has(1) ? call.string(1) : " ";
  if (filler.empty()) bad_argument(text("the padding is empty.", "填充字符不能为空。"));
  const auto width = static_cast<std::size_t>(std::max<std::int64_t>(call.integer(0), 0));
  const std::size_t missing = width - std::min(width, length(call));
  const std::size_t left = call.name == "rjust" ? missing : (call.name == "center" ? missing / 2 : 0);
  const std::string padding = repeat(filler, missing / character_count(filler) + 1);
  return made(call, std::string(character_slice(padding, 0, left)) + bytes(call) +
                        std::string(character_slice(padding, 0, missing - left)));
}

Value strip(Call& call) {
  const std::string_view all = bytes(call);
  const std::string_view core = trim(all);
  if (core.empty() || call.name == "strip") return made(call, core);
  return made(call, call.name == "lstrip" ? std::string_view(core.begin(), all.end())
                                          : std::string_view(all.begin(), core.end()));
}

// Like Ruby's, these read what they can from the start and give 0 for nothing.
Value leading_integer(Call& call) {
  const std::int64_t base = std::clamp<std::int64_t>(call.integer_or(0, call.name == "hex" ? 16 : 10), 2, 36);
  std::string_view digits = trim(bytes(call));
  if (digits.starts_with('+')) digits.remove_prefix(1);
  if (base == 16 && digits.starts_with("0x")) digits.remove_prefix(2);
  return integer_from_digits(call.heap, digits, static_cast<int>(base));
}

Value leading_real(Call& call) {
  const std::string_view digits = trim(bytes(call));
  double value = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), value);
  return value;
}

std::vector<std::string_view> pieces(Call& call) {
  check_item_count(length(call));
  if (!call.as<String>().binary) return characters(bytes(call));
  std::vector<std::string_view> single;
  for (const char& byte : bytes(call)) single.emplace_back(&byte, 1);
  return single;
}

Value has_affix(Call& call) {
  for (std::size_t i = 0; call.has(i); ++i) {
    const std::string& all = call.as<String>().bytes;
    if (call.name == "start_with?" ? all.starts_with(call.string(i)) : all.ends_with(call.string(i))) return true;
  }
  return false;
}

// The characters of a set such as "a-z_".
std::vector<std::string> expand_set(std::string_view set) {
  const std::vector<std::string_view> given = characters(set.substr(0, 256));
  std::vector<std::string> all;
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (i + 2 < given.size() && given[i + 1] == "-" && given[i].size() == 1 && given[i + 2].size() == 1) {
      for (char32_t c = code_point_of(given[i]); c <= code_point_of(given[i + 2]); ++c)
        all.push_back({static_cast<char>(c)});
      i += 2;
    } else {
      all.emplace_back(given[i]);
    }
  }
  return all;
}

Value translate(Call& call) {
  const std::vector<std::string> from = expand_set(call.string(0));
  const std::vector<std::string> to = expand_set(call.has(1) ? call.string(1) : "");
  std::string translated;
  for (const std::string_view character : pieces(call)) {
    const auto index = static_cast<std::size_t>(std::ranges::find(from, character) - from.begin());
    call.heap.spend(1 + index / 16);
    if (index == from.size()) {
      translated += character;
    } else if (!to.empty()) {
      translated += to[std::min(index, to.size() - 1)];
    }
  }
  return made(call, translated);
}

constexpr NativeMethod kStringMethods[] = {
    {"+", 1, 1, add},
    {"*", 1, 1, [](Call& call) { return call.heap.make_string(repeat(bytes(call), call.count(0))); }},
    {"%", 1, 1,
     [](Call& call) {
       const auto* array = call.heap.find<Array>(call.arguments[0]);
       return made(call, format_values(call.heap, bytes(call), array != nullptr ? array->items : call.arguments));
     }},
    {"<< concat", 1, 1,
     [](Call& call) {
       call.heap.append(call.as<String>(), call.string(0));
       return call.self;
     }},
    {"replace", 1, 1,
     [](Call& call) {
       call.heap.note_growth(call.string(0).size());
       call.as<String>().bytes = call.string(0);
       return call.self;
     }},
    {"[] slice", 1, 2, substring},
    {"length size", 0, 0, [](Call& call) { return count_value(length(call)); }},
    {"bytesize", 0, 0, [](Call& call) { return count_value(call.as<String>().bytes.size()); }},
    {"empty?", 0, 0, [](Call& call) -> Value { return call.as<String>().bytes.empty(); }},
    {"upcase", 0, 0, [](Call& call) { return made(call, to_upper(bytes(call))); }},
    {"downcase", 0, 0, [](Call& call) { return made(call, to_lower(bytes(call))); }},
    {"reverse", 0, 0,
     [](Call& call) {
       const std::vector<std::string_view> all = pieces(call);
       String reversed{.binary = call.as<String>().binary};
       std::for_each(all.rbegin(), all.rend(), [&](std::string_view piece) { reversed.bytes += piece; });
       return call.heap.make(std::move(reversed));
     }},
    {"ljust rjust center", 1, 2, justify},
    {"strip lstrip rstrip", 0, 0, strip},
    {"to_i hex", 0, 1, leading_integer},
    {"to_f", 0, 0, leading_real},
    {"to_s", 0, 0, [](Call& call) { return call.self; }},
    {"to_sym", 0, 0, [](Call& call) { return call.heap.make(Symbol{bytes(call)}); }},
    {"to_java_bytes getBytes b", 0, 1, [](Call& call) { return call.heap.make(String{bytes(call), true}); }},
    {"force_encoding encode", 1, 2, [](Call& call) { return made(call, bytes(call)); }},
    {"chars", 0, 0, [](Call& call) { return call.heap.make_strings(pieces(call)); }},
    {"bytes", 0, 0,
     [](Call& call) {
       Array codes;
       for (const char byte : bytes(call)) call.heap.append(codes, std::int64_t{static_cast<unsigned char>(byte)});
       return call.heap.make(std::move(codes));
     }},
    {"ord", 0, 0,
     [](Call& call) -> Value {
       if (bytes(call).empty()) bad_argument(text("the string is empty.", "字符串是空的。"));
       return std::int64_t{code_point_of(first_character(bytes(call)))};
     }},
    {"include?", 1, 1, [](Call& call) -> Value { return bytes(call).contains(call.string(0)); }},
    {"start_with? end_with?", 1, kAnyNumber, has_affix},
    {"succ next", 0, 0, [](Call& call) { return made(call, successor(bytes(call))); }},
    {"tr", 2, 2, translate},
    {"delete", 1, 1, translate},
    {"hashCode hash_code hash", 0, 0, [](Call& call) -> Value { return std::int64_t{java_hash_code(bytes(call))}; }},
};

}  // namespace

std::span<const NativeMethod> string_methods() { return kStringMethods; }

}  // namespace regionlab::shell
