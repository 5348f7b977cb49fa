// What a command takes, as plain data. base/command_line.h fills it in; the help and the completions are made from it.
#pragma once

#include <cstddef>
#include <list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/command_line.h"

namespace regionlab {

struct ArgumentUsage {
  bool is_positional() const { return !name.starts_with('-'); }
  bool takes_value() const { return is_positional() || !placeholder.empty(); }

  std::string name;         // "SCENARIO" or "--jobs"
  std::string short_name;   // "-j", or empty
  std::string placeholder;  // for an option's value; empty for a flag
  Text help;
  bool is_required = false;
  bool repeats = false;
  WordSource offer;  // may be null
  Paths paths = Paths::none;
  CLI::Option* option = nullptr;
};

struct CommandUsage {
  struct Example {
    std::string line;
    Text purpose;
  };
  struct WordList {
    Phrase title;
    WordSource words;
  };

  // "regionlab lesson play".
  std::string full_name() const;
  // Its own, and then those that all commands take.
  std::vector<const ArgumentUsage*> options() const;
  std::vector<const ArgumentUsage*> positionals() const;
  // These are null if there is none.
  const ArgumentUsage* find_option(std::string_view spelling) const;
  const CommandUsage* find_command(std::string_view spelling) const;

  std::string name;
  Text help;
  const CommandUsage* parent = nullptr;
  // Lists, because Argument and Command point into them while they grow.
  std::list<ArgumentUsage> arguments;
  std::list<CommandUsage> commands;
  std::vector<WordList> word_lists;
  std::vector<Example> examples;
  std::vector<Text> notes;
  std::function<int()> action;  // may be null
  CLI::App* app = nullptr;
};

std::string help_page(const CommandUsage& command, Language language, std::size_t width);

// What could stand for the last of `words`, which are the arguments up to the cursor. The first line is "files",
// "folders" or "words", and says whether the shell should add paths. Each further line is a word, a tab and its
// meaning. The scripts of packaging/completions/ read this.
std::string completions_of(const CommandUsage& program, std::span<const std::string> words, Language language);

}  // namespace regionlab
