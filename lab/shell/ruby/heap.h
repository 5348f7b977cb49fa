// Ruby's values. Objects refer to each other by index, so the whole heap can be copied like any other value.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "lab/shell/ruby/code.h"
#include "lab/shell/ruby/pattern.h"

namespace regionlab::store {
struct JavaValue;
}

namespace regionlab::shell {

struct Ref {
  std::uint32_t index = 0;

  bool operator==(const Ref&) const = default;
};

// The default is nil.
using Value = std::variant<std::monostate, bool, std::int64_t, double, Ref>;

inline bool is_nil(const Value& value) { return value.index() == 0; }
inline bool is_true(const Value& value) { return !is_nil(value) && value != Value(false); }
inline Value count_value(std::size_t count) { return static_cast<std::int64_t>(count); }

struct BigInteger {
  std::string digits;
};

struct String {
  std::string bytes;
  bool binary = false;  // Java's byte[]: its length counts bytes, not characters
};

struct Symbol {
  std::string name;
};

struct Array {
  std::vector<Value> items;
};

// A key is known by its spelling, which is its inspect().
class Hash {
 public:
  using Entry = std::pair<Value, Value>;

  explicit Hash(Value fallback = {}) : fallback_(fallback) {}

  // For a missing key: a value, or a block to ask.
  const Value& fallback() const { return fallback_; }
  std::size_t size() const { return positions_.size(); }
  // In the order of insertion.
  const std::vector<Entry>& entries() const;
  // Among those, by spelling.
  const std::map<std::string, std::size_t>& positions() const;

  Value* find(const std::string& spelling);
  void add(std::string spelling, Entry entry);
  // Its value, or nil.
  Value remove(const std::string& spelling);

 private:
  void close_gaps() const;

  // A removal leaves a gap, so that it need not renumber all later entries.
  mutable std::vector<Entry> entries_;
  mutable std::map<std::string, std::size_t> positions_;
  Value fallback_;
};

struct Range {
  Value first, last;
  bool excludes_last = false;
};

// The variables of one run of a method or block.
struct Scope {
  std::vector<Value> slots;
  Value outer;
};

// Counts the frames that a machine has made.
using FrameId = std::uint64_t;

struct Closure {
  std::shared_ptr<const Code> code;
  Value scope, self, block;
  FrameId creator = 0;  // where `break` lands
  FrameId home = 0;     // what `return` ends
  bool is_lambda = false;
};

// A Time.
struct Moment {
  std::int64_t millis = 0;
};

// A class, or in lower case a Java package.
struct Class {
  std::string name;
};

// A table, a filter, or what a command returns.
struct Instance {
  std::string class_name;
  std::string text;                         // what to_s gives; for a table, its name
  std::map<std::string, Value> attributes;  // "EncodedName" answers getEncodedName
  std::shared_ptr<const store::JavaValue> filter_part;
};

inline constexpr std::string_view kTableClass = "Hbase::Table";

using Object = std::variant<std::monostate, BigInteger, String, Symbol, Array, Hash, Range, Scope, Closure, Moment,
                            Pattern, Class, Instance, Problem>;

class Heap {
 public:
  // Pointers to objects stay valid until collect().
  Value make(Object object);
  Value make_string(std::string bytes) { return make(String{std::move(bytes)}); }
  Value make_array(std::vector<Value> items) { return make(Array{std::move(items)}); }
  // A loop that spells the same pattern again does not compile it again. Throws ScriptError.
  Value make_pattern(const std::string& source, const std::string& flags = "");
  Value make_strings(const auto& texts) {
    std::vector<Value> items;
    items.reserve(texts.size());
    for (const auto& one : texts) items.push_back(make_string(std::string(one)));
    return make_array(std::move(items));
  }

  // Null unless the value is such an object.
  template <typename Kind>
  Kind* find(const Value& value) {
    const Ref* ref = std::get_if<Ref>(&value);
    return ref == nullptr ? nullptr : std::get_if<Kind>(&at(ref->index));
  }

  // For objects that grow in place. Like make(), they throw past a limit.
  void append(String& string, std::string_view more);
  void append(Array& array, const Value& item);
  void note_growth(std::size_t bytes);

  // Work that one instruction does beyond its own step.
  void spend(std::size_t steps) { steps_ += static_cast<std::int64_t>(steps); }
  std::int64_t take_steps() { return std::exchange(steps_, 0); }

  bool wants_collection() const { return new_bytes_ > next_collection_; }
  // Frees what `roots` cannot reach, and throws if too much is left.
  void collect(std::vector<Value> roots);
  std::size_t object_count() const { return places_ - free_.size(); }

 private:
  static constexpr std::size_t kLeastBetweenCollections = std::size_t{64} << 10;

  static constexpr std::size_t kPageSize = 64;
  static constexpr std::size_t kMostPatterns = 64;

  Object& at(std::uint32_t index) { return pages_[index / kPageSize][index % kPageSize]; }

  std::vector<std::vector<Object>> pages_;  // each has its full size from the start, so that objects never move
  std::uint32_t places_ = 0;                // that are in use or in `free_`
  std::vector<std::uint32_t> free_;
  std::size_t new_bytes_ = 0;
  std::size_t next_collection_ = kLeastBetweenCollections;
  std::int64_t steps_ = 0;
  std::map<std::pair<std::string, std::string>, Pattern> patterns_;  // recent ones, by source and flags
};

// Throw if a string or a collection of this size would be past the limit. Call them before building it.
void check_string_size(std::size_t bytes);
void check_item_count(std::size_t count);

}  // namespace regionlab::shell
