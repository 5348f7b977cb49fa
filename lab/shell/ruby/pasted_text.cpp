#include "lab/shell/ruby/pasted_text.h"

#include <algorithm>

#include "base/bytes.h"
#include "base/characters.h"

namespace regionlab::shell {
namespace {

// Ctrl-Z is how DOS programs end a file.
constexpr std::string_view kBlanks = " \t\r\f\x1A";

constexpr Lookalike kArrows[] = {{"⇒", "=>"},   {"＝＞", "=>"}, {"=＞", "=>"},
                                 {"=》", "=>"}, {"= >", "=>"},  {"=&gt;", "=>"}};
constexpr std::string_view kPunctuation = ",:;(){}[]=";

constexpr std::string_view kWordsAfterArguments[] = {"if",  "unless", "while", "until", "do",
                                                     "end", "and",    "or",    "then"};

std::optional<Lookalike> lookalike_of(std::string_view characters, std::string_view rest) {
  const std::optional<Lookalike> found = lookalike_at(rest);
  return found && found->meant.size() == 1 && characters.contains(found->meant) ? found : std::nullopt;
}

bool could_end_argument(std::string_view after) {
  while (const std::size_t blank = blank_length(after)) after.remove_prefix(blank);
  if (after.empty() || punctuation_lookalike(after)) return true;
  if (std::string_view("\n,;)]}{#=.+*/%<>!&|?:").contains(after[0])) return true;
  const std::string_view word(after.begin(), std::ranges::find_if_not(after, is_word_character));
  return std::ranges::contains(kWordsAfterArguments, word);
}

}  // namespace

std::size_t blank_length(std::string_view rest) {
  if (rest.empty() || (is_ascii(rest[0]) && rest[0] > ' ')) return 0;
  if (kBlanks.contains(rest[0])) return 1;
  const std::optional<Lookalike> found = lookalike_at(rest);
  return found && (found->meant.empty() || found->meant == " ") ? found->typed.size() : 0;
}

std::size_t prompt_length(std::string_view rest) {
  constexpr std::string_view kName = "hbase";
  constexpr std::string_view kContext = "(main)";
  if (!rest.starts_with(kName)) return 0;
  std::size_t length = kName.size();
  if (rest.substr(length).starts_with(kContext)) length += kContext.size();
  if (rest.substr(length).starts_with(':')) length = rest.find_first_not_of(":0123456789", length);
  return length < rest.size() && (rest[length] == '>' || rest[length] == '*') ? length + 1 : 0;
}

std::optional<Lookalike> punctuation_lookalike(std::string_view rest) {
  if (rest.empty() || (is_ascii(rest[0]) && rest[0] != '=')) return std::nullopt;
  for (const Lookalike& arrow : kArrows) {
    if (rest.starts_with(arrow.typed)) return arrow;
  }
  return lookalike_of(kPunctuation, rest);
}

std::optional<Lookalike> quote_at(std::string_view rest) {
  if (rest.starts_with('\'') || rest.starts_with('"')) return Lookalike{rest.substr(0, 1), rest.substr(0, 1)};
  return lookalike_of("'\"", rest);
}

std::optional<std::size_t> find_loose_closing_quote(std::string_view rest) {
  const Lookalike opening = *quote_at(rest);
  std::optional<std::size_t> first_seen;
  int inner_quotations = 0;
  for (std::size_t at = opening.typed.size(); at < rest.size() && rest[at] != '\n'; ++at) {
    if (rest[at] == '\\') {
      ++at;
      continue;
    }
    const auto quote = quote_at(rest.substr(at));
    if (!quote || quote->meant != opening.meant) continue;
    if (!first_seen) first_seen = at;
    if (inner_quotations > 0 && (quote->typed == "’" || quote->typed == "”")) {
      --inner_quotations;
    } else if (could_end_argument(rest.substr(at + quote->typed.size()))) {
      return at;
    } else if (quote->typed == "‘" || quote->typed == "“") {
      ++inner_quotations;
    }
  }
  return first_seen;
}

}  // namespace regionlab::shell
