#include "lab/scenario/read/yaml_advice.h"

#include <re2/re2.h>

#include <algorithm>
#include <optional>
#include <string>

#include "base/strings.h"
#include "base/typed_text.h"

namespace regionlab {
namespace {

constexpr std::size_t kLongestLineStudied = 2000;
constexpr std::size_t kMostLinesStudied = 200;  // above the one that the parser names

struct KnownSlip {
  const char* pattern;  // in a line's skeleton
  Phrase advice;
};

constexpr KnownSlip kKnownSlips[] = {
    {"^```", {" Remove the Markdown fences around it.", "请去掉首尾的 Markdown 代码围栏。"}},
    {R"(^ *\t)", {" Indent with spaces, not tabs.", "请用空格缩进，不要用制表符。"}},
    {R"(^\s*//)", {" A comment starts with #.", "注释应以 # 开头。"}},
    {R"(^\s*-[A-Za-z{"'])", {" A dash needs a space after it.", "短横线后必须有一个空格。"}},
    {R"(^[\s-]*[\w.]+:[^\s:][^:]*$)", {" A colon needs a space after it.", "冒号后必须有一个空格。"}},
    {R"(^[\s-]*[\w.]+\s*=[^=>])", {" Write key: value, with a colon.", "请用冒号写成 key: value 的形式。"}},
    {R"((:|^\s*-)\s+\{[^:{}]*\}[^\s,\]}])",
     {" A value that starts with { needs quotes, as in key: \"{user}_{seq}\".",
      "以 { 开头的值必须加引号，如 key: \"{user}_{seq}\"。"}},
    {R"([\[{].*\?)",
     {" Inside [ ] or { }, a value that holds a ? needs quotes.", "在 [ ] 或 { } 中，含有 ? 的值必须加引号。"}},
    {R"((:|^\s*-)\s+(''|"")\s*[^\s,:\]}])",
     {" The value goes on after its closing quote. Put the whole of it in the other kind of quotes, as in "
      "do: \"crash 'rs2'\".",
      "值在结尾的引号之后还有内容。请用另一种引号把整个值括起来，如 do: \"crash 'rs2'\"。"}},
    {R"((:|^\s*-)\s+[@`*%])",
     {" A value that starts with @, `, * or % needs quotes.", "以 @、`、* 或 % 开头的值必须加引号。"}},
    {R"(^[\s-]*[\w.]+:\s+[^\s\[{&].*:(\s|$))",
     {" A value that holds a colon needs quotes, and each key needs a line of its own.",
      "含有冒号的值必须加引号，且每个键要单独占一行。"}},
};

// Without its comment, and with nothing between its quotes, since anything may stand there.
std::string skeleton_of(std::string_view line) {
  static const RE2 kDoubleQuoted(R"re((^|[\s\[{,])"(?:[^"\\]|\\.)*")re");
  static const RE2 kSingleQuoted(R"((^|[\s\[{,])'(?:[^']|'')*')");
  static const RE2 kComment(R"((^|\s)#.*)");
  std::string skeleton(line.substr(0, kLongestLineStudied));
  RE2::GlobalReplace(&skeleton, kDoubleQuoted, R"(\1"")");
  RE2::GlobalReplace(&skeleton, kSingleQuoted, R"(\1'')");
  RE2::Replace(&skeleton, kComment, "");
  return skeleton;
}

// Chinese punctuation is at home in a value, but not before it, nor among brackets.
std::string_view punctuation_of(std::string_view skeleton) {
  const std::size_t colon = std::min(skeleton.find(": "), skeleton.size());
  const std::string value = with_ascii_forms(trim(skeleton.substr(std::min(colon + 1, skeleton.size()))));
  return value.starts_with('{') || value.starts_with('[') || skeleton.substr(0, colon).contains('{')
             ? skeleton
             : skeleton.substr(0, colon);
}

bool leaves_quote_open(std::string_view line) {
  static const RE2 kOpening(R"((:|^\s*-|[\[,])\s*("([^"]|$)|'([^']|$)))");
  return RE2::PartialMatch(skeleton_of(line), kOpening);
}

bool leaves_bracket_open(std::string_view line) {
  const std::string skeleton = skeleton_of(line);
  const auto count = [&](char bracket) { return std::ranges::count(skeleton, bracket); };
  return count('{') > count('}') || count('[') > count(']');
}

// The nearest, from the last upwards. It counts from 1.
std::optional<std::size_t> last_line_that(bool (*matches)(std::string_view), std::span<const std::string_view> lines) {
  for (std::size_t line = lines.size(); line > 0 && line + kMostLinesStudied > lines.size(); --line) {
    if (matches(lines[line - 1])) return line;
  }
  return std::nullopt;
}

bool says_something(std::string_view line) { return !trim(skeleton_of(line)).empty(); }

}  // namespace

Text advice_on_line(std::string_view line) {
  const std::string skeleton = skeleton_of(line);
  if (Text note = note_on_lookalike(punctuation_of(skeleton)); !note.empty()) return note;
  for (const KnownSlip& slip : kKnownSlips) {
    if (RE2::PartialMatch(skeleton, slip.pattern)) return Text::of(slip.advice);
  }
  return {};
}

YamlSlip find_yaml_slip(std::span<const std::string_view> lines, std::size_t line, std::string_view complaint) {
  if (complaint.contains("escape") || complaint.contains("hex number")) {
    return {line,
            {" Between double quotes, write a backslash twice. In a path, / does as well.",
             "在双引号中，反斜杠需要连写两个；路径中也可以改用 /。"}};
  }
  line = last_line_that(says_something, lines.first(line)).value_or(line);
  const std::optional<std::size_t> open_quote = last_line_that(leaves_quote_open, lines.first(line));
  const Text unclosed_quote{" The quote that opens here is never closed.", "这一行的引号没有闭合。"};
  if (open_quote &&
      (complaint.contains("in scalar") || lines[line - 1].find_first_of("\"'") != std::string_view::npos)) {
    return {*open_quote, unclosed_quote};
  }
  for (const std::size_t suspect : {line, last_line_that(says_something, lines.first(line - 1)).value_or(line)}) {
    if (Text advice = advice_on_line(lines[suspect - 1]); !advice.empty()) return {suspect, std::move(advice)};
  }
  if (const auto open = last_line_that(leaves_bracket_open, lines.first(line)); open && complaint.contains("flow")) {
    return {*open, {" The bracket that opens here is never closed.", "这一行的括号没有闭合。"}};
  }
  return {line,
          {" Check the indentation of this line and the one before: keys that belong together start in one column.",
           "请检查本行和上一行的缩进：同一层级的键必须对齐。"}};
}

}  // namespace regionlab
