#include "cli/lesson/handout.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/html/markup.h"
#include "lab/lesson/wording.h"

namespace regionlab::cli {
namespace {

using html::escaped;
using html::tag;
using lesson::Block;

constexpr std::string_view kStyle = R"(
@page { margin: 16mm; }
body { font: 10.5pt/1.55 Inter, "Noto Sans CJK SC", "PingFang SC", "Microsoft YaHei", system-ui, sans-serif;
       color: #1b2029; background: #fff; max-width: 46em; margin: 2.5em auto; padding: 0 1em; }
h1 { font-size: 2em; margin: 0; }
h2 { font-size: 1.3em; margin: 2em 0 0; padding-bottom: .2em; border-bottom: 2px solid #5b54d6; break-after: avoid; }
h3 { font-size: 1.12em; margin: 0 0 .4em; break-after: avoid; }
h4 { font-size: 1em; margin: .7em 0 .1em; break-after: avoid; }
h4 span, .rank { color: #5b54d6; }
.wrong h4 span { color: #b3312c; }
article { padding: 1.2em 0; border-bottom: 1px solid #d8dce3; }
section { break-inside: avoid; }
p, ul, pre, table, blockquote { margin: .35em 0; }
ul { padding-left: 1.3em; }
.points { list-style: "☐  "; columns: 2; column-gap: 2.5em; }
.points li { break-inside: avoid; }
.walkthrough, blockquote { border-left: 3px solid #d8dce3; padding-left: 1em; font-size: .94em; }
.item { padding-left: 1.3em; text-indent: -1.3em; }
.aside { color: #5d6675; }
code, pre { font: .92em "Source Code Pro", ui-monospace, monospace; background: #f1f3f6; border-radius: 3px; }
code { padding: 0 .2em; }
pre { padding: .5em .7em; white-space: pre-wrap; overflow-wrap: anywhere; }
table { border-collapse: collapse; }
td { border-bottom: 1px solid #d8dce3; padding: .15em 1.2em .15em 0; vertical-align: top; }
nav { columns: 2; column-gap: 2em; font-size: .92em; margin-top: 1em; }
nav a { display: block; color: inherit; text-decoration: none; break-inside: avoid; }
nav b { display: block; margin-top: .5em; break-after: avoid; }
@media print { body { margin: 0; max-width: none; } }
)";

class Typesetter {
 public:
  explicit Typesetter(Language language) : language_(language) {}

  std::string say(const Text& words) const { return escaped(words.in(language_)); }

  std::string question(const lesson::Rehearsal& rehearsal) const {
    const lesson::Lesson& lesson = *rehearsal.lesson;
    std::string body = tag("h3", "", rank_of(lesson) + say(lesson.title));
    for (const auto& played : rehearsal.steps) body += step(lesson.steps[played.page.step], played);
    body += tag("p", "aside",
                say({"To run it: ", "亲手运行："}) + tag("code", "", escaped("regionlab lesson play " + lesson.name)));
    return fmt::format("<article id=\"{}\">{}</article>\n", escaped(lesson.name), body);
  }

  static std::string rank_of(const lesson::Lesson& lesson) {
    return lesson.number == 0 ? "" : tag("span", "rank", fmt::format("{}. ", lesson.number));
  }

 private:
  std::string rich(const lesson::Rich& words, const lesson::Values& values) const {
    std::string markup;
    const lesson::Rich whole = filled(words, values);
    for (const lesson::Span& span : whole.in(language_)) {
      const std::string_view element = span.code ? "code" : span.bold || span.measured ? "b" : span.italic ? "i" : "";
      markup += element.empty() ? escaped(span.text) : tag(element, "", escaped(span.text));
    }
    return markup;
  }

  std::string table(const Block& block, const lesson::Values& values) const {
    std::string rows, cells;
    for (std::size_t index = 0; index < block.cells.size(); ++index) {
      cells += tag("td", "", rich(block.cells[index], values));
      if ((index + 1) % block.columns == 0) rows += tag("tr", "", std::exchange(cells, {}));
    }
    return tag("table", "", rows);
  }

  std::string prose(const lesson::Prose& prose, const lesson::Values& values) const {
    std::string markup;
    for (const Block& block : filled(prose, values)) {
      const std::string words = block.cells.empty() ? escaped(block.code) : rich(block.cells.front(), values);
      switch (block.kind) {
        case Block::Kind::paragraph: markup += tag("p", "", words); break;
        case Block::Kind::quote: markup += tag("blockquote", "", words); break;
        case Block::Kind::table: markup += table(block, values); break;
        case Block::Kind::item:
          markup += tag("p", "item", (block.number > 0 ? fmt::format("{}. ", block.number) : "• ") + words);
          break;
        default: markup += tag("pre", "", words);
      }
    }
    return markup;
  }

  std::string shell(const std::vector<ShellLine>& lines) const {
    constexpr std::size_t kMostLines = 14;
    std::string printed;
    for (const ShellLine& line : std::span(lines).first(std::min(lines.size(), kMostLines))) {
      printed += (line.kind == ShellLine::Kind::input ? "hbase> " : "") + line.text.in(language_) + '\n';
    }
    return lines.empty() ? "" : tag("pre", "", escaped(printed + (lines.size() > kMostLines ? "…" : "")));
  }

  std::string step(const lesson::Step& step, const lesson::Rehearsal::Played& played) const {
    const lesson::Page& page = played.page;
    const Phrase caption = step.heading == lesson::Heading::step ? Phrase{"The run", "运行"} : caption_of(step.heading);
    std::string body =
        caption.en.empty()
            ? ""
            : tag("h4", "", tag("span", "", say(text("{}: ", "{}：", caption))) + rich(step.title, page.values));
    body += shell(played.opening) + prose(step.opening.prose, page.values);
    std::string points;
    for (const lesson::Rich& point : step.points) points += tag("li", "", rich(point, page.values));
    if (!points.empty()) body += tag("ul", "points", points);
    if (step.prediction) {
      const lesson::Option& right = step.prediction->options[*page.choice];
      body += tag("p", "",
                  tag("i", "", rich(step.prediction->question, page.values)) + ' ' +
                      tag("b", "", rich(right.words, page.values)));
      body += prose(right.explanation, page.result_values);
    }
    body += shell(played.afterwards) + (step.result ? prose(step.result->prose, page.result_values) : "");
    return tag("section",
               step.heading == lesson::Heading::step ? "walkthrough"
               : step.is_question()                  ? ""
                                                     : "wrong",
               body);
  }

  Language language_;
};

}  // namespace

std::string handout(std::span<const lesson::Rehearsal> questions, Language language) {
  const Typesetter typesetter(language);
  std::string contents, body;
  for (const lesson::Label& topic : lesson::interview_topics()) {
    std::string links, articles;
    for (const lesson::Rehearsal& question : questions) {
      const lesson::Lesson& lesson = *question.lesson;
      if (lesson.topic != topic.name) continue;
      links += fmt::format("<a href=\"#{}\">{}{}</a>", escaped(lesson.name), Typesetter::rank_of(lesson),
                           typesetter.say(lesson.title));
      articles += typesetter.question(question);
    }
    if (articles.empty()) continue;
    contents += tag("b", "", typesetter.say(Text::of(topic.many))) + links;
    body += tag("h2", "", typesetter.say(Text::of(topic.many))) + articles;
  }
  const std::string title = typesetter.say({"HBase interview questions", "HBase 面试题"});
  const Text preface{
      "Numbered by how often they are asked. The figures come from runs of regionlab, most of them scaled down for the "
      "classroom.",
      "编号表示被问到的频率排名。文中数字来自 regionlab 的实际运行，多数已按课堂规模等比缩小。"};
  return fmt::format(
      "<!doctype html>\n<html lang=\"{}\">\n<head><meta charset=\"utf-8\"><meta name=\"viewport\" "
      "content=\"width=device-width\">"
      "<title>{}</title><style>{}</style></head>\n<body><h1>{}</h1>{}<nav>{}</nav>\n{}</body>\n</html>\n",
      language == Language::zh ? "zh-CN" : "en", title, kStyle, title, tag("p", "aside", typesetter.say(preface)),
      contents, body);
}

}  // namespace regionlab::cli
