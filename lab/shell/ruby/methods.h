// The built-in methods. Those that take a block are written in Ruby (prelude.cpp), so that a block which sleeps or
// runs a command never has a C++ frame under it. The rest are tables of C++ functions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lab/shell/ruby/host.h"
#include "lab/shell/ruby/values.h"

namespace regionlab::shell {

struct Call {
  Heap& heap;
  Host& host;
  std::string_view name;
  Value self;
  std::span<const Value> arguments;
  Value block;
  Value delegate;  // set to a block to have it answer instead, given the receiver and the arguments

  bool has(std::size_t index) const { return index < arguments.size(); }
  std::int64_t integer(std::size_t index) const { return expect_integer(heap, arguments[index]); }
  std::int64_t integer_or(std::size_t index, std::int64_t otherwise) const {
    return has(index) ? integer(index) : otherwise;
  }
  std::size_t count(std::size_t index) const;  // refuses a negative one
  const std::string& string(std::size_t index) const { return expect_string(heap, arguments[index]).bytes; }

  // The receiver, which must be of this kind.
  template <typename Kind>
  Kind& as() const {
    return *heap.find<Kind>(self);
  }
};

struct NativeMethod {
  std::string_view names;  // with spaces between aliases
  std::size_t least, most;
  Value (*run)(Call& call);
};

enum class Owner : std::uint8_t {
  kernel,  // called without a receiver
  object,
  number,
  string,
  enumerable,
  array,
  hash,
  range,
  time,
  pattern,
  classes,  // named as in "Bytes.toBytes"
};

// One of the two is set.
struct Method {
  const NativeMethod* native = nullptr;
  std::shared_ptr<const Code> code;
};

// Null if there is none.
const Method* find_method(Heap& heap, const Value& receiver, std::string_view name);
const Method* find_function(std::string_view name);

// For suggestions.
std::vector<std::string> method_names(Heap& heap, const Value& receiver);
std::vector<std::string> function_names();

// The tables, one to a file.
std::span<const NativeMethod> kernel_functions();
std::span<const NativeMethod> object_methods();
std::span<const NativeMethod> number_methods();
std::span<const NativeMethod> string_methods();
std::span<const NativeMethod> pattern_methods();
std::span<const NativeMethod> array_methods();
std::span<const NativeMethod> hash_methods();
std::span<const NativeMethod> range_methods();
std::span<const NativeMethod> time_methods();
std::span<const NativeMethod> class_methods();

struct PreludePart {
  Owner owner;
  std::string_view prefix;  // "Array." for methods of that class itself
  std::string_view source;
};
std::span<const PreludePart> prelude();

// Ruby's sprintf.
std::string format_values(Heap& heap, std::string_view format, std::span<const Value> values);

// The part of a string or array of `size` that [index], [start, count] or [range] selects.
struct Slice {
  std::size_t first = 0, count = 0;
  bool is_one_item = false;
};
std::optional<Slice> slice_of(Heap& heap, std::span<const Value> selector, std::size_t size);

}  // namespace regionlab::shell
