// From YAML text to a Node.
#include <re2/re2.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <set>

#include "base/bytes.h"
#include "base/strings.h"
#include "lab/data/text_file.h"
#include "lab/scenario/document.h"
#include "lab/scenario/read/yaml_advice.h"

namespace regionlab {
namespace {

constexpr int kMaxDepth = 20;
constexpr std::int64_t kMaxValues = 50'000;

class Converter {
 public:
  Converter(std::string_view source, std::string origin) : source_(source), origin_(std::move(origin)) {}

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
      node.is_folded = is_folded(yaml);
      if (!node.quoted) take_curly_quotes(node);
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
  // After a >, or when a value without quotes is not in the file as it reads.
  bool is_folded(const YAML::Node& scalar) const {
    const std::string_view written =
        source_.substr(std::min(static_cast<std::size_t>(scalar.Mark().pos), source_.size()));
    const bool is_plain = scalar.Tag() == "?" && !written.empty() && !written.starts_with('&');
    return written.starts_with('>') || (is_plain && !written.starts_with(scalar.Scalar()));
  }

  // To YAML they are letters, so do: “crash 'rs2'” would be a string that does nothing.
  static void take_curly_quotes(Node& scalar) {
    static const RE2 kQuoted("[“”]([^“”]*)[“”]|[‘’]([^‘’]*)[‘’]");
    std::string in_double, in_single;
    if (!RE2::FullMatch(scalar.scalar, kQuoted, &in_double, &in_single)) return;
    scalar.scalar = in_double + in_single;
    scalar.quoted = true;
  }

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
    if (to_valid_utf8(node.key) != node.key || to_valid_utf8(node.scalar) != node.scalar) node.fail(Text::of(kNotUtf8));
  }

  static void require_whole_calls(const Node& collection) {
    for (const Node& item : collection.items) {
      const std::string& words = item.kind == Node::Kind::nothing ? item.key : item.scalar;
      const bool is_cut = std::ranges::count(words, '(') > std::ranges::count(words, ')') ||
                          (words.starts_with("“") && !words.contains("”"));
      if (item.quoted || &item == &collection.items.back() || !is_cut) continue;
      item.fail(
          text("Inside [ ] or {{ }}, YAML splits '{:.60}, …' at its comma. Put the whole of it in straight quotes.",
               "在 [ ] 或 {{ }} 中，YAML 会在逗号处把 '{:.60}, …' 拆开。请给整个值加上半角引号。", words));
    }
  }

  std::string_view source_;  // empty if the parser's positions do not count its bytes
  std::string origin_;
  std::int64_t values_ = 0;
  std::int64_t bytes_ = 0;
};

[[noreturn]] void refuse_syntax(const YAML::Exception& error, std::string source, const std::string& origin) {
  const Text doubt = is_utf8_text(source) ? Text{}
                                          : Text{" Also check that the file is saved as plain text in UTF-8.",
                                                 "另请确认文件是以 UTF-8 纯文本保存的。"};
  std::erase(source, '\0');  // which leaves UTF-16 legible enough for advice
  const std::vector<std::string_view> lines = split(source, '\n');
  const auto line = std::clamp<std::size_t>(static_cast<std::size_t>(error.mark.line + 1), 1, lines.size());
  if (error.msg == YAML::ErrorMsg::BAD_FILE) {
    Node{.origin = origin, .line = line}.fail(text("It is nested more than {} deep.", "嵌套超过了 {} 层。", kMaxDepth));
  }
  const YamlSlip slip = find_yaml_slip(lines, line, error.msg);
  Node{.origin = origin, .line = slip.line}.fail(
      text("This is not valid YAML ({:.80}).", "不是有效的 YAML（{:.80}）。", to_string_binary(error.msg)) +
      slip.advice + doubt);
}

}  // namespace

Node parse_document(const std::string& yaml, const std::string& origin) {
  Node whole{.origin = origin};
  if (std::ssize(yaml) > kMaxDocumentSize)
    whole.fail(text("It is larger than {}.", "超过了 {}。", format_size(kMaxDocumentSize)));
  // The parser reads UTF-16 by itself, but there a byte of a line's end can be half of any character.
  const bool is_wide = yaml.contains('\0');
  std::string source = is_wide ? yaml : as_plain_lines(yaml);
  // yaml-cpp lets a quote that is never closed swallow the rest of the file, if that ends in an empty line.
  if (!is_wide && trim(std::string_view(source).substr(source.rfind('\n') + 1)).empty())
    source += source.ends_with('\n') ? "#" : "\n#";
  try {
    std::vector<YAML::Node> documents = YAML::LoadAll(source);
    while (!documents.empty() && documents.back().IsNull()) documents.pop_back();  // after a last ---
    if (documents.empty()) return whole;
    if (documents.size() > 1) {
      whole.line = static_cast<std::size_t>(documents[1].Mark().line) + 1;
      whole.fail({"A second YAML document starts here. A file holds one; check the indentation, or use `variants`.",
                  "此处开始了第二个 YAML 文档。一个文件只能有一个，请检查缩进，或改用 `variants`。"});
    }
    return Converter(is_wide ? std::string_view() : source, origin)
        .convert(documents.front(), {}, documents.front().Mark(), 0);
  } catch (const YAML::Exception& error) {
    refuse_syntax(error, source, origin);
  }
}

}  // namespace regionlab
