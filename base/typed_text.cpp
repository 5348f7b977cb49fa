#include "base/typed_text.h"

#include <algorithm>

#include "base/bytes.h"
#include "base/characters.h"

namespace regionlab {
namespace {

// Blog software turns a quote after a digit into a prime.
constexpr Lookalike kLookalikes[] = {
    {"\u00A0", " "}, {"\u2002", " "}, {"\u2003", " "}, {"\u2007", " "}, {"\u2009", " "}, {"\u202F", " "},
    {"\u3000", " "}, {"\u200B", ""},  {"\uFEFF", ""},  {"‘", "'"},      {"’", "'"},      {"′", "'"},
    {"“", "\""},     {"”", "\""},     {"″", "\""},     {"【", "["},     {"】", "]"},     {"《", "<"},
    {"》", ">"},     {"。", "."},     {"–", "-"},      {"−", "-"},      {"×", "*"},      {"≤", "<="},
    {"≥", ">="},     {"≠", "!="},
};

// U+FF01 to U+FF5E, in their order.
constexpr std::string_view kHalfWidthForms =
    R"(!"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\]^_`abcdefghijklmnopqrstuvwxyz{|}~)";

std::optional<Lookalike> full_width_form_at(std::string_view rest) {
  const std::string_view typed = rest.substr(0, 3);
  if (typed.size() < 3 || typed < "！" || typed > "～") return std::nullopt;
  // Each byte after the first carries six bits.
  const auto index = static_cast<std::size_t>((typed[1] & 1) * 64 + (typed[2] & 63) - 1);
  return index < kHalfWidthForms.size() ? std::optional(Lookalike{typed, kHalfWidthForms.substr(index, 1)})
                                        : std::nullopt;
}

}  // namespace

std::optional<Lookalike> lookalike_at(std::string_view rest) {
  if (rest.empty() || is_ascii(rest.front())) return std::nullopt;
  const auto* found =
      std::ranges::find_if(kLookalikes, [&](const Lookalike& one) { return rest.starts_with(one.typed); });
  return found != std::end(kLookalikes) ? *found : full_width_form_at(rest);
}

std::string with_ascii_forms(std::string_view typed) {
  std::string ascii;
  std::optional<Lookalike> open_quote;
  while (!typed.empty()) {
    const Lookalike next = lookalike_at(typed).value_or(Lookalike{typed.substr(0, 1), typed.substr(0, 1)});
    typed.remove_prefix(next.typed.size());
    if (!open_quote) {
      if (next.meant == "'" || next.meant == "\"") open_quote = next;
    } else if (next.meant == open_quote->meant && (next.typed == next.meant || open_quote->typed != next.meant)) {
      open_quote.reset();  // a curly quote closes only what a curly one has opened
    } else {
      ascii += next.typed;
      continue;
    }
    ascii += next.meant;
  }
  return ascii;
}

std::string with_ascii_forms(std::string_view typed, std::span<const std::string> names) {
  const auto would_change = [&](const std::string& name) {
    return typed.contains(name) && with_ascii_forms(name) != name;
  };
  return std::ranges::any_of(names, would_change) ? std::string(typed) : with_ascii_forms(typed);
}

Text note_on_lookalike(std::string_view typed) {
  for (; !typed.empty(); typed.remove_prefix(1)) {
    const std::optional<Lookalike> found = lookalike_at(typed);
    if (!found) continue;
    if (found->meant.empty()) {
      return {" It holds an invisible character. Type it anew.", "其中有不可见字符，请重新输入。"};
    }
    if (found->meant == " ") {
      return {" It holds a full-width or no-break space. Type ordinary spaces.",
              "其中有全角空格或不换行空格，请改用半角空格。"};
    }
    return text(" Type an ASCII '{1}' in place of '{0}'.", "请把其中的 '{0}' 换成半角的 '{1}'。", found->typed,
                found->meant);
  }
  return {};
}

std::string without_digit_groups(std::string_view number) {
  const auto has_digit_at = [&](std::size_t at) { return at < number.size() && is_digit(number[at]); };
  std::string digits;
  for (std::size_t at = 0; at < number.size(); ++at) {
    const bool starts_group = number[at] == ',' && at > 0 && has_digit_at(at - 1) && !number.starts_with('0') &&
                              has_digit_at(at + 1) && has_digit_at(at + 2) && has_digit_at(at + 3) &&
                              !has_digit_at(at + 4);
    if (number[at] != '_' && !starts_group) digits += number[at];
  }
  return digits;
}

}  // namespace regionlab
