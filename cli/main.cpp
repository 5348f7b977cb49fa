// `regionlab`: reads the command line and hands over to a command.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <span>

#include "base/errors.h"
#include "cli/commands.h"
#include "cli/fuzz.h"
#include "cli/terminal.h"
#include "engine/protocol/safeguard.h"

namespace regionlab::cli {
namespace {

constexpr int kOurFault = 3;
constexpr int kMaxJobs = 1024;

// Known before the parser is built, since the help is in it too.
Language language_of(std::span<char*> arguments) {
  Language language = language_of_locale();
  std::string_view previous;
  for (const std::string_view argument : arguments) {
    if (previous == "--lang" || argument.starts_with("--lang="))
      language = argument.ends_with("zh") ? Language::zh : Language::en;
    previous = argument;
  }
  return language;
}

class CommandLine {
 public:
  explicit CommandLine(Language language)
      : language_(language),
        app_(say({"A flight simulator for HBase-style storage.", "HBase 式存储的飞行模拟器。"}), "regionlab") {
    app_.fallthrough()->require_subcommand(0, 1);
    app_.set_help_flag("-h,--help", say({"Show this help", "显示帮助"}));
    app_.set_version_flag("--version", "regionlab " REGIONLAB_VERSION, say({"Show the version", "显示版本"}));
    app_.add_option("--lang")
        ->description(say({"The language; by default, the locale's", "语言；默认跟随系统区域设置"}))
        ->type_name("en|zh")
        ->check(CLI::IsMember({"en", "zh"}).description(""));
    add_run();
    add_fuzz();
    add_shell();
    app_.add_subcommand("list", say({"List the shipped scenarios", "列出内置场景"}));
  }

  int run(int count, char** arguments) {
    try {
      app_.parse(count, arguments);
    } catch (const CLI::Success& request) {
      return app_.exit(request);
    } catch (const CLI::ParseError& error) {
      throw InputError(Text::verbatim(error.what()) + Text{"\n", "\n"} + advice());
    }
    if (app_.got_subcommand("run")) return run_scenarios(run_, language_);
    if (app_.got_subcommand("fuzz")) return fuzz_seeds(fuzz_, language_);
    if (app_.got_subcommand("list")) return list_scenarios(language_);
    shell_.language = language_;
    if (app_.got_subcommand("shell")) return open_shell(shell_, shell_scenario_, run_.overrides);
    fmt::print(stderr, "{}", app_.help());
    return kBadInput;
  }

 private:
  std::string say(Phrase phrase) const { return std::string(phrase.in(language_)); }

  void add_run() {
    CLI::App& command = *app_.add_subcommand("run", say({"Run scenarios and judge them", "运行场景并给出结论"}));
    command
        .add_option("SCENARIO", run_.scenarios,
                    say({"A path, or a name from `list`", "文件路径，或 `list` 列出的名称"}))
        ->required();
    CLI::Option* seed =
        command.add_option("--seed", run_.seeds, say({"In place of the scenario's seed", "代替场景中的种子"}));
    seed->type_name("N");
    command
        .add_option("--seeds", run_.seeds,
                    say({"One run for each seed, told in a line", "每个种子运行一次，各输出一行"}))
        ->type_name("A..B")
        ->excludes(seed);
    command.add_option("--variant", run_.variants, say({"May be repeated", "可重复指定"}))
        ->type_name("NAME|base|all")
        ->allow_extra_args(false);
    add_set(command);
    add_disable(command, run_.disabled);
    command.add_flag("--json", run_.json, say({"One JSON object for each run, on a line", "每次运行输出一行 JSON"}));
    command
        .add_option("--record", run_.record,
                    say({"Save the run for the window to open", "保存本次运行，可在窗口中打开"}))
        ->type_name("FILE.db");
  }

