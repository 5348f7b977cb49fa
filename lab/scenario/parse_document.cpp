// From YAML text to a Node, with advice for the slips that YAML invites.
#include <re2/re2.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <set>

#include "base/bytes.h"
#include "base/strings.h"
#include "lab/scenario/document.h"
#include "lab/shell/line_ends.h"

namespace regionlab {
namespace {

constexpr int kMaxDepth = 20;
constexpr std::int64_t kMaxValues = 50'000;

class Converter {
 public:
  explicit Converter(std::string origin) : origin_(std::move(origin)) {}

  Node convert(const YAML::Node& yaml, const std::string& key, const YAML::Mark& mark, int depth) {
    Node node{.key = key, .origin = origin_, .line = static_cast<std::size_t>(mark.line + 1)};
    bytes_ += std::ssize(key) + (yaml.IsScalar() ? std::ssize(yaml.Scalar()) : 0);
    if (depth > kMaxDepth || ++values_ > kMaxValues || bytes_ > 4 * kMaxDocumentSize) {
      node.fail(text("With its aliases expanded, a file may have {} values, {} of text and {} levels, and no more.",
                     "展开别名后，文件最多只能有 {} 个值、{} 文本和 {} 层嵌套。", format_count(kMaxValues),
                     format_size(4 * kMaxDocumentSize), kMaxDepth));
    }
    if (yaml.IsScalar()) {
      node.kind = Node::Kind::scalar;
      node.scalar = yaml.Scalar();
      node.quoted = yaml.Tag() != "?";
    } else if (yaml.IsSequence()) {
      node.kind = Node::Kind::list;
      for (const YAML::Node& item : yaml) {
        if (!item.IsNull()) node.items.push_back(convert(item, key, item.Mark(), depth + 1));
      }
    } else if (yaml.IsMap()) {
      node.kind = Node::Kind::map;
      add_entries(yaml, node, depth);
    }
    require_utf8(node);
    if (yaml.Style() == YAML::EmitterStyle::Flow) require_whole_calls(node);
    return node;
  }

 private:
  void add_entries(const YAML::Node& yaml, Node& map, int depth) {
    std::set<std::string> keys;
    std::vector<Node> inherited;
    for (const auto& entry : yaml) {
      const std::string key = entry.first.IsScalar() ? entry.first.Scalar() : "…";
      Node item = convert(entry.second, key, entry.first.Mark(), depth + 1);
      if (key == "<<") {
        for (const Node& parent : item.as_list(kMaxValues)) inherited.append_range(parent.as_map());
      } else if (keys.insert(key).second) {
        map.items.push_back(std::move(item));
      } else {
        item.fail(text("`{}` is given twice. Keep one.", "`{}` 重复出现，请只保留一个。", key));
      }
    }
    for (Node& item : inherited) {
      if (keys.insert(item.key).second) map.items.push_back(std::move(item));
    }
  }

  static void require_utf8(const Node& node) {
    static const RE2 kAnyCharacters("(?s).*");
    if (!RE2::FullMatch(node.key, kAnyCharacters) || !RE2::FullMatch(node.scalar, kAnyCharacters)) {
      node.fail({"This is not UTF-8. Save the file as UTF-8.", "此处不是 UTF-8 编码，请将文件另存为 UTF-8。"});
    }
  }

  static void require_whole_calls(const Node& collection) {
    for (const Node& item : collection.items) {
      const std::string& words = item.kind == Node::Kind::nothing ? item.key : item.scalar;
      if (item.quoted || &item == &collection.items.back() ||
          std::ranges::count(words, '(') <= std::ranges::count(words, ')')) {
        continue;
      }
      item.fail(text("Inside [ ] or {{ }}, YAML splits '{:.60}, …' at its comma. Put the whole of it in quotes.",
                     "在 [ ] 或 {{ }} 中，YAML 会在逗号处把 '{:.60}, …' 拆开。请给整个值加上引号。", words));
    }
  }

  std::string origin_;
  std::int64_t values_ = 0;
  std::int64_t bytes_ = 0;
};

Text advice_for(std::string_view line) {
  if (line.starts_with("```")) return {" Remove the Markdown fences around it.", "请去掉首尾的 Markdown 代码围栏。"};
  if (RE2::PartialMatch(line, R"((:|^\s*-)\s+\{[^:{}]*\}[^\s,\]}])")) {
    return {" A value that starts with { needs quotes, as in key: \"{user}_{seq}\".",
            "以 { 开头的值必须加引号，如 key: \"{user}_{seq}\"。"};
  }
  if (RE2::PartialMatch(line, R"([\[{][^"']*\?)")) {
    return {" Inside [ ] or { }, a value that holds a ? needs quotes.", "在 [ ] 或 { } 中，含有 ? 的值必须加引号。"};
  }
  if (RE2::PartialMatch(line, R"(^ *\t)")) return {" Indent with spaces, not tabs.", "请用空格缩进，不要用制表符。"};
  if (line.contains('\\')) {
    return {" Between double quotes, write a backslash twice.", "在双引号中，反斜杠需要连写两个。"};
  }
  return {
      " On this line and the one before, check the indentation and the quotes, and that colons and spaces are ASCII.",
      "请检查本行和上一行的缩进与引号，并确认冒号和空格都是半角字符。"};
}

}  // namespace

Node parse_document(const std::string& yaml, const std::string& origin) {
  Node whole{.origin = origin};
  if (std::ssize(yaml) > kMaxDocumentSize)
    whole.fail(text("It is larger than {}.", "超过了 {}。", format_size(kMaxDocumentSize)));
  const bool is_utf16 = yaml.contains('\0');  // where a carriage return's byte can be half of any character
  const std::string source = is_utf16 ? yaml : shell::with_line_feeds(yaml);
  try {
    const std::vector<YAML::Node> documents = YAML::LoadAll(source);
    if (documents.empty()) return whole;
    if (documents.size() > 1) {
      whole.line = static_cast<std::size_t>(documents[1].Mark().line) + 1;
      whole.fail({"A second YAML document starts here. A file holds one; check the indentation, or use `variants`.",
                  "此处开始了第二个 YAML 文档。一个文件只能有一个，请检查缩进，或改用 `variants`。"});
    }
    return Converter(origin).convert(documents.front(), {}, documents.front().Mark(), 0);
  } catch (const YAML::Exception& error) {
    const std::vector<std::string_view> lines = split(source, '\n');
    whole.line = std::clamp<std::size_t>(static_cast<std::size_t>(error.mark.line + 1), 1, lines.size());
    const std::string why = error.msg == YAML::ErrorMsg::BAD_FILE ? "nested too deeply" : to_string_binary(error.msg);
    whole.fail(text("This is not valid YAML ({}).", "不是有效的 YAML（{}）。", why) +
               advice_for(lines[whole.line - 1]));
  }
}

}  // namespace regionlab
