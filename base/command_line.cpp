#include "base/command_line.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "base/errors.h"
#include "base/strings.h"
#include "base/usage/usage.h"
#include "platform/platform.h"

namespace regionlab {
namespace {

// "zh", or a locale's name such as "zh_CN.UTF-8".
std::optional<Language> language_named(std::string_view name) {
  const std::string code = to_lower(name.substr(0, name.find_first_of("-_")));
  if (code == "en") return Language::en;
  return code == "zh" ? std::optional(Language::zh) : std::nullopt;
}

// CLI11's own checks complain in English only. `accept` may also mend the value.
void check_values(const ArgumentUsage& argument, const Text& wanted, const std::function<bool(std::string&)>& accept) {
  const auto check = [name = argument.name, wanted, accept](std::string& value) {
    if (accept(value)) return std::string();
    throw InputError(text("{} cannot be '{:.40}'. It takes {}.", "{} 不能是 '{:.40}'，应为{}。", name, value, wanted));
  };
  argument.option->transform(CLI::Validator(check, ""));
}

const CommandUsage& chosen_command(const CommandUsage& command) {
  for (const CommandUsage& inner : command.commands) {
    if (inner.app->parsed()) return chosen_command(inner);
  }
  return command;
}

Text complaint_of_stray(const std::string& word, const CommandUsage& command) {
  std::vector<std::string> names;
  if (word.starts_with('-')) {
    for (const ArgumentUsage* option : command.options()) names.push_back(option->name);
    const std::string name = word.substr(0, word.find('='));
    return text("`{}` has no option '{}'.", "`{}` 没有 '{}' 选项。", command.full_name(), name) +
           did_you_mean(name, names);
  }
  for (const CommandUsage& inner : command.commands) names.push_back(inner.name);
  if (names.empty()) {
    return text("'{}' is one argument too many. If it belongs to a value with spaces, put that in quotes.",
                "多余的参数 '{}'。如果它属于某个带空格的值，请给该值加上引号。", word);
  }
  return text("`{}` has no command '{}'.", "`{}` 没有 '{}' 命令。", command.full_name(), word) + suggest(word, names);
}

// What CLI11 found wrong, worked out again from what it had read by then.
Text complaint_of(const CLI::ParseError& error, const CommandUsage& program, const std::string& last_word) {
  const CommandUsage& command = chosen_command(program);
  const ArgumentUsage* last = command.find_option(last_word);
  if (last != nullptr && last->takes_value() && error.get_name() == "ArgumentMismatch")
    return text("{0} needs a value: {0} {1}", "{0} 之后缺少取值：{0} {1}", last->name, last->placeholder);
  for (const std::string& word : program.app->remaining(true)) {
    if (word != "--") return complaint_of_stray(word, command);
  }
  std::vector<const ArgumentUsage*> arguments = command.positionals();
  arguments.append_range(command.options());
  for (const ArgumentUsage* argument : arguments) {
    const std::size_t count = argument->option->count();
    if (count == 0 && argument->is_required) return text("{} is missing.", "缺少 {}。", argument->name);
    if (count > 1 && argument->takes_value() && !argument->repeats)
      return text("{} can be given only once.", "{} 只能指定一次。", argument->name);
    for (const CLI::Option* other : argument->option->get_excludes()) {
      if (count == 0 || other->count() == 0) continue;
      return text("Give either {} or {}, not both.", "{} 和 {} 不能同时使用。", argument->name, other->get_name());
    }
  }
  return Text::verbatim(error.what());
}

void print_help(std::FILE* stream, const CommandUsage& command, Language language) {
  constexpr std::size_t kNarrowest = 60, kWidest = 100;
  const std::size_t columns = platform::terminal_columns();
  fmt::print(stream, "{}",
             help_page(command, language, columns > 0 ? std::clamp(columns, kNarrowest, kWidest) : kWidest));
}

}  // namespace

Argument Argument::required() const {
  usage_->is_required = true;
  usage_->option->required();
  return *this;
}

Argument Argument::excludes(Argument other) const {
  usage_->option->excludes(other.usage_->option);
  return *this;
}

Argument Argument::one_of(std::vector<std::string> choices) const {
  offers(choices);
  const std::string listed = fmt::to_string(fmt::join(choices, ", "));
  check_values(*usage_, text("one of {}", "以下之一：{}", listed), [choices = std::move(choices)](std::string& value) {
    const auto found = std::ranges::find(choices, to_lower(value), to_lower);
    if (found != choices.end()) value = *found;
    return found != choices.end();
  });
  return *this;
}

Argument Argument::between(std::int64_t least, std::int64_t most) const {
  const Text wanted = most == INT64_MAX ? text("a whole number from {} up", "不小于 {} 的整数", least)
                                        : text("a whole number from {} to {}", " {} 到 {} 之间的整数", least, most);
  check_values(*usage_, wanted, [=](std::string& value) {
    std::int64_t number = 0;
    return CLI::detail::lexical_cast(value, number) && number >= least && number <= most;
  });
  return *this;
}

Argument Argument::offers(WordSource offer) const {
  usage_->offer = std::move(offer);
  return *this;
}

Argument Argument::offers(const std::vector<std::string>& words) const {
  std::vector<OfferedWord> offered;
  offered.reserve(words.size());
  for (const std::string& word : words) offered.push_back({word});
  return offers([offered](const std::string&) { return offered; });
}

Argument Argument::offers(Paths paths) const {
  usage_->paths = paths;
  return *this;
}

Command Command::add_command(const std::string& name, const Text& help) const {
  usage_->commands.push_back({.name = name, .help = help, .parent = usage_, .app = usage_->app->add_subcommand(name)});
  return {usage_->commands.back(), language_};
}

Argument Command::describe(CLI::Option* option, const std::string& placeholder, const Text& help) const {
  const std::vector<std::string>& letters = option->get_snames();
  usage_->arguments.push_back({.name = option->get_name(),
                               .short_name = letters.empty() ? "" : '-' + letters.front(),
                               .placeholder = placeholder,
                               .help = help,
                               .paths = placeholder.starts_with("FILE")  ? Paths::files
                                        : placeholder.starts_with("DIR") ? Paths::folders
                                                                         : Paths::none,
                               .option = option});
  return Argument(usage_->arguments.back());
}

template <typename Value>
Argument Command::add(const std::string& name, Value& value, const std::string& placeholder, const Text& help) const {
  const Argument argument = describe(usage_->app->add_option(name, value), placeholder, help);
  ArgumentUsage& usage = usage_->arguments.back();
  usage.repeats = std::is_same_v<Value, std::vector<std::string>>;
  // Otherwise a repeatable option would swallow the positional arguments that follow it, and split "[a, b]".
  if (!usage.is_positional()) usage.option->allow_extra_args(false);
  if constexpr (std::is_constructible_v<Value, double> && !std::is_same_v<Value, std::vector<std::string>>) {
    check_values(usage, {"a number", "数字"}, [](std::string& word) {
      double number = 0;
      return CLI::detail::lexical_cast(word, number);
    });
  }
  return argument;
}

using Name = const std::string&;
template Argument Command::add(Name, std::string&, Name, const Text&) const;
template Argument Command::add(Name, std::int64_t&, Name, const Text&) const;
template Argument Command::add(Name, double&, Name, const Text&) const;
template Argument Command::add(Name, std::optional<std::string>&, Name, const Text&) const;
template Argument Command::add(Name, std::optional<std::int64_t>&, Name, const Text&) const;
template Argument Command::add(Name, std::optional<double>&, Name, const Text&) const;
template Argument Command::add(Name, std::vector<std::string>&, Name, const Text&) const;

Argument Command::add_flag(const std::string& name, bool& value, const Text& help) const {
  return describe(usage_->app->add_flag(name, value), "", help);
}

void Command::add_example(const std::string& line, const Text& purpose) const {
  usage_->examples.push_back({line, purpose});
}

void Command::add_word_list(Phrase title, WordSource words) const {
  usage_->word_lists.push_back({title, std::move(words)});
}

void Command::add_note(const Text& note) const { usage_->notes.push_back(note); }

void Command::on_run(std::function<int()> action) const { usage_->action = std::move(action); }

CommandLine::CommandLine(const std::string& name, const Text& description, std::span<char*> arguments)
    : arguments_(arguments),
      app_(std::make_unique<CLI::App>("", name)),
      usage_(std::make_unique<CommandUsage>(CommandUsage{.name = name, .help = description, .app = app_.get()})) {
  app_->fallthrough()->require_subcommand(0, 1);
  app_->set_help_flag();
}

CommandLine::~CommandLine() = default;

std::optional<Language> CommandLine::language_asked_in(std::span<char*> arguments) {
  constexpr std::string_view kJoined = "--lang=";
  std::optional<Language> language;
  std::string_view previous;
  for (const std::string_view argument : arguments) {
    if (previous == "--lang") language = language_named(argument);
    if (argument.starts_with(kJoined)) language = language_named(argument.substr(kJoined.size()));
    previous = argument;
  }
  return language;
}

Language CommandLine::language_of(std::span<char*> arguments) {
  return language_asked_in(arguments).value_or(language_of_locale());
}

int CommandLine::run() {
  const Language language = language_of(arguments_);
  std::string language_name;
  bool flag = false;  // CLI11 sets it only if all is well, and help is for when it is not
  program()
      .add("--lang", language_name, "en|zh", {"The language (default: the locale's)", "语言（默认跟随系统区域设置）"})
      .offers(std::vector<std::string>{"en", "zh"});
  check_values(usage_->arguments.back(), {"en or zh", " en 或 zh"},
               [](std::string& name) { return language_named(name).has_value(); });
  program().add_flag("-h,--help", flag, {"Show this help", "显示帮助"});
  program().add_flag("-V,--version", flag, {"Show the version", "显示版本"});

  std::vector<std::string> words(std::next(arguments_.begin()), arguments_.end());
  if (!words.empty() && words.front() == "--complete") {
    fmt::print("{}", completions_of(*usage_, std::span(words).subspan(1), language));
    return kPassed;
  }
  // `regionlab help run`, as many programs have it.
  if (!words.empty() && words.front() == "help") words.front() = "--help";

  std::optional<Text> complaint;
  try {
    app_->parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::ParseError& error) {
    complaint = complaint_of(error, *usage_, words.empty() ? "" : words.back());
  } catch (const InputError& error) {
    complaint = error.message();
  }
  const CommandUsage& command = chosen_command(*usage_);
  if (app_->count("--version") > 0) {
    fmt::println("regionlab {}", REGIONLAB_VERSION);
    return kPassed;
  }
  if (app_->count("--help") > 0) {
    print_help(stdout, command, language);
    return kPassed;
  }
  if (complaint)
    throw InputError(text("{}\nSee `{} --help`.", "{}\n请参见 `{} --help`。", *complaint, command.full_name()));
  if (command.action) return command.action();
  print_help(stderr, command, language);
  return kBadInput;
}

}  // namespace regionlab
