#include "cli/lesson/pages.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "cli/grade_report.h"
#include "cli/layout.h"
#include "lab/lesson/wording.h"

namespace regionlab::cli {
namespace {

using lesson::Block;
using lesson::Span;

bool is_space(char letter) { return letter == ' ' || letter == '\n'; }

std::string spelled(const Span& span) {
  return (span.code ? '`' + span.text + '`' : span.text) + (span.link.empty() ? "" : " <" + span.link + '>');
}

// Code that a value has cut in several is one again.
lesson::Line with_code_joined(const lesson::Line& line) {
  lesson::Line joined;
  for (const Span& span : line) {
    if (span.code && !joined.empty() && joined.back().code) {
      joined.back().text += span.text;
    } else {
      joined.push_back(span);
    }
  }
  return joined;
}

// Wrapping only moves white space, so each span is found again by counting the rest.
std::string inked(const lesson::Line& cut, std::size_t indent, Ink ink, const Palette& palette) {
  const lesson::Line line = with_code_joined(cut);
  std::string whole;
  for (const Span& span : line) whole += spelled(span);
  whole = wrapped(whole, indent);
  std::string result;
  std::size_t start = 0;
  for (const Span& span : line) {
    std::size_t end = start;
    const std::string words = spelled(span);
    for (auto left = std::ssize(words) - std::ranges::count_if(words, is_space); left > 0; ++end) {
      left -= is_space(whole[end]) ? 0 : 1;
    }
    result += palette(span.code                    ? Ink::yellow
                      : span.bold || span.measured ? Ink::bold
                                                   : ink,
                      whole.substr(start, end - start));
    start = end;
  }
  return result;
}

}  // namespace

std::string PagePrinter::line(const lesson::Rich& words, const lesson::Values& values, const std::string& lead,
                              Ink ink) const {
  return style_.palette(ink == Ink::plain ? Ink::dim : ink, lead) +
         inked(filled(words, values).in(style_.language), display_width(lead), ink, style_.palette) + '\n';
}

std::string PagePrinter::table(const Block& block, std::size_t indent) const {
  std::vector<TableRow> rows;
  for (std::size_t index = 0; index < block.cells.size(); ++index) {
    const bool starts_row = index % block.columns == 0;
    (starts_row ? rows.emplace_back() : rows.back())
        .push_back({.words = plain(block.cells[index].in(style_.language)),
                    .ink = index < block.columns ? Ink::bold : Ink::plain,
                    .gap = starts_row ? indent : 3});
  }
  return table_of(rows, style_.palette);
}

std::string PagePrinter::code(const Block& block, std::size_t indent) {
  const bool is_numbered = block.kind == Block::Kind::commands && commands_ != nullptr;
  std::string lines;
  for (const std::string& piece : is_numbered ? lesson::statements_of(block.code) : std::vector{block.code}) {
    if (is_numbered) commands_->push_back(piece);
    const std::string lead =
        std::string(indent, ' ') + (is_numbered ? fmt::format("[{}] ", commands_->size()) : "    ");
    lines += style_.palette(Ink::dim, lead) + style_.palette(Ink::yellow, indented(piece, lead.size())) + '\n';
  }
  return lines;
}

std::string PagePrinter::prose(const lesson::Prose& prose, const lesson::Values& values, std::size_t indent) {
  std::string lines;
  bool is_in_list = false;
  for (const Block& block : prose) {
    const bool is_item = block.kind == Block::Kind::item;
    if (!std::exchange(is_in_list, is_item) || !is_item) lines += '\n';
    std::string lead(indent + 2 * block.depth, ' ');
    if (is_item) lead += block.number > 0 ? fmt::format("{}. ", block.number) : "• ";
    if (block.kind == Block::Kind::quote) lead += "│ ";
    if (block.kind == Block::Kind::table) {
      lines += table(filled(lesson::Prose{block}, values).front(), lead.size());
    } else if (block.cells.empty()) {
      lines += code(filled(lesson::Prose{block}, values).front(), lead.size());
    } else {
      lines += line(block.cells.front(), values, lead, Ink::plain);
    }
  }
  return lines;
}

std::string PagePrinter::heading(bool skips_walkthrough) const {
  const auto is_shown = [&](const lesson::Step& step) {
    return !skips_walkthrough || step.heading != lesson::Heading::step;
  };
  const auto number = std::ranges::count_if(std::span(lesson_.steps).first(page_.step + 1), is_shown);
  const Phrase caption = caption_of(step_.heading);
  const std::string lead = fmt::format("── {}/{}  ", number, std::ranges::count_if(lesson_.steps, is_shown)) +
                           (caption.en.empty() ? "" : text("{}: ", "{}：", caption).in(style_.language));
  return '\n' + line(step_.title, page_.values, lead, Ink::bold);
}

std::string PagePrinter::opening() { return prose(step_.opening.prose, page_.values); }

std::string PagePrinter::points() const {
  std::string lines = step_.points.empty() ? "" : "\n";
  for (std::size_t index = 0; index < step_.points.size(); ++index) {
    lines += line(step_.points[index], page_.values, fmt::format("  ☐ {}. ", index + 1), Ink::plain);
  }
  return lines;
}

std::string PagePrinter::prediction() {
  std::string lines = '\n' + line(step_.prediction->question, page_.values, "  ", Ink::bold);
  std::vector<std::string>* const commands = std::exchange(commands_, nullptr);  // here a number is a choice
  if (!step_.prediction->prose.empty()) lines += prose(step_.prediction->prose, page_.values) + '\n';
  commands_ = commands;
  for (std::size_t index = 0; index < step_.prediction->options.size(); ++index) {
    lines += line(step_.prediction->options[index].words, page_.values, fmt::format("    {}) ", index + 1), Ink::plain);
  }
  return lines;
}

std::string PagePrinter::goal(std::size_t index) const {
  const bool is_met = page_.goals[index].met;
  return line(step_.goals[index].words, page_.values, is_met ? "  ✓ " : "  ○ ", is_met ? Ink::green : Ink::bold);
}

std::string PagePrinter::goals() {
  std::string lines;
  for (const lesson::Goal& each : step_.goals) {
    lines += '\n' + line(each.words, page_.values, "  ○ ", Ink::bold) + prose(each.prose, page_.values, 4);
  }
  return lines;
}

std::string PagePrinter::hint(std::size_t index) {
  return "\n  " + style_(Ink::dim, text("Hint {} of {}", "提示 {} / {}", index + 1, step_.hints.size())) +
         prose(step_.hints[index], page_.values);
}

std::string PagePrinter::edits() const {
  std::string lines = page_.edits.empty() ? "" : "\n";
  for (const lesson::Edit& edit : page_.edits) {
    lines += fmt::format("    {} = {}\n", style_.palette(Ink::dim, edit.path),
                         style_.palette(Ink::yellow, indented(edit.value, edit.path.size() + 7)));
  }
  return lines;
}

std::string PagePrinter::grade() const {
  if (!page_.grade) return {};
  const Phrase whose =
      page_.was_solved ? Phrase{"  The model answer", "  参考答案"} : Phrase{"  Your design", "  你的设计"};
  return '\n' + text_report({{std::string(whose.in(style_.language))}, *page_.grade}, true, style_);
}

std::string PagePrinter::trial() const {
  if (page_.trial.empty()) return {};
  const bool holds = page_.goals.front().met;
  std::string lines =
      "\n  " + style_(holds ? Ink::green : Ink::red, Text::of(holds ? lesson::kFixWorked : lesson::kFixFailed)) + '\n';
  for (std::size_t index = 0; index < page_.trial.size(); ++index) {
    const Outcome& outcome = page_.trial[index];
    lines +=
        fmt::format("  {} {}  {}\n", outcome.failed() ? style_.palette(Ink::red, "✗") : style_.palette(Ink::green, "✓"),
                    style_(Ink::plain, title_of_claim(step_, page_, index)), style_(Ink::dim, outcome.detail));
  }
  return lines;
}

std::string PagePrinter::result(bool in_full) {
  std::string lines;
  const auto explain = [&](const lesson::Option& option) {
    lines += line(option.words, page_.values, option.right ? "  ✓ " : "  ✗ ", option.right ? Ink::green : Ink::red);
    if (!option.explanation.empty()) lines += prose(option.explanation, page_.result_values, 4).substr(1);
  };
  if (step_.prediction) {
    const std::vector<lesson::Option>& options = step_.prediction->options;
    lines += '\n' + (in_full ? "" : "  " + style_(Ink::bold, Text::of(verdict_on_choice(step_, page_))) + '\n');
    for (std::size_t index = 0; index < options.size(); ++index) {
      if (!options[index].right && (in_full || page_.choice == index)) explain(options[index]);
    }
    explain(*std::ranges::find(options, true, &lesson::Option::right));
  }
  return step_.result ? lines + prose(step_.result->prose, page_.result_values) : lines;
}

std::string title_page(const lesson::Lesson& lesson, const Style& style) {
  // An interview question is its first step's heading.
  if (lesson.kind == lesson::Kind::interview) return {};
  return paragraph(text("{}: {}", "{}：{}", caption_of(lesson), lesson.title), Ink::bold, 0, style) +
         (lesson.summary.empty() ? "" : paragraph(lesson.summary, Ink::dim, 0, style));
}

std::string tell_surprises(std::span<const Text> surprises, const Style& style) {
  if (surprises.empty()) return {};
  std::string lines = '\n' + paragraph(Text::of(lesson::kSurprise), Ink::yellow, 2, style);
  for (const Text& surprise : surprises) lines += paragraph(surprise, Ink::dim, 4, style);
  return lines;
}

std::string tell_shell_line(const ShellLine& line, const Style& style) {
  const std::string& words = line.text.in(style.language);
  if (line.kind == ShellLine::Kind::input) {
    return "    " + style.palette(Ink::dim, "hbase> ") + style.palette(Ink::yellow, indented(words, 11)) + '\n';
  }
  return "    " + style.palette(line.kind == ShellLine::Kind::error ? Ink::red : Ink::plain, indented(words, 4)) + '\n';
}

}  // namespace regionlab::cli
