// A translation has the same headings, paragraphs and list items as its original, and nothing that is run.
#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "base/strings.h"
#include "lab/lesson/outline.h"

namespace regionlab::lesson {
namespace {

// Whether a line holds a sentence of English and no Chinese.
bool is_english(const Line& line) {
  static const RE2 kHan(R"(\p{Han})");
  static const RE2 kSentence(R"([A-Za-z]+,? [a-z]+,? [a-z]+,? [a-z]+)");
  const auto is_sentence = [](const Span& span) { return !span.code && RE2::PartialMatch(span.text, kSentence); };
  return !RE2::PartialMatch(plain(line), kHan) && std::ranges::any_of(line, is_sentence);
}

bool have_one_shape(const Block& first, const Block& second) {
  return first.kind == second.kind && first.depth == second.depth && first.cells.size() == second.cells.size() &&
         first.ticked == second.ticked;
}

class Translator {
 public:
  Translator(Outline& original, const Outline& translation, Language language)
      : original_(original), translation_(translation), language_(language) {}

  std::vector<Text> translate() {
    const std::vector<Section>& theirs = translation_.sections;
    if (!trim(translation_.front_matter).empty() || translation_.scenario) refuse_yaml(1);
    for (std::size_t index = 0; index < original_.sections.size(); ++index) {
      Section& section = original_.sections[index];
      if (index >= theirs.size() || theirs[index].heading != section.heading) {
        miss(section.line, index < theirs.size() ? theirs[index].line : 0);
        return faults_;
      }
      translate(section, theirs[index]);
    }
    if (theirs.size() > original_.sections.size()) refuse_extra(theirs[original_.sections.size()].line);
    return faults_;
  }

 private:
  void translate(Section& section, const Section& theirs) {
    if (theirs.yaml) refuse_yaml(theirs.line);
    translate(section.words, theirs.words, section.line, theirs.line);
    auto next = theirs.prose.begin();
    for (Block& block : section.prose) {
      const bool matches = next != theirs.prose.end() && have_one_shape(block, *next);
      if (block.cells.empty()) {  // code, which a translation may repeat or leave out
        if (matches && next->code != block.code) {
          add(next->line, text("This code differs from that at {}. Copy it exactly, or leave it out.",
                               "这段代码与 {} 处的不同。请原样复制，或干脆省略。", place_of(block.line)));
        }
      } else if (matches) {
        for (std::size_t cell = 0; cell < block.cells.size(); ++cell) {
          translate(block.cells[cell], next->cells[cell], block.line, next->line);
        }
      } else {
        return miss(block.line, next != theirs.prose.end() ? next->line : theirs.line);
      }
      if (matches) ++next;
    }
    if (next != theirs.prose.end()) refuse_extra(next->line);
  }

  void translate(Rich& words, const Rich& theirs, std::size_t line, std::size_t their_line) {
    const auto blanks = [](const Line& in) { return std::set(std::from_range, blanks_in(in)); };
    if (words.empty() != theirs.empty() || (language_ == Language::zh && is_english(theirs.zh))) {
      miss(line, their_line);
    } else if (blanks(words.en) != blanks(theirs.en)) {
      add(their_line, text("This must have the same {{{{…}}}} as {}, letter for letter.",
                           "这里的 {{{{…}}}} 必须与 {} 处的完全相同。", place_of(line)));
    } else {
      words.in(language_) = theirs.in(language_);
    }
  }

  std::string place_of(std::size_t line) const { return fmt::format("{}:{}", original_.origin, line); }

  void add(std::size_t line, const Text& why) {
    const std::string place = line == 0 ? translation_.origin : fmt::format("{}:{}", translation_.origin, line);
    faults_.push_back(text("{}: {}", "{}：{}", place, why));
  }

  void miss(std::size_t line, std::size_t their_line) {
    add(their_line,
        text("The translation of {} is missing. Headings, paragraphs, list items and ticks must match one to one.",
             "缺少 {} 的译文。标题、段落、列表项和勾选必须一一对应。", place_of(line)));
  }

  void refuse_extra(std::size_t line) {
    add(line, text("{} has nothing that this translates.", "{} 中没有与此对应的原文。", original_.origin));
  }

  void refuse_yaml(std::size_t line) {
    add(line, text("Settings and `yaml` blocks belong in {} alone. Remove them here.",
                   "设置和 `yaml` 代码块只能写在 {} 中，请从这里删除。", original_.origin));
  }

  Outline& original_;
  const Outline& translation_;
  Language language_;
  std::vector<Text> faults_;
};

}  // namespace

std::vector<Text> add_translation(Outline& original, const Outline& translation, Language language) {
  return Translator(original, translation, language).translate();
}

}  // namespace regionlab::lesson
