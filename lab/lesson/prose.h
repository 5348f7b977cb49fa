// A lesson's text, parsed once and in both languages, for the terminal, the window and the printed page to lay out.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace regionlab::lesson {

struct Span {
  std::string text;
  bool bold = false;
  bool italic = false;
  bool code = false;
  bool measured = false;  // it stood for {{…}}, and has come from the run
  std::string link;
};

using Line = std::vector<Span>;

struct Rich {
  Line en, zh;

  static Rich of(const Text& words) { return {{{words.en}}, {{words.zh}}}; }
  const Line& in(Language language) const { return language == Language::zh ? zh : en; }
  Line& in(Language language) { return language == Language::zh ? zh : en; }
  bool empty() const { return en.empty(); }
};

struct Block {
  enum class Kind : std::uint8_t { paragraph, item, quote, table, commands, listing };

  Kind kind = Kind::paragraph;
  std::vector<Rich> cells;  // one; of a table, row after row; of commands and listings, none
  std::size_t columns = 1;
  std::string code;
  std::size_t depth = 0;       // how many list items it is inside
  std::size_t number = 0;      // of an item in a numbered list
  std::optional<bool> ticked;  // of an item that starts with [ ] or [x]
  std::size_t line = 0;
};

using Prose = std::vector<Block>;

// What each {{…}} has come to, by what is between the braces.
using Values = std::map<std::string, Text, std::less<>>;

std::string plain(const Line& line);
Text plain(const Rich& rich);

// What is between the braces of each {{…}}.
std::vector<std::string> blanks_in(std::string_view text);
std::vector<std::string> blanks_in(const Line& line);
std::vector<std::string> blanks_in(const Prose& prose);

// A blank without a value becomes "…". Shell lines take the English values.
std::string filled(std::string_view text, const Values& values);
Rich filled(const Rich& rich, const Values& values);
Prose filled(Prose prose, const Values& values);

// Shell text, cut into whole statements. Comments and empty lines between them are left out.
std::vector<std::string> statements_of(std::string_view script);

}  // namespace regionlab::lesson
