// What Tab offers. The program works it out and the shells only ask, so that all of them behave alike, and so that a
// scenario's own variants and marks can be offered.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/bytes.h"
#include "base/characters.h"
#include "base/errors.h"
#include "base/usage/usage.h"

namespace regionlab {
namespace {

// Where the words before the cursor have led.
struct Cursor {
  const CommandUsage* command = nullptr;
  const ArgumentUsage* awaiting_value = nullptr;
  std::vector<std::string> positionals;
};

Cursor cursor_after(const CommandUsage& program, std::span<const std::string> words) {
  Cursor cursor{.command = &program};
  for (const std::string& word : words) {
    if (cursor.awaiting_value != nullptr) {
      cursor.awaiting_value = nullptr;
    } else if (word.starts_with('-')) {
      const ArgumentUsage* option = cursor.command->find_option(word);
      if (option != nullptr && option->takes_value()) cursor.awaiting_value = option;
    } else if (const CommandUsage* inner = cursor.command->find_command(word)) {
      cursor.command = inner;
    } else {
      cursor.positionals.push_back(word);
    }
  }
  return cursor;
}

// Null if the next word is no argument's value.
const ArgumentUsage* next_positional(const Cursor& cursor) {
  const std::vector<const ArgumentUsage*> positionals = cursor.command->positionals();
  if (cursor.positionals.size() < positionals.size()) return positionals[cursor.positionals.size()];
  return !positionals.empty() && positionals.back()->repeats ? positionals.back() : nullptr;
}

std::vector<OfferedWord> values_of(const ArgumentUsage& argument, const Cursor& cursor) {
  try {
    if (argument.offer) return argument.offer(cursor.positionals.empty() ? "" : cursor.positionals.front());
    return {};
  } catch (const InputError&) {
    return {};  // running the command will tell what is wrong
  }
}

std::vector<OfferedWord> names_in(const CommandUsage& command, bool wants_options) {
  std::vector<OfferedWord> names;
  if (wants_options || command.commands.empty()) {
    for (const ArgumentUsage* option : command.options()) names.push_back({option->name, option->help});
  } else {
    for (const CommandUsage& inner : command.commands) names.push_back({inner.name, inner.help});
  }
  return names;
}

// A variant is named by whoever wrote the scenario, and bash puts a word on the command line just as it is.
bool needs_no_quotes(std::string_view word) {
  return std::ranges::all_of(word, [](char letter) {
    return is_word_character(letter) || !is_ascii(letter) || std::string_view(".-=").contains(letter);
  });
}

}  // namespace

std::string completions_of(const CommandUsage& program, std::span<const std::string> words, Language language) {
  const std::string typed = words.empty() ? "" : words.back();
  const Cursor cursor = cursor_after(program, words.first(words.empty() ? 0 : words.size() - 1));
  const ArgumentUsage* argument = cursor.awaiting_value;
  std::string lead;  // the "--view=" of "--view=ke"
  if (const std::size_t equals = typed.find('='); argument == nullptr && typed.starts_with('-')) {
    if (equals != std::string::npos) argument = cursor.command->find_option(typed.substr(0, equals));
    if (argument != nullptr) lead = typed.substr(0, equals + 1);
  } else if (argument == nullptr) {
    argument = next_positional(cursor);
  }

  constexpr std::array kKinds{"words\n", "files\n", "folders\n"};  // by Paths
  std::string lines = kKinds[static_cast<std::size_t>(argument != nullptr ? argument->paths : Paths::none)];
  for (const auto& [word, meaning] :
       argument != nullptr ? values_of(*argument, cursor) : names_in(*cursor.command, typed.starts_with('-'))) {
    if (!(lead + word).starts_with(typed) || !needs_no_quotes(word)) continue;
    const std::string& whole = meaning.in(language);
    lines += fmt::format("{}{}\t{}\n", lead, word, whole.substr(0, whole.find('\n')));
  }
  return lines;
}

}  // namespace regionlab
