// From Markdown to an Outline. Only this file knows of cmark.
#include "lab/lesson/outline.h"

#include <cmark-gfm-extension_api.h>
#include <cmark-gfm.h>
#include <re2/re2.h>

#include <algorithm>
#include <memory>
#include <mutex>

#include "base/strings.h"
#include "lab/data/text_file.h"
#include "lab/scenario/document.h"

// The header that declares this includes one that the library does not install.
extern "C" void cmark_gfm_core_extensions_ensure_registered();

namespace regionlab::lesson {
namespace {

constexpr std::size_t kMaxNesting = 12;

struct Keyword {
  int level;
  Heading heading;
  Phrase words;
};

constexpr Keyword kKeywords[] = {
    {2, Heading::answer, {"Model answer", "参考回答"}},
    {2, Heading::follow_up, {"Follow-up", "追问"}},
    {2, Heading::wrong_answer, {"Wrong answer", "常见错误回答"}},
    {3, Heading::predict, {"Predict", "预测"}},
    {3, Heading::goal, {"Goal", "目标"}},
    {3, Heading::fix, {"Fix", "修复"}},
    {3, Heading::hint, {"Hint", "提示"}},
    {3, Heading::result, {"Result", "结果"}},
};

std::string_view literal_of(cmark_node* node) {
  const char* literal = cmark_node_get_literal(node);
  return literal != nullptr ? literal : "";
}

std::vector<cmark_node*> children_of(cmark_node* node) {
  std::vector<cmark_node*> children;
  for (cmark_node* child = cmark_node_first_child(node); child != nullptr; child = cmark_node_next(child)) {
    children.push_back(child);
  }
  return children;
}

std::size_t line_of(cmark_node* node) { return static_cast<std::size_t>(cmark_node_get_start_line(node)); }

// Chinese has no spaces, so a line that was broken inside it is joined without one.
void join_lines(std::string& text) {
  static const RE2 kBreakInChinese(R"(([\p{Han}])\n(\p{Han})|([，。；：？！、）”])\n|\n([（“]))");
  RE2::GlobalReplace(&text, kBreakInChinese, R"(\1\2\3\4)");
  std::ranges::replace(text, '\n', ' ');
  std::ranges::replace(text, '\r', '\n');
}

class Reader {
 public:
  explicit Reader(Outline& outline) : outline_(outline) {}

  void read_block(cmark_node* node, const Block& context, std::size_t nesting) {
    require_shallow(node, nesting);
    Block block = context;
    block.line = line_of(node);
    switch (cmark_node_get_type(node)) {
      case CMARK_NODE_HEADING: return read_heading(node, std::move(block), nesting);
      case CMARK_NODE_CODE_BLOCK: return read_code(node, std::move(block));
      case CMARK_NODE_LIST: return read_list(node, context, nesting);
      case CMARK_NODE_THEMATIC_BREAK: return;
      case CMARK_NODE_PARAGRAPH: block.cells = {read_rich(node)}; break;
      case CMARK_NODE_BLOCK_QUOTE:
        block.kind = Block::Kind::quote;
        for (cmark_node* child : children_of(node)) read_block(child, block, nesting + 1);
        return;
      case CMARK_NODE_HTML_BLOCK:
        if (literal_of(node).starts_with("<!--")) return;
        block.cells = {Rich::of(Text::verbatim(trim(literal_of(node))))};
        break;
      default: read_table(node, block);
    }
    section(node).prose.push_back(std::move(block));
  }

 private:
  [[noreturn]] void fail(cmark_node* node, const Text& why) const {
    Node{.origin = outline_.origin, .line = line_of(node)}.fail(why);
  }

  void require_shallow(cmark_node* node, std::size_t nesting) const {
    if (nesting > kMaxNesting)
      fail(node, text("This is nested more than {} deep.", "此处的嵌套超过了 {} 层。", kMaxNesting));
  }

  Section& section(cmark_node* node) const {
    if (!outline_.sections.empty()) return outline_.sections.back();
    fail(node, {"A lesson starts with its title, as in: # Your first crash", "课程应以标题开头，如：# 第一次崩溃"});
  }

