#include "base/command_line.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "base/errors.h"

namespace regionlab {
namespace {

const CLI::App& innermost_command(const CLI::App& app) {
  return app.get_subcommands().empty() ? app : innermost_command(*app.get_subcommands().front());
}

std::string full_name(const CLI::App& app) {
  return app.get_parent() == nullptr ? app.get_name() : full_name(*app.get_parent()) + ' ' + app.get_name();
}

Text advice(const CLI::App& program) {
  const CLI::App& app = innermost_command(program);
  std::vector<std::string> names;
  for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  for (const CLI::Option* option : app.get_options()) names.push_back(option->get_name());
  const std::vector<std::string> strays = program.remaining(true);
  return text("See `{} --help`.", "用法有误，请参见 `{} --help`。", full_name(app)) +
         (strays.empty() ? Text{} : did_you_mean(strays.front(), names));
}

}  // namespace

Argument Argument::required() const { return Argument(option_->required()); }
Argument Argument::excludes(Argument other) const { return Argument(option_->excludes(other.option_)); }

Argument Argument::one_of(std::vector<std::string> choices) const {
  return Argument(option_->transform(CLI::IsMember(std::move(choices), CLI::ignore_case).description("")));
}

Argument Argument::between(std::int64_t least, std::int64_t most) const {
  return Argument(option_->check(CLI::Range(least, most).description("")));
}

Command Command::add_command(const std::string& name, const Text& help) const {
  return {*app_->add_subcommand(name, help.in(language_)), language_, *chosen_};
}

template <typename Value>
Argument Command::add(const std::string& name, Value& value, const std::string& placeholder, const Text& help) const {
  CLI::Option* option = app_->add_option(name, value, help.in(language_))->type_name(placeholder);
  // Otherwise a repeatable option would swallow the positional arguments that follow it, and split "[a, b]".
  if (name.starts_with('-')) option->allow_extra_args(false);
  return Argument(option);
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
  return Argument(app_->add_flag(name, value, help.in(language_)));
}

void Command::add_examples(const std::vector<std::string>& lines) const {
  std::string footer(Phrase{"Examples:", "示例："}.in(language_));
  for (const std::string& line : lines) footer += "\n  " + line;
  app_->footer(footer);
}

// CLI11 calls the innermost command's callback first.
void Command::on_run(std::function<int()> action) const {
  app_->final_callback([chosen = chosen_, action = std::move(action)] {
    if (!*chosen) *chosen = action;
  });
}

CommandLine::CommandLine(const std::string& name, const Text& description, std::span<char*> arguments)
    : arguments_(arguments), app_(std::make_unique<CLI::App>(description.in(language_of(arguments)), name)) {
  const auto say = [&](Phrase phrase) { return std::string(phrase.in(language_of(arguments))); };
  app_->fallthrough()->require_subcommand(0, 1);
  app_->get_formatter()->enable_footer_formatting(false);
  app_->set_help_flag("-h,--help", say({"Show this help", "显示帮助"}));
  app_->set_version_flag("--version", "regionlab " REGIONLAB_VERSION, say({"Show the version", "显示版本"}));
  app_->add_option("--lang")
      ->description(say({"The language; by default, the locale's", "语言；默认跟随系统区域设置"}))
      ->type_name("en|zh")
      ->check(CLI::IsMember({"en", "zh"}).description(""));
}

CommandLine::~CommandLine() = default;

Language CommandLine::language_of(std::span<char*> arguments) {
  Language language = language_of_locale();
  std::string_view previous;
  for (const std::string_view argument : arguments) {
    if (previous == "--lang" || argument.starts_with("--lang="))
      language = argument.ends_with("zh") ? Language::zh : Language::en;
    previous = argument;
  }
  return language;
}

int CommandLine::run() {
  try {
    app_->parse(static_cast<int>(arguments_.size()), arguments_.data());
  } catch (const CLI::Success& request) {
    return app_->exit(request);
  } catch (const CLI::ParseError& error) {
    throw InputError(Text::verbatim(std::string(error.what()) + '\n') + advice(*app_));
  }
  if (chosen_) return chosen_();
  fmt::print(stderr, "{}", app_->help());
  return kBadInput;
}

}  // namespace regionlab
