// Declares and reads a program's arguments. The help, the shells' completions and the complaints all come from that one
// declaration, in the reader's language. Only the .cpp file includes CLI11, which takes many seconds to compile.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/text.h"

// NOLINTNEXTLINE(readability-identifier-naming): the library's own name
namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace regionlab {

inline constexpr int kPassed = 0;
inline constexpr int kFailed = 1;
inline constexpr int kBadInput = 2;
inline constexpr int kOurFault = 3;

struct ArgumentUsage;
struct CommandUsage;

// What Tab may complete an argument's value to.
struct OfferedWord {
  std::string word;
  Text meaning;
};
// `subject` is the command's first positional argument, if that has been typed. It may throw InputError.
using WordSource = std::function<std::vector<OfferedWord>(const std::string& subject)>;
enum class Paths : std::uint8_t { none, files, folders };

class Argument {
 public:
  explicit Argument(ArgumentUsage& usage) : usage_(&usage) {}

  Argument required() const;
  Argument excludes(Argument other) const;
  // In any letter case.
  Argument one_of(std::vector<std::string> choices) const;
  Argument between(std::int64_t least, std::int64_t most) const;

  // These only guide completion. A placeholder that starts with FILE or DIR offers paths by itself.
  Argument offers(WordSource offer) const;
  Argument offers(const std::vector<std::string>& words) const;
  Argument offers(Paths paths) const;

 private:
  ArgumentUsage* usage_;
};

// The program, or one of its commands.
class Command {
 public:
  Command(CommandUsage& usage, Language language) : usage_(&usage), language_(language) {}

  Language language() const { return language_; }
  Command add_command(const std::string& name, const Text& help) const;

  // The name is "--jobs", "-j,--jobs", or without dashes that of a positional argument. `Value` is a string, an int64_t
  // or a double, or an optional one; or a vector of strings, if it may be repeated.
  template <typename Value>
  Argument add(const std::string& name, Value& value, const std::string& placeholder, const Text& help) const;
  Argument add_flag(const std::string& name, bool& value, const Text& help) const;

  void add_example(const std::string& line, const Text& purpose) const;
  // A section of the help that explains the words that an argument takes.
  void add_word_list(Phrase title, WordSource words) const;
  // A paragraph at the end of the help. An indented line is never broken, so that it can be copied.
  void add_note(const Text& note) const;

  // What the command does once its arguments are read. That returns the exit status, or throws InputError.
  void on_run(std::function<int()> action) const;

 private:
  Argument describe(CLI::Option* option, const std::string& placeholder, const Text& help) const;

  CommandUsage* usage_;
  Language language_;
};

class CommandLine {
 public:
  CommandLine(const std::string& name, const Text& description, std::span<char*> arguments);
  ~CommandLine();

  // What --lang says. These are known before the arguments are read, since the help is in that language too.
  static std::optional<Language> language_asked_in(std::span<char*> arguments);
  // The same, or else the locale's.
  static Language language_of(std::span<char*> arguments);

  Command program() { return {*usage_, language_of(arguments_)}; }
  // Adds --lang, --help and --version, reads the arguments, and runs the command that they name. Throws InputError.
  // `PROGRAM --complete WORD...` is how a shell asks for completions.
  int run();

 private:
  std::span<char*> arguments_;
  std::unique_ptr<CLI::App> app_;
  std::unique_ptr<CommandUsage> usage_;
};

}  // namespace regionlab