  // Until join_lines(), a line feed is a break of the source, and a carriage return one that is meant.
  void read_spans(cmark_node* parent, const Span& style, Line& line, std::size_t nesting) const {
    require_shallow(parent, nesting);
    for (cmark_node* node : children_of(parent)) {
      Span span = style;
      span.text = literal_of(node);
      switch (cmark_node_get_type(node)) {
        case CMARK_NODE_SOFTBREAK: span.text = "\n"; break;
        case CMARK_NODE_LINEBREAK: span.text = "\r"; break;
        case CMARK_NODE_CODE: span.code = true; break;
        case CMARK_NODE_STRONG: span.bold = true; break;
        case CMARK_NODE_EMPH: span.italic = true; break;
        case CMARK_NODE_LINK: span.link = cmark_node_get_url(node); break;
        default: break;
      }
      read_spans(node, span, line, nesting + 1);
      if (span.text.empty() || (!span.code && span.text.starts_with("<!--"))) continue;
      const auto look = [](const Span& of) { return std::tie(of.bold, of.italic, of.code, of.link); };
      if (!line.empty() && look(line.back()) == look(span)) {
        line.back().text += span.text;
      } else {
        line.push_back(std::move(span));
      }
    }
  }

  Rich read_rich(cmark_node* node, const Span& style = {}) const {
    Line line;
    read_spans(node, style, line, 0);
    for (Span& span : line) join_lines(span.text);
    return {line, line};
  }

  void read_heading(cmark_node* node, Block block, std::size_t nesting) {
    const int level = cmark_node_get_heading_level(node);
    if (level > 3 || nesting > 0) {
      block.cells = {read_rich(node, {.bold = true})};
      return section(node).prose.push_back(std::move(block));
    }
    if (level > 1) section(node);
    if (level == 1 && !outline_.sections.empty()) {
      fail(node, {"A lesson has one title. Start a step with ##.", "一个课程只能有一个标题。步骤请用 ## 开头。"});
    }
    Section added{.heading = level == 1 ? Heading::title : Heading::step, .line = block.line};
    Line words = read_rich(node).en;
    if (const Keyword* keyword = take_keyword(words, level)) {
      added.heading = keyword->heading;
    } else if (level == 3) {
      refuse_part(node, plain(words));
    }
    added.words = {words, words};
    outline_.sections.push_back(std::move(added));
  }

  static const Keyword* take_keyword(Line& words, int level) {
    static const RE2 kParts(R"((?s)([^:：]*)(?:[:：]\s*(.*))?)");
    std::string first, rest;
    if (words.empty() || !RE2::FullMatch(words.front().text, kParts, &first, &rest)) return nullptr;
    first = to_lower(trim(first));
    for (const Keyword& keyword : kKeywords) {
      if (keyword.level != level || (first != to_lower(keyword.words.en) && first != keyword.words.zh)) continue;
      words.front().text = rest;
      if (rest.empty()) words.erase(words.begin());
      return &keyword;
    }
    return nullptr;
  }

  [[noreturn]] void refuse_part(cmark_node* node, const std::string& words) const {
    std::vector<std::string> known;
    for (const Language language : {Language::en, Language::zh}) {
      for (const Keyword& keyword : kKeywords) {
        if (keyword.level == 3) known.emplace_back(keyword.words.in(language));
      }
    }
    fail(node, text("'### {:.40}' is no part of a step; for a plain heading use ####.",
                    "“### {:.40}”不是步骤的组成部分；普通小标题请用 ####。", words) +
                   suggest(words.substr(0, std::min(words.find_first_of(": "), words.find("："))), known));
  }

  void read_code(cmark_node* node, Block block) {
    const std::string info = to_lower(trim(cmark_node_get_fence_info(node)));
    block.code = literal_of(node);
    if (info == "yaml" || info == "yml" || info == "yaml scenario") {
      std::optional<std::string>& yaml = info == "yaml scenario" ? outline_.scenario : section(node).yaml;
      if (yaml) {
        fail(node, text("There is a `{}` block here already. Join the two, or mark this one `yaml example` to show it.",
                        "此处已有一个 `{}` 代码块。请将两者合并；若只想展示它，请标为 `yaml example`。", info));
      }
      yaml = std::string(block.line, '\n') + block.code;
      return;
    }
    block.kind = info == "hbase" ? Block::Kind::commands : Block::Kind::listing;
    if (block.code.ends_with('\n')) block.code.pop_back();
    section(node).prose.push_back(std::move(block));
  }

