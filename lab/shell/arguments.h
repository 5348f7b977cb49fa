// Reads the arguments that many commands share. Everything here throws ScriptError for one that does not suit.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/model/scan.h"
#include "engine/model/schema.h"
#include "engine/protocol/nodes.h"
#include "lab/shell/command.h"

namespace regionlab::shell {

// A string or a table object. "default:t" becomes "t".
TableName table_name(Heap& heap, const Value& value);
Value table_object(Heap& heap, const std::string& name);

// Any value serves, as its text.
Bytes row_key(Heap& heap, const Value& value);

// "family", "family:qualifier" or "family:qualifier:converter".
struct ColumnName {
  Column column;
  std::string converter;
};
ColumnName column_name(Heap& heap, const Value& value);

Timestamp timestamp(Heap& heap, const Value& value);

// These two also take their value in quotes, as in VERSIONS => '3'.
std::int64_t loose_integer(Heap& heap, const Value& value);
bool loose_boolean(Heap& heap, const Value& value);

// The position of `word` among `choices`.
std::size_t choose(std::string_view word, std::string_view option, const std::vector<std::string>& choices);

// "rs2", or a whole name such as "rs2,16020,1798761600000".
NodeId server_node(const Command& command, const std::string& name);

// The pattern that a whole name must match; any name if it was left out.
Pattern name_pattern(const Command& command, std::size_t index);

// A hash of options. Those that no one takes are left over.
class Options {
 public:
  // Nil gives none.
  Options(Heap& heap, const Value& hash);

  bool has(std::string_view key) const;
  std::optional<Value> take(std::string_view key);
  std::optional<std::string> take_string(std::string_view key);
  // As in HBase, these two refuse a value in quotes.
  std::optional<std::int64_t> take_integer(std::string_view key);
  std::optional<bool> take_boolean(std::string_view key);
  std::optional<bool> take_loose_boolean(std::string_view key);
  const std::vector<std::pair<std::string, Value>>& left_over() const { return entries_; }
  Properties to_properties() const;

  // HBase ignores them without a word.
  void warn_of_left_overs(Command& command) const;

 private:
  Heap& heap_;
  std::vector<std::pair<std::string, Value>> entries_;
  std::vector<std::string> asked_for_;
};

}  // namespace regionlab::shell
