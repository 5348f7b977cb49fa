// Declares and reads a program's arguments, with help in the reader's language. Only its .cpp file includes CLI11,
// which takes many seconds to compile.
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

class Argument {
 public:
  explicit Argument(CLI::Option* option) : option_(option) {}

  Argument required() const;
  Argument excludes(Argument other) const;
  Argument one_of(std::vector<std::string> choices) const;
  Argument between(std::int64_t least, std::int64_t most) const;

 private:
  CLI::Option* option_;
};

// The program, or one of its commands. A name without dashes is a positional argument.
class Command {
 public:
  Command(CLI::App& app, Language language, std::function<int()>& chosen)
      : app_(&app), language_(language), chosen_(&chosen) {}

  Language language() const { return language_; }
  Command add_command(const std::string& name, const Text& help) const;

  // `Value` is a string, an int64_t or a double, or an optional one; or a vector of strings, if it may be repeated.
  template <typename Value>
  Argument add(const std::string& name, Value& value, const std::string& placeholder, const Text& help) const;
  Argument add_flag(const std::string& name, bool& value, const Text& help) const;
  void add_examples(const std::vector<std::string>& lines) const;

  // What the command does once its arguments are read. That returns the exit status, or throws InputError.
  void on_run(std::function<int()> action) const;

 private:
  CLI::App* app_;
  Language language_;
  std::function<int()>* chosen_;
};

class CommandLine {
 public:
  // Adds --help, --version and --lang.
  CommandLine(const std::string& name, const Text& description, std::span<char*> arguments);
  ~CommandLine();

  // Known before the arguments are read, since the help is in it too.
  static Language language_of(std::span<char*> arguments);

  Command program() { return {*app_, language_of(arguments_), chosen_}; }
  // Reads the arguments and runs the command that they name. Throws InputError.
  int run();

 private:
  std::span<char*> arguments_;
  std::unique_ptr<CLI::App> app_;
  std::function<int()> chosen_;
};

}  // namespace regionlab
