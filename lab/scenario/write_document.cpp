#include "lab/scenario/write_document.h"

#include <fmt/format.h>
#include <yaml-cpp/emitter.h>

#include <algorithm>

namespace regionlab {
namespace {

// Whether it reads back unchanged from after a "|".
bool is_block_of_lines(std::string_view words) {
  const auto is_control = [](unsigned char byte) { return byte < ' ' && byte != '\n'; };
  return words.ends_with('\n') && !words.ends_with("\n\n") && words.front() != ' ' && words.front() != '\n' &&
         std::ranges::none_of(words, is_control) && !words.contains("\u00A0");
}

bool fits_on_a_line(const Node& node) {
  constexpr std::array<std::string_view, 6> kShort{"cluster", "disable", "mix", "columns", "fields", "data"};
  return std::ranges::contains(kShort, node.key);
}

void emit(YAML::Emitter& out, const Node& node) {
  if (node.kind == Node::Kind::nothing) {
    out << YAML::Null;
  } else if (node.kind == Node::Kind::scalar) {
    if (node.quoted) out << (is_block_of_lines(node.scalar) ? YAML::Literal : YAML::DoubleQuoted);
    out << node.scalar;
  } else {
    const bool is_map = node.kind == Node::Kind::map;
    if (fits_on_a_line(node)) out << YAML::Flow;
    out << (is_map ? YAML::BeginMap : YAML::BeginSeq);
    for (const Node& item : node.items) {
      if (is_map && item.key.contains(':')) out << YAML::DoubleQuoted;
      if (is_map) out << item.key;
      if (is_map ? node.key == "queries" : node.key == "timeline" || node.key == "typed") out << YAML::Flow;
      emit(out, item);
    }
    out << (is_map ? YAML::EndMap : YAML::EndSeq);
  }
}

}  // namespace

std::string to_yaml(const Node& document) {
  YAML::Emitter out;
  emit(out, document);
  return std::string(out.c_str()) + '\n';
}

Node scalar(std::string key, std::string value) {
  return {.kind = Node::Kind::scalar, .key = std::move(key), .scalar = std::move(value)};
}

Node scalar(std::string key, std::int64_t value) { return scalar(std::move(key), std::to_string(value)); }

Node scalar(std::string key, Duration value) { return scalar(std::move(key), seconds_text(value)); }

Node quoted_scalar(std::string key, std::string value) {
  return {.kind = Node::Kind::scalar, .key = std::move(key), .scalar = std::move(value), .quoted = true};
}

Node map_of(std::string key, std::vector<Node> items) {
  return {.kind = Node::Kind::map, .key = std::move(key), .items = std::move(items)};
}

Node list_of(std::string key, std::vector<Node> items) {
  return {.kind = Node::Kind::list, .key = std::move(key), .items = std::move(items)};
}

Node* member(Node& map, std::string_view key) {
  const auto found = std::ranges::find(map.items, key, &Node::key);
  return found == map.items.end() ? nullptr : &*found;
}

void remove_members(Node& map, std::initializer_list<std::string_view> keys) {
  std::erase_if(map.items, [&](const Node& item) { return std::ranges::contains(keys, item.key); });
}

std::string seconds_text(Duration duration) {
  std::string digits = fmt::format("{}.{:09}", duration / 1_s, duration.nanos % (1_s).nanos);
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.ends_with('.')) digits.pop_back();
  return digits + 's';
}

}  // namespace regionlab
