#include "lab/scenario/document.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "base/typed_text.h"
#include "lab/scenario/read/yaml_advice.h"

namespace regionlab {

std::string Node::place() const { return line == 0 ? origin : fmt::format("{}:{}", origin, line); }

void Node::fail(const Text& why) const {
  constexpr Phrase kFolded{"\nYAML has joined these lines into one. Start each with a dash, or put | after the colon.",
                           "\nYAML 把这几行连成了一行。请在每行前加短横线，或在冒号后加 |。"};
  throw InputError(text("{}: {}{}", "{}：{}{}", place(), why, is_folded ? kFolded : Phrase{}));
}

const Node* Node::find(std::string_view name) const {
  const auto found = std::ranges::find(as_map(), name, &Node::key);
  return found == as_map().end() || found->kind == Kind::nothing ? nullptr : &*found;
}

void Node::allow_only(std::span<const std::string_view> keys) const {
  for (const Node& item : as_map()) {
    if (std::ranges::contains(keys, item.key)) continue;
    const std::vector<std::string> known(keys.begin(), keys.end());
    // What YAML does not take for a key with its value becomes a key alone.
    Text advice = item.kind == Kind::nothing ? advice_on_line(item.key) : Text{};
    if (advice.empty() && item.kind == Kind::nothing && !near_miss(item.key, known)) {
      advice = {" Inside { }, a value that holds a comma needs quotes.", "在 { } 中，含逗号的值必须加引号。"};
    }
    item.fail(text("There is no key '{:.60}' here.", "此处不支持键 '{:.60}'。", item.key) +
              (advice.empty() ? suggest(item.key, known) : advice));
  }
}

std::span<const Node> Node::as_map() const {
  if (kind == Kind::list || kind == Kind::scalar) {
    fail(text("`{}` takes keys with values, as in {{key: value}}.", "`{}` 应为键值对，如 {{key: value}}。", key) +
         (kind == Kind::list ? Text{" Leave out the dashes.", "请去掉前面的短横线。"} : advice_on_line(scalar)));
  }
  return items;
}

std::span<const Node> Node::as_list(std::size_t most) const {
  if (kind == Kind::scalar || kind == Kind::map) return {this, 1};
  if (items.size() > most) fail(text("`{}` takes at most {} entries.", "`{}` 最多只能有 {} 项。", key, most));
  return items;
}

const std::string& Node::as_string() const {
  if (kind == Kind::map && !items.empty() && items.front().kind == Kind::nothing) {
    fail(text("YAML reads {{{1}}} without quotes as a map. Write {0}: \"{{{1}}}\".",
              "不加引号时，YAML 会把 {{{1}}} 当作映射。请写成 {0}: \"{{{1}}}\"。", key, items.front().key));
  }
  if (kind == Kind::nothing) fail(text("`{:.60}` has no value.", "`{:.60}` 没有值。", key) + advice_on_line(key));
  if (kind != Kind::scalar) {
    fail(text("`{}` takes a single value. Put it in quotes if it holds [ ], {{ }} or a colon.",
              "`{}` 应为单个值。若其中含有 [ ]、{{ }} 或冒号，请加引号。", key));
  }
  return scalar;
}

std::string Node::as_word() const { return std::string(trim(with_ascii_forms(as_string()))); }

// YAML 1.1, which many tools still write, also has yes and no.
bool Node::as_flag() const {
  const std::string word = to_lower(as_word());
  if (word == "yes" || word == "on") return true;
  return word != "no" && word != "off" && as_choice({"false", "true"}) == 1;
}

Text Node::as_text() const {
  if (kind != Kind::map) return Text::verbatim(trim(as_string()));
  allow_only({"en", "zh"});
  const Node* en = find("en");
  const Node* zh = find("zh");
  if (en == nullptr && zh == nullptr) return {};
  return {std::string(trim((en != nullptr ? en : zh)->as_string())),
          std::string(trim((zh != nullptr ? zh : en)->as_string()))};
}

std::int64_t Node::as_integer(std::int64_t least, std::int64_t most) const {
  const std::string digits = without_digit_groups(as_word());
  std::optional<std::int64_t> number = parse_integer(digits);
  if (const auto real = parse_number(digits); !number && real && *real > -0x1p53 && *real < 0x1p53) {
    if (const auto whole = static_cast<std::int64_t>(*real); static_cast<double>(whole) == *real) number = whole;
  }
  if (!number || *number < least || *number > most) {
    fail(text("`{}` cannot be '{:.40}'. It takes a whole number from {} to {}.",
              "`{}` 不能是 '{:.40}'，应为 {} 到 {} 之间的整数。", key, scalar, least, most));
  }
  return *number;
}

std::int64_t Node::as_size(std::int64_t most) const {
  // 1,500MB could be meant as one and a half.
  const std::string word = as_word();
  const auto size = parse_size(parse_integer(without_digit_groups(word)) ? without_digit_groups(word) : word);
  if (!size || *size > most) {
    fail(text("`{}` cannot be '{:.40}'. It takes a size of at most {}, such as 100 or 4KB.",
              "`{}` 不能是 '{:.40}'，应为不超过 {} 的大小，如 100 或 4KB。", key, scalar, format_size(most)));
  }
  return *size;
}

Duration Node::as_duration() const {
  const auto duration = parse_duration(as_word(), 1_s);
  if (!duration) {
    fail(text("`{}` cannot be '{:.40}'. It takes a time such as 500ms, 20s or 5m.",
              "`{}` 不能是 '{:.40}'，应为时长，如 500ms、20s 或 5m。", key, scalar));
  }
  return *duration;
}

std::size_t Node::as_choice(std::span<const std::string> choices) const {
  const auto found = std::ranges::find(choices, to_lower(as_word()));
  if (found == choices.end()) {
    fail(text("`{}` cannot be '{:.40}'.", "`{}` 不能是 '{:.40}'。", key, scalar) + suggest(scalar, choices));
  }
  return static_cast<std::size_t>(found - choices.begin());
}

std::size_t Node::as_choice(std::initializer_list<std::string_view> choices) const {
  return as_choice(std::vector<std::string>(choices.begin(), choices.end()));
}

}  // namespace regionlab
