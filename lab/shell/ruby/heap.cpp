#include "lab/shell/ruby/heap.h"

#include <algorithm>

#include "lab/shell/ruby/limits.h"

namespace regionlab::shell {
namespace {

// Fixed figures and not sizeof, so that every compiler meets a limit at the same step.
constexpr std::size_t kObjectBytes = 128;
constexpr std::size_t kValueBytes = 16;
constexpr std::size_t kBytesPerStep = 128;

std::size_t weight(const Object& object) {
  std::size_t bytes = kObjectBytes;
  if (const auto* string = std::get_if<String>(&object)) bytes += string->bytes.size();
  if (const auto* symbol = std::get_if<Symbol>(&object)) bytes += symbol->name.size();
  if (const auto* array = std::get_if<Array>(&object)) bytes += array->items.size() * kValueBytes;
  if (const auto* scope = std::get_if<Scope>(&object)) bytes += scope->slots.size() * kValueBytes;
  if (const auto* instance = std::get_if<Instance>(&object)) bytes += instance->text.size();
  if (const auto* problem = std::get_if<Problem>(&object)) bytes += 2 * problem->message.en.size();
  if (const auto* pattern = std::get_if<Pattern>(&object)) bytes += pattern->bytes();
  if (const auto* hash = std::get_if<Hash>(&object)) {
    for (const auto& [spelling, position] : hash->positions()) bytes += kObjectBytes + spelling.size();
  }
  return bytes;
}

void add_references(const Object& object, std::vector<Value>& to) {
  if (const auto* array = std::get_if<Array>(&object)) {
    to.append_range(array->items);
  } else if (const auto* hash = std::get_if<Hash>(&object)) {
    for (const auto& [key, value] : hash->entries()) to.insert(to.end(), {key, value});
    to.push_back(hash->fallback());
  } else if (const auto* range = std::get_if<Range>(&object)) {
    to.insert(to.end(), {range->first, range->last});
  } else if (const auto* scope = std::get_if<Scope>(&object)) {
    to.append_range(scope->slots);
    to.push_back(scope->outer);
  } else if (const auto* closure = std::get_if<Closure>(&object)) {
    to.insert(to.end(), {closure->scope, closure->self, closure->block});
  } else if (const auto* instance = std::get_if<Instance>(&object)) {
    for (const auto& [name, value] : instance->attributes) to.push_back(value);
  }
}

[[noreturn]] void out_of_memory() {
  fail(kLimitError, text("the script holds more than {} MB. Set its large variables to nil.",
                         "脚本占用的内存超过了 {} MB。请把大的变量设为 nil。", kMaxHeapBytes >> 20));
}

}  // namespace

Value Heap::make(Object object) {
  if (const auto* string = std::get_if<String>(&object)) check_string_size(string->bytes.size());
  if (const auto* array = std::get_if<Array>(&object)) check_item_count(array->items.size());
  note_growth(weight(object));
  if (free_.empty()) {
    if (places_ == pages_.size() * kPageSize) pages_.emplace_back(kPageSize);
    free_.push_back(places_++);
  }
  const Ref ref{free_.back()};
  free_.pop_back();
  at(ref.index) = std::move(object);
  return ref;
}

Value Heap::make_pattern(const std::string& source, const std::string& flags) {
  if (patterns_.size() > kMostPatterns) patterns_.clear();
  return make(patterns_.try_emplace({source, flags}, source, flags).first->second);
}

void Heap::append(String& string, std::string_view more) {
  check_string_size(string.bytes.size() + more.size());
  note_growth(more.size());
  string.bytes += more;
}

void Heap::append(Array& array, const Value& item) {
  check_item_count(array.items.size() + 1);
  note_growth(kValueBytes);
  array.items.push_back(item);
}

void Heap::note_growth(std::size_t bytes) {
  spend(bytes / kBytesPerStep);
  new_bytes_ += bytes;
  // Nothing is collected within an instruction, so one instruction must not be able to take it all.
  if (new_bytes_ > next_collection_ + kMaxHeapBytes) out_of_memory();
}

void Heap::collect(std::vector<Value> roots) {
  std::vector<bool> reached(places_);
  std::uint32_t kept = 0;
  std::size_t live_bytes = 0;
  while (!roots.empty()) {
    const Value value = roots.back();
    roots.pop_back();
    const Ref* ref = std::get_if<Ref>(&value);
    if (ref == nullptr || reached[ref->index]) continue;
    reached[ref->index] = true;
    kept = std::max(kept, ref->index + 1);
    live_bytes += weight(at(ref->index));
    add_references(at(ref->index), roots);
  }

  free_.clear();
  for (std::uint32_t index = std::exchange(places_, kept); index-- > 0;) {
    if (reached[index]) continue;
    at(index) = std::monostate{};
    if (index < kept) free_.push_back(index);
  }
  // Those that the next round of garbage will need stay.
  pages_.resize(std::min(pages_.size(), (kept + kLeastBetweenCollections / kObjectBytes) / kPageSize + 1));
  // Waiting for as much again as this one had to look at keeps the cost per allocation constant.
  new_bytes_ = 0;
  next_collection_ = std::clamp(std::max(live_bytes, kept * kObjectBytes), kLeastBetweenCollections, kMaxHeapBytes / 2);
  if (live_bytes > kMaxHeapBytes) out_of_memory();
}

void check_string_size(std::size_t bytes) {
  if (bytes <= kMaxStringBytes) return;
  fail(kLimitError, text("a string may hold at most {} MB.", "字符串最长 {} MB。", kMaxStringBytes >> 20));
}

void check_item_count(std::size_t count) {
  if (count <= kMaxItems) return;
  fail(kLimitError, text("an array or hash may hold at most {} items. Loop with each instead.",
                         "数组或哈希最多容纳 {} 个元素。请改用 each 逐个处理。", kMaxItems));
}

}  // namespace regionlab::shell