  void read_list(cmark_node* list, const Block& context, std::size_t nesting) {
    const bool is_numbered = cmark_node_get_list_type(list) == CMARK_ORDERED_LIST;
    auto number = static_cast<std::size_t>(cmark_node_get_list_start(list));
    for (cmark_node* node : children_of(list)) {
      std::vector<cmark_node*> children = children_of(node);
      Block item{.kind = Block::Kind::item,
                 .cells = {{}},
                 .depth = context.depth,
                 .number = is_numbered ? number++ : 0,
                 .line = line_of(node)};
      if (!children.empty() && cmark_node_get_type(children.front()) == CMARK_NODE_PARAGRAPH) {
        Line words = read_rich(children.front()).en;
        item.ticked = take_box(words);
        item.cells = {{words, words}};
        children.erase(children.begin());
      }
      section(node).prose.push_back(std::move(item));
      for (cmark_node* child : children) read_block(child, {.depth = context.depth + 1}, nesting + 1);
    }
  }

  static std::optional<bool> take_box(Line& words) {
    static const RE2 kBox(R"((?s)\[([ xX]?)\]\s*(.*))");
    std::string mark, rest;
    if (words.empty() || words.front().code || !RE2::FullMatch(words.front().text, kBox, &mark, &rest)) return {};
    words.front().text = rest;
    return !trim(mark).empty();
  }

  void read_table(cmark_node* table, Block& block) const {
    block.kind = Block::Kind::table;
    for (cmark_node* row : children_of(table)) {
      const bool is_head = block.cells.empty();
      for (cmark_node* cell : children_of(row)) block.cells.push_back(read_rich(cell, {.bold = is_head}));
      if (is_head) block.columns = std::max<std::size_t>(block.cells.size(), 1);
    }
  }

  Outline& outline_;
};

// Leaves empty lines in its place.
std::string take_front_matter(std::string& markdown, const std::string& origin) {
  static const RE2 kOpening(R"((\s*)---[ \t]*\n)");
  static const RE2 kWhole(R"((?sm)\s*---[ \t]*\n(.*?)^---[ \t]*$)");
  std::string_view rest = markdown;
  std::string lead, yaml;
  if (std::string_view opened = rest; !RE2::Consume(&opened, kOpening, &lead)) return {};
  const auto lines = [](std::string_view in) { return static_cast<std::size_t>(std::ranges::count(in, '\n')); };
  if (!RE2::Consume(&rest, kWhole, &yaml)) {
    Node{.origin = origin, .line = lines(lead) + 1}.fail(
        {"The settings that start here need a second line of --- after them.",
         "从这里开始的设置之后，还需要一行 ---。"});
  }
  const std::size_t length = markdown.size() - rest.size();
  markdown.replace(0, length, lines(std::string_view(markdown).substr(0, length)), '\n');
  return std::string(lines(lead) + 1, '\n') + yaml;
}

}  // namespace

Outline read_outline(std::string markdown, const std::string& origin) {
  markdown = as_plain_lines(markdown);
  Outline outline{.origin = origin, .front_matter = take_front_matter(markdown, origin)};

  static std::once_flag registered;
  std::call_once(registered, cmark_gfm_core_extensions_ensure_registered);
  const std::unique_ptr<cmark_parser, void (*)(cmark_parser*)> parser(cmark_parser_new(CMARK_OPT_VALIDATE_UTF8),
                                                                      cmark_parser_free);
  cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension("table"));
  cmark_parser_feed(parser.get(), markdown.data(), markdown.size());
  const std::unique_ptr<cmark_node, void (*)(cmark_node*)> document(cmark_parser_finish(parser.get()), cmark_node_free);

  Reader reader(outline);
  for (cmark_node* node : children_of(document.get())) reader.read_block(node, {}, 0);
  return outline;
}

}  // namespace regionlab::lesson