  void add_fuzz() {
    CLI::App& command = *app_.add_subcommand("fuzz", say({"Search for failures under random faults, and shrink them",
                                                          "在随机故障下寻找失败，并将其缩减到最简"}));
    const auto add = [&](const char* name, auto& value, const char* type, Phrase help) {
      return command.add_option(name, value, say(help))->type_name(type);
    };
    add("SCENARIO", fuzz_.scenario, "TEXT",
        {"Add faults to this; by default, each seed draws its own", "在该场景上叠加故障；默认由每个种子生成场景"});
    add("--seeds", fuzz_.seeds, "A..B", {"The seeds to try", "要尝试的种子"})->required();
    add("--jobs", fuzz_.jobs, "N", {"Threads; by default, one for each core", "线程数；默认每个核心一个"})
        ->check(CLI::Range(1, kMaxJobs));
    add("--shard", fuzz_.shard, "I/N", {"Only this share of the seeds", "只尝试其中一个分片的种子"});
    add_disable(command, fuzz_.disabled);
    add("--out", fuzz_.out, "DIR", {"Where shrunk scenarios go", "缩减后的场景保存到哪里"})->capture_default_str();
    command.add_flag("--fail-fast", fuzz_.fail_fast,
                     say({"Stop at the first seed that fails", "遇到第一个失败的种子即停止"}));
    command.add_flag("--json", fuzz_.json, say({"One JSON object", "输出一个 JSON 对象"}));
  }

  void add_shell() {
    CLI::App& command =
        *app_.add_subcommand("shell", say({"An HBase shell on a simulated cluster", "模拟集群上的 HBase shell"}));
    command.add_option("SCRIPT", shell_.script,
                       say({"Commands to run; by default, standard input", "要执行的脚本；默认读取标准输入"}));
    command.add_flag("-n,--noninteractive", shell_.stops_at_error,
                     say({"Stop at the first error", "遇到第一个错误即停止"}));
    command
        .add_option("--scenario", shell_scenario_, say({"Start at this scenario's time zero", "从该场景的零时刻开始"}))
        ->type_name("FILE");
    add_set(command);
  }

  void add_set(CLI::App& command) {
    command
        .add_option_function<std::string>(
            "--set", [this](const std::string& assignment) { run_.overrides.push_back(assignment); },
            say({"Change a setting or any part of the scenario; may be repeated",
                 "修改配置项或场景的任意部分；可重复指定"}))
        ->type_name("PATH=VALUE")
        ->trigger_on_parse();
  }

  void add_disable(CLI::App& command, std::vector<std::string>& names) const {
    std::string help = say({"Switch a safeguard off; may be repeated", "关闭一项保护机制；可重复指定"});
    for (const SafeguardInfo& safeguard : safeguards())
      help += fmt::format("\n{}: {}", safeguard.name, say(safeguard.rule));
    command.add_option("--disable", names, help)->type_name("SAFEGUARD")->allow_extra_args(false);
  }

  Text advice() const {
    const bool has_command = !app_.get_subcommands().empty();
    const CLI::App& app = has_command ? *app_.get_subcommands().front() : app_;
    std::vector<std::string> names;
    for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
    for (const CLI::Option* option : app.get_options()) names.push_back(option->get_name());
    const std::vector<std::string> strays = app_.remaining(true);
    return text("See `regionlab {}--help`.", "用法有误，请参见 `regionlab {}--help`。",
                has_command ? app.get_name() + ' ' : "") +
           (strays.empty() ? Text{} : did_you_mean(strays.front(), names));
  }

  Language language_;
  CLI::App app_;
  RunOptions run_;
  FuzzOptions fuzz_;
  ShellOptions shell_;
  std::optional<std::string> shell_scenario_;
};

int complain(const Text& message, Language language, int status) {
  const Palette palette(stderr);
  fmt::println(stderr, "{} {}", palette(Ink::red, Phrase{"error:", "错误："}.in(language)),
               palette(Ink::plain, message.in(language)));
  return status;
}

int run_program(int count, char** arguments) {
  const Language language = language_of({arguments, static_cast<std::size_t>(count)});
  try {
    return CommandLine(language).run(count, arguments);
  } catch (const InputError& error) {
    return complain(error.message(), language, kBadInput);
  } catch (const std::bad_alloc&) {
    return complain({"The machine is out of memory. Write less, or lower `memory_limit`.",
                     "本机内存不足。请减少写入量，或调低 `memory_limit`。"},
                    language, kBadInput);
  } catch (const std::exception& error) {
    return complain(text("regionlab itself has failed: {}", "regionlab 自身出错：{}", error.what()), language,
                    kOurFault);
  }
}

}  // namespace
}  // namespace regionlab::cli

int main(int count, char** arguments) { return regionlab::cli::run_program(count, arguments); }
