#include "lab/shell/arguments.h"

#include <algorithm>

#include "base/characters.h"
#include "base/strings.h"

namespace regionlab::shell {
namespace {

// HBase takes the letters of any language. This takes whatever is not ASCII for one.
void check_name(std::string_view name, std::string_view part, std::string_view also_allowed) {
  if (part.empty()) {
    bad_argument(text("a table's name must not be empty, nor its namespace.", "表名和命名空间都不能为空。"));
  }
  for (const char& c : part) {
    const bool is_first = &c == part.data();
    if (is_word_character(c) || (c & 0x80) != 0 || (also_allowed.contains(c) && !is_first)) continue;
    bad_argument(text("Illegal character <{}> in the table name '{}'. Use letters, digits and _, and after the first "
                      "character also - and a period.",
                      "表名 '{1}' 里有非法字符 <{0}>。只能用字母、数字和 _，第一个字符之后还可以用 - 和英文句点。",
                      excerpt({&c, 1}), excerpt(name)),
                 name);
  }
}

}  // namespace

TableName table_name(Heap& heap, const Value& value) {
  const auto* object = heap.find<Instance>(value);
  if (object == nullptr && heap.find<String>(value) == nullptr)
    wrong_type(heap, value, {"a table's name in quotes", "带引号的表名"});
  const std::string name = to_text(heap, value);
  check_name(name, namespace_of(name), "");
  check_name(name, qualifier_of(name), "-.");
  return namespace_of(name) == "default" ? std::string(qualifier_of(name)) : name;
}

Value table_object(Heap& heap, const std::string& name) {
  return heap.make(Instance{std::string(kTableClass), name, {{"Name", heap.make_string(name)}}});
}

Bytes row_key(Heap& heap, const Value& value) {
  Bytes row = to_text(heap, value);
  if (row.empty())
    bad_argument(
        text("Row length is 0. A row key needs at least one byte.", "Row length is 0。行键至少要有一个字节。"));
  if (row.size() > kMaxRowLength) {
    bad_argument(text("Row length {} is > {}.", "行键长 {} 字节，超过了上限 {}。", row.size(), kMaxRowLength));
  }
  return row;
}

ColumnName column_name(Heap& heap, const Value& value) {
  const auto* symbol = heap.find<Symbol>(value);
  std::string_view name = symbol != nullptr ? symbol->name : expect_string(heap, value).bytes;
  const auto take_part = [&] {
    const std::string_view part = name.substr(0, name.find(':'));
    name.remove_prefix(std::min(part.size() + 1, name.size()));
    return std::string(part);
  };
  if (!name.contains(':')) return {{take_part()}};
  ColumnName parsed{{take_part()}};
  parsed.column.qualifier = take_part();
  parsed.converter = name;
  return parsed;
}

Timestamp timestamp(Heap& heap, const Value& value) {
  if (!is_number(heap, value))
    wrong_type(heap, value, {"a timestamp, which is a number without quotes", "时间戳（不带引号的数字）"});
  const Timestamp given = expect_integer(heap, value);
  if (given < 0)
    bad_argument(text("Timestamp cannot be negative. ts={}", "时间戳不能为负数：ts={}", given), std::to_string(given));
  return given;
}

std::int64_t loose_integer(Heap& heap, const Value& value) {
  const auto* string = heap.find<String>(value);
  const auto parsed = string != nullptr ? parse_integer(string->bytes) : std::nullopt;
  return parsed ? *parsed : expect_integer(heap, value);
}

bool loose_boolean(Heap& heap, const Value& value) {
  const auto parsed = parse_boolean(to_text(heap, value));
  if (!parsed) wrong_type(heap, value, {"true or false", " true 或 false"});
  return *parsed;
}

std::size_t choose(std::string_view word, std::string_view option, const std::vector<std::string>& choices) {
  const auto found = std::ranges::find(choices, word);
  if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  bad_argument(text("{} cannot be '{}'.{}", "{} 不能是 '{}'。{}", option, excerpt(word), suggest(word, choices)), word);
}

NodeId server_node(const Command& command, const std::string& name) {
  const auto node = parse_node(std::string_view(name).substr(0, name.find_first_of(",:")));
  const std::size_t servers = command.context().count(Role::server);
  if (!node || role_of(*node) != Role::server || node->number > servers) {
    bad_argument(text("there is no region server '{}'. They are rs1 to rs{}.",
                      "没有名为 '{}' 的 RegionServer，只有 rs1 到 rs{}。", excerpt(name), servers),
                 name);
  }
  return *node;
}

Pattern name_pattern(const Command& command, std::size_t index) {
  if (const auto* pattern = command.heap().find<Pattern>(command.argument(index))) return *pattern;
  return Pattern(command.optional_string(index).value_or(".*"));
}

Options::Options(Heap& heap, const Value& hash) : heap_(heap) {
  if (is_nil(hash)) return;
  for (const auto& [key, value] : expect_hash(heap, hash).entries()) {
    if (!is_nil(value)) entries_.emplace_back(to_text(heap, key), value);
  }
}

bool Options::has(std::string_view key) const {
  return std::ranges::contains(entries_, key, &std::pair<std::string, Value>::first);
}

std::optional<Value> Options::take(std::string_view key) {
  if (entries_.empty()) return std::nullopt;
  asked_for_.emplace_back(key);
  const auto found = std::ranges::find(entries_, key, &std::pair<std::string, Value>::first);
  if (found == entries_.end()) return std::nullopt;
  const Value value = found->second;
  entries_.erase(found);
  return value;
}

std::optional<std::string> Options::take_string(std::string_view key) {
  return take(key).transform([&](const Value& value) { return expect_string(heap_, value).bytes; });
}

std::optional<std::int64_t> Options::take_integer(std::string_view key) {
  return take(key).transform([&](const Value& value) {
    if (!is_number(heap_, value)) wrong_type(heap_, value, {"a number without quotes", "不带引号的数字"});
    return expect_integer(heap_, value);
  });
}

std::optional<bool> Options::take_boolean(std::string_view key) {
  return take(key).transform([&](const Value& value) {
    if (!std::holds_alternative<bool>(value))
      wrong_type(heap_, value, {"true or false without quotes", "不带引号的 true 或 false"});
    return std::get<bool>(value);
  });
}

std::optional<bool> Options::take_loose_boolean(std::string_view key) {
  return take(key).transform([&](const Value& value) { return loose_boolean(heap_, value); });
}

Properties Options::to_properties() const {
  Properties properties;
  for (const auto& [key, value] : entries_) properties[key] = to_text(heap_, value);
  return properties;
}

void Options::warn_of_left_overs(Command& command) const {
  for (const auto& [key, value] : entries_) {
    command.warn(text("{} ignores the option {}.{}", "{} 忽略了选项 {}。{}", command.name(), excerpt(key),
                      std::ranges::contains(asked_for_, key) ? Text{} : did_you_mean(key, asked_for_)));
  }
}

}  // namespace regionlab::shell
