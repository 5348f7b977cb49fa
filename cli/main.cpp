// `regionlab`: reads the command line and hands over to a command.
#include <fmt/format.h>

#include "base/errors.h"
#include "base/installation.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "platform/platform.h"

namespace regionlab::cli {
namespace {

void add_introduction(Command program) {
  program.add_example("regionlab lesson play first-crash", {"Start with lesson 1", "从第 1 课开始"});
  program.add_example("regionlab shell",
                      {"Type HBase commands at a cluster that starts at once", "在即刻启动的集群上输入 HBase 命令"});
  program.add_example("regionlab run wal-replay", {"Crash a server under load, and read what happened",
                                                   "让一台带负载的服务器崩溃，看看发生了什么"});
  program.add_example("regionlab-gui wal-replay", {"Watch the same in the window", "在窗口中观看同一过程"});
  program.add_example("regionlab run --help", {"See a command's options and examples", "查看某个命令的选项和示例"});
  program.add_note(
      {"Exit status: 0 passed, 1 a check or an expectation failed, 2 bad input, 3 a fault of regionlab's own. Set "
       "NO_COLOR=1 for output without colours.",
       "退出码：0 通过；1 检查或期望未通过；2 输入有误；3 regionlab 自身出错。设置 NO_COLOR=1 可关闭彩色输出。"});
  if (const auto manual = find_installed("README.md")) {
    program.add_note(text("The manual, with scenarios and lessons to copy beside it:\n  {}",
                          "使用手册（同一目录下还有可供复制的场景和课程）：\n  {}", *manual));
  }
}

int run_command(std::span<char*> arguments) {
  CommandLine line("regionlab", {"A flight simulator for HBase-style storage.", "HBase 式存储的飞行模拟器。"},
                   arguments);
  add_introduction(line.program());
  // In the order in which a newcomer needs them.
  add_lesson_command(line.program());
  add_shell_command(line.program());
  add_list_command(line.program());
  add_run_command(line.program());
  add_compare_command(line.program());
  add_keys_command(line.program());
  add_interview_command(line.program());
  add_glossary_command(line.program());
  add_grade_command(line.program());
  add_fuzz_command(line.program());
  add_show_command(line.program());
  add_schema_command(line.program());
  add_completion_command(line.program());
  return line.run();
}

int complain(const Text& message, Language language, int status) {
  const Palette palette(stderr);
  fmt::println(stderr, "{} {}", palette(Ink::red, Phrase{"error:", "错误："}.in(language)),
               palette(Ink::plain, message.in(language)));
  return status;
}

// As on a full disk. Results that nobody got must not pass for success.
bool has_lost_output() { return std::fflush(stdout) != 0 || std::ferror(stdout) != 0; }

int run_program(std::span<char*> arguments) {
  const Language language = CommandLine::language_of(arguments);
  const Text lost_output{"Cannot write the output. Check that its disk has room.",
                         "无法写出结果，请检查磁盘是否还有剩余空间。"};
  try {
    const int status = run_command(arguments);
    return has_lost_output() ? complain(lost_output, language, kBadInput) : status;
  } catch (const InputError& error) {
    return complain(error.message(), language, kBadInput);
  } catch (const std::bad_alloc&) {
    return complain({"The machine is out of memory. Write less, or lower `memory_limit`.",
                     "本机内存不足。请减少写入量，或调低 `memory_limit`。"},
                    language, kBadInput);
  } catch (const std::exception& error) {
    if (has_lost_output()) return complain(lost_output, language, kBadInput);
    return complain(text("regionlab itself has failed: {}", "regionlab 自身出错：{}", error.what()), language,
                    kOurFault);
  }
}

}  // namespace
}  // namespace regionlab::cli

int main(int count, char** arguments) {
  regionlab::platform::prepare_streams();
  return regionlab::cli::run_program({arguments, static_cast<std::size_t>(count)});
}
