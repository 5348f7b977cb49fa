#include "lab/shell/ruby/script_error.h"

#include <algorithm>

#include "base/bytes.h"
#include "base/characters.h"
#include "base/line_breaks.h"

namespace regionlab::shell {
namespace {

constexpr std::size_t kShownBefore = 70;
constexpr std::size_t kShownAfter = 40;

// Keeps whole characters, and lets no control character reach the terminal.
std::string printable(std::string_view line) {
  std::string shown;
  for (const std::string_view character : characters(line)) {
    const auto byte = static_cast<unsigned char>(character[0]);
    if (character == "\xEF\xBB\xBF") continue;
    shown += character.size() == 1 && (byte < ' ' || byte >= 0x7F) ? " " : character;
  }
  return shown;
}

}  // namespace

std::size_t Source::find_word(std::string_view word, std::size_t from) const {
  if (word.size() > kShownBefore) return from;
  for (std::size_t at = text.find(word, from); at != std::string::npos; at = text.find(word, at + 1)) {
    if ((at == 0 || !is_word_character(text[at - 1])) && !is_word_character(text[at + word.size()])) return at;
  }
  return from;
}

Text Source::point_at(std::size_t offset) const {
  const std::string_view all = text;
  offset = std::min(offset, all.find_last_not_of("\r\n") + 1);
  const std::string_view before = all.substr(0, offset);
  const std::string_view left = before.substr(before.rfind('\n') + 1);
  const std::string_view right = all.substr(offset, all.find_first_of("\r\n", offset) - offset);
  const auto line = first_line + static_cast<std::size_t>(std::ranges::count(before, '\n'));

  const bool cut = left.size() > kShownBefore;
  const std::string lead = (cut ? "..." : "") + printable(cut ? left.substr(left.size() - kShownBefore) : left);
  const std::string rest = printable(right.substr(0, kShownAfter)) + (right.size() > kShownAfter ? "..." : "");
  return regionlab::text("  line {}, column {}:\n    {}{}\n    {}^", "  第 {} 行，第 {} 列：\n    {}{}\n    {}^", line,
                         character_count(printable(left)) + 1, lead, rest, std::string(display_width(lead), ' '));
}

void fail(std::string_view type, Text message, std::string_view culprit) {
  throw ScriptError({std::string(type), std::move(message), std::string(culprit)});
}

void bad_argument(Text message, std::string_view culprit) { fail("ArgumentError", std::move(message), culprit); }

void check_arity(std::string_view name, std::size_t given, std::size_t least, std::size_t most) {
  if (given >= least && given <= most) return;
  std::string expected = std::to_string(least);
  if (most != least) expected += most == kAnyNumber ? "+" : ".." + std::to_string(most);
  fail(kArityError, text("wrong number of arguments for {} (given {}, expected {}).",
                         "{} 的参数个数不对（给了 {} 个，需要 {} 个）。", name, given, expected));
}

std::string excerpt(std::string_view words) {
  std::string shown;
  for (const std::string_view character : characters(words.substr(0, kShownBefore))) {
    shown += character.size() > 1 || character == "\\" ? std::string(character) : to_string_binary(character);
  }
  return words.size() > kShownBefore ? shown + "..." : shown;
}

}  // namespace regionlab::shell
