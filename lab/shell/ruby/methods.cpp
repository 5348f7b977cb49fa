#include "lab/shell/ruby/methods.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "lab/shell/ruby/compiler.h"
#include "lab/shell/ruby/java.h"
#include "lab/shell/ruby/parser.h"

namespace regionlab::shell {
namespace {

constexpr std::size_t kOwners = static_cast<std::size_t>(Owner::classes) + 1;

// For one name, the method that each Owner has, if any.
using Namesakes = std::array<std::optional<Method>, kOwners>;

class Library {
 public:
  Library() {
    add(Owner::kernel, kernel_functions());
    add(Owner::object, object_methods());
    add(Owner::number, number_methods());
    add(Owner::string, string_methods());
    add(Owner::string, pattern_methods());
    add(Owner::array, array_methods());
    add(Owner::hash, hash_methods());
    add(Owner::range, range_methods());
    add(Owner::time, time_methods());
    add(Owner::classes, class_methods());
    for (const PreludePart& part : prelude()) add(part);
    for (std::vector<std::string>& names : names_) std::ranges::sort(names);
  }

  // That of the first owner that has one.
  const Method* find(std::span<const Owner> owners, std::string_view name) const {
    const auto found = methods_.find(name);
    if (found == methods_.end()) return nullptr;
    for (const Owner owner : owners) {
      if (const auto& method = found->second[static_cast<std::size_t>(owner)]) return &*method;
    }
    return nullptr;
  }

  // Sorted.
  const std::vector<std::string>& names(Owner owner) const { return names_[static_cast<std::size_t>(owner)]; }

 private:
  void add(Owner owner, std::string_view name, Method method) {
    const std::string key = owner == Owner::classes ? java_spelling(name) : std::string(name);
    std::optional<Method>& place = methods_[key][static_cast<std::size_t>(owner)];
    if (place) return;
    place = std::move(method);
    names_[static_cast<std::size_t>(owner)].push_back(key);
  }

  void add(Owner owner, std::span<const NativeMethod> methods) {
    for (const NativeMethod& method : methods) {
      for (const std::string_view name : split(method.names, ' ')) add(owner, name, {.native = &method});
    }
  }

  // The source is one `begin ... end`, whose parts are then its methods.
  void add(const PreludePart& part) {
    Variables none;
    const auto code = compile(Parser(part.source, Quotes::strict, none).parse_line(), nullptr);
    for (const auto& method : code->parts) add(part.owner, std::string(part.prefix) + method->name, {.code = method});
  }

  absl::flat_hash_map<std::string, Namesakes> methods_;
  std::array<std::vector<std::string>, kOwners> names_;
};

const Library& library() {
  static const Library kLibrary;
  return kLibrary;
}

// Where a receiver's methods are looked for, in order.
std::array<Owner, 3> owners_of(Heap& heap, const Value& receiver) {
  Owner own = Owner::object;
  if (is_number(heap, receiver)) {
    own = Owner::number;
  } else if (heap.find<String>(receiver) != nullptr) {
    own = Owner::string;
  } else if (heap.find<Array>(receiver) != nullptr) {
    own = Owner::array;
  } else if (heap.find<Hash>(receiver) != nullptr) {
    own = Owner::hash;
  } else if (heap.find<Range>(receiver) != nullptr) {
    own = Owner::range;
  } else if (heap.find<Moment>(receiver) != nullptr) {
    own = Owner::time;
  } else if (heap.find<Pattern>(receiver) != nullptr) {
    own = Owner::pattern;
  }
  const bool enumerates = own == Owner::array || own == Owner::hash || own == Owner::range;
  return {own, enumerates ? Owner::enumerable : Owner::object, Owner::object};
}

}  // namespace

std::size_t Call::count(std::size_t index) const {
  if (integer(index) < 0) bad_argument(text("{} needs a count of 0 or more.", "{} 需要一个不小于 0 的数量。", name));
  return static_cast<std::size_t>(integer(index));
}

const Method* find_method(Heap& heap, const Value& receiver, std::string_view name) {
  if (const auto* type = heap.find<Class>(receiver)) {
    if (type->name == "Random" && name == "rand") return find_function(name);
    const std::string path = java_spelling(type->name + "." + std::string(name));
    if (const Method* method = library().find(std::array{Owner::classes}, path)) return method;
  }
  return library().find(owners_of(heap, receiver), name);
}

const Method* find_function(std::string_view name) { return library().find(std::array{Owner::kernel}, name); }

std::vector<std::string> method_names(Heap& heap, const Value& receiver) {
  std::vector<std::string> names;
  for (const Owner owner : owners_of(heap, receiver)) names.append_range(library().names(owner));
  if (const auto* type = heap.find<Class>(receiver)) {
    for (const NativeMethod& method : class_methods()) {
      for (const std::string_view name : split(method.names, ' ')) {
        if (name.starts_with(type->name + ".")) names.emplace_back(name.substr(type->name.size() + 1));
      }
    }
  }
  return names;
}

std::vector<std::string> function_names() { return library().names(Owner::kernel); }

std::optional<Slice> slice_of(Heap& heap, std::span<const Value> selector, std::size_t size) {
  const auto end = static_cast<std::int64_t>(size);
  const auto position = [&](const Value& index) {
    const std::int64_t given = expect_integer(heap, index);
    return given < 0 ? given + end : std::min(given, end + 1);
  };
  const auto* range = heap.find<Range>(selector[0]);
  const std::int64_t first = position(range != nullptr ? range->first : selector[0]);
  const bool is_one_item = range == nullptr && selector.size() == 1;
  if (first < 0 || first > end || (is_one_item && first == end)) return std::nullopt;
  std::int64_t count = 1;
  if (range != nullptr) {
    const std::int64_t last = is_nil(range->last) ? end : std::max<std::int64_t>(position(range->last), -1);
    count = std::max<std::int64_t>(last - first + (range->excludes_last ? 0 : 1), 0);
  } else if (!is_one_item) {
    count = expect_integer(heap, selector[1]);
    if (count < 0) return std::nullopt;
  }
  return Slice{static_cast<std::size_t>(first), static_cast<std::size_t>(std::min(count, end - first)), is_one_item};
}

}  // namespace regionlab::shell
