// The methods of arrays, hashes and ranges that take no block.
#include <algorithm>
#include <iterator>

#include "lab/shell/ruby/java.h"
#include "lab/shell/ruby/methods.h"

namespace regionlab::shell {
namespace {

std::vector<Value>& items(Call& call) { return call.as<Array>().items; }

Value select(Call& call) {
  const auto slice = slice_of(call.heap, call.arguments, items(call).size());
  if (!slice) return {};
  const auto part = std::span(items(call)).subspan(slice->first, slice->count);
  return slice->is_one_item ? part[0] : call.heap.make_array({part.begin(), part.end()});
}

std::size_t position(Call& call, std::size_t size) {
  const std::int64_t index = call.integer(0) + (call.integer(0) < 0 ? static_cast<std::int64_t>(size) : 0);
  if (index < 0)
    fail("IndexError", text("index {} is before the array's start.", "下标 {} 超出了数组的开头。", call.integer(0)));
  check_item_count(static_cast<std::size_t>(index));
  return static_cast<std::size_t>(index);
}

Value store(Call& call) {
  const std::size_t index = position(call, items(call).size());
  while (items(call).size() <= index) call.heap.append(call.as<Array>(), {});
  return items(call)[index] = call.arguments[1];
}

Value insert(Call& call) {
  const std::size_t index = position(call, items(call).size() + 1);
  while (items(call).size() < index) call.heap.append(call.as<Array>(), {});
  const auto old_size = std::ssize(items(call));
  for (const Value& item : call.arguments.subspan(1)) call.heap.append(call.as<Array>(), item);
  call.heap.spend((items(call).size() - index) / 16);
  std::rotate(items(call).begin() + static_cast<std::ptrdiff_t>(index), items(call).begin() + old_size,
              items(call).end());
  return call.self;
}

Value remove_at(Call& call) {
  const auto slice = slice_of(call.heap, call.arguments, items(call).size());
  if (!slice || !slice->is_one_item) return {};
  const Value item = items(call)[slice->first];
  call.heap.spend((items(call).size() - slice->first) / 64);
  items(call).erase(items(call).begin() + static_cast<std::ptrdiff_t>(slice->first));
  return item;
}

Value join(Call& call) {
  const std::string separator = call.has(0) ? call.string(0) : "";
  const std::vector<Value> all = flatten(call.heap, items(call));
  String joined;
  for (const Value& item : all) {
    if (&item != all.data()) call.heap.append(joined, separator);
    call.heap.append(joined, to_text(call.heap, item));
  }
  return call.heap.make(std::move(joined));
}

Value multiply(Call& call) {
  if (call.heap.find<String>(call.arguments[0]) != nullptr) return join(call);
  Array repeated;
  for (std::size_t left = call.count(0); left > 0 && !items(call).empty(); --left) {
    for (const Value& item : items(call)) call.heap.append(repeated, item);
  }
  return call.heap.make(std::move(repeated));
}

Value rearranged(Call& call) {
  std::vector<Value> all = items(call);
  if (call.name == "reverse") {
    std::ranges::reverse(all);
  } else if (call.name == "shuffle") {
    call.host.random().shuffle(all);
  } else {
    std::ranges::stable_sort(all, [&](const Value& a, const Value& b) { return std::is_lt(order(call.heap, a, b)); });
  }
  return call.heap.make_array(std::move(all));
}

// The big-endian numbers that row keys are made of.
Value pack(Call& call) {
  constexpr std::pair<std::string_view, std::size_t> kSizes[] = {{"q>", 8}, {"Q>", 8}, {"l>", 4}, {"L>", 4}, {"N", 4},
                                                                 {"s>", 2}, {"S>", 2}, {"n", 2},  {"C", 1},  {"c", 1}};
  String packed{.binary = true};
  std::size_t used = 0;
  for (std::string_view format = call.string(0); !format.empty();) {
    const auto* found = std::ranges::find_if(kSizes, [&](const auto& size) { return format.starts_with(size.first); });
    if (found == std::end(kSizes)) {
      bad_argument(text("pack knows q>, Q>, l>, L>, N, s>, S>, n, C and c, each with an optional *.",
                        "pack 支持 q>、Q>、l>、L>、N、s>、S>、n、C 和 c，后面可以加 *。"));
    }
    format.remove_prefix(found->first.size());
    const std::size_t until = format.starts_with('*') ? items(call).size() : used + 1;
    if (format.starts_with('*')) format.remove_prefix(1);
    if (until > items(call).size()) bad_argument(text("too few items to pack.", "pack 的元素不够。"));
    while (used < until)
      call.heap.append(packed, big_endian(expect_integer(call.heap, items(call)[used++]), found->second));
  }
  return call.heap.make(std::move(packed));
}

constexpr NativeMethod kArrayMethods[] = {
    {"[] slice at get", 1, 2, select},
    {"[]=", 2, 2, store},
    {"length size", 0, 0, [](Call& call) { return count_value(items(call).size()); }},
    {"<< push append add", 0, kAnyNumber,
     [](Call& call) {
       for (const Value& item : call.arguments) call.heap.append(call.as<Array>(), item);
       return call.self;
     }},
    {"insert", 1, kAnyNumber, insert},
    {"delete_at", 1, 1, remove_at},
    {"replace", 1, 1,
     [](Call& call) {
       items(call) = items_of(call.heap, call.arguments[0]);
       call.heap.note_growth(items(call).size() * 16);
       return call.self;
     }},
    {"+", 1, 1,
     [](Call& call) {
       std::vector<Value> all = items(call);
       all.append_range(expect_array(call.heap, call.arguments[0]).items);
       return call.heap.make_array(std::move(all));
     }},
    {"*", 1, 1, multiply},
    {"join", 0, 1, join},
    {"reverse shuffle sorted", 0, 0, rearranged},
    {"flatten", 0, 1,
     [](Call& call) { return call.heap.make_array(flatten(call.heap, items(call), call.integer_or(0, -1))); }},
    {"to_a", 0, 0, [](Call& call) { return call.self; }},
    {"pack", 1, 1, pack},
};

Value look_up(Call& call) {
  Hash& hash = call.as<Hash>();
  if (const Value* value = hash_find(call.heap, hash, call.arguments[0])) return *value;
  if (call.heap.find<Closure>(hash.fallback()) != nullptr) call.delegate = hash.fallback();
  return hash.fallback();
}

Value hash_parts(Call& call) {
  std::vector<Value> parts;
  for (const auto& [key, value] : call.as<Hash>().entries()) {
    if (call.name == "to_a") {
      parts.push_back(call.heap.make_array({key, value}));
    } else {
      parts.push_back(call.name == "keys" ? key : value);
    }
  }
  return call.heap.make_array(std::move(parts));
}

constexpr NativeMethod kHashMethods[] = {
    {"[] get", 1, 1, look_up},
    {"[]= store put", 2, 2,
     [](Call& call) {
       hash_store(call.heap, call.as<Hash>(), call.arguments[0], call.arguments[1]);
       return call.arguments[1];
     }},
    {"key? has_key? include? member?", 1, 1,
     [](Call& call) -> Value { return hash_find(call.heap, call.as<Hash>(), call.arguments[0]) != nullptr; }},
    {"delete", 1, 1, [](Call& call) { return call.as<Hash>().remove(inspect(call.heap, call.arguments[0])); }},
    {"length size", 0, 0, [](Call& call) { return count_value(call.as<Hash>().size()); }},
    {"keys values to_a", 0, 0, hash_parts},
    {"clear", 0, 0,
     [](Call& call) {
       call.as<Hash>() = Hash(call.as<Hash>().fallback());
       return call.self;
     }},
};

Value covers(Call& call) {
  const Range& range = call.as<Range>();
  if (!std::is_lteq(compare(call.heap, range.first, call.arguments[0]))) return false;
  const std::partial_ordering to_last = compare(call.heap, call.arguments[0], range.last);
  return is_nil(range.last) || (range.excludes_last ? std::is_lt(to_last) : std::is_lteq(to_last));
}

constexpr NativeMethod kRangeMethods[] = {
    {"begin", 0, 0, [](Call& call) { return call.as<Range>().first; }},
    {"end", 0, 0, [](Call& call) { return call.as<Range>().last; }},
    {"exclude_end?", 0, 0, [](Call& call) -> Value { return call.as<Range>().excludes_last; }},
    {"to_a", 0, 0, [](Call& call) { return call.heap.make_array(items_of(call.heap, call.self)); }},
    {"=== include? member? cover?", 1, 1, covers},
};

}  // namespace

std::span<const NativeMethod> array_methods() { return kArrayMethods; }
std::span<const NativeMethod> hash_methods() { return kHashMethods; }
std::span<const NativeMethod> range_methods() { return kRangeMethods; }

}  // namespace regionlab::shell
