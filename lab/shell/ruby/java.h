// The little of Java that scripts reach through JRuby: package paths, Bytes, filter objects and getters.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/model/scan.h"
#include "lab/shell/ruby/heap.h"

namespace regionlab::shell {

// What scripts for HBase's Java client start with. They are refused by name.
inline constexpr std::string_view kJavaClientClasses[] = {
    "ConnectionFactory", "Delete", "Get", "HBaseAdmin", "HBaseConfiguration", "HTable", "Put", "Scan", "TableName"};

// JRuby takes both toBytes and to_bytes; they have the same spelling here.
std::string java_spelling(std::string_view name);

// A method that no table lists: a step along a package path, a constant, a constructor, a getter or a setter.
// Nothing if the receiver has no such method.
std::optional<Value> call_java(Heap& heap, const Value& receiver, std::string_view name,
                               std::span<const Value> arguments);

// Null if the value is no filter object.
std::shared_ptr<const store::FilterSpec> filter_object(Heap& heap, const Value& value);

// The methods of Bytes that read bytes, such as toLong, which are also the converters of `get` and `scan`.
Value decode_bytes(Heap& heap, std::string_view method, std::string_view bytes);

// `value` in its last `size` bytes, big-endian.
std::string big_endian(std::int64_t value, std::size_t size);

}  // namespace regionlab::shell
