// `regionlab`: reads the command line and hands over to a command.
#include <fmt/format.h>

#include "base/errors.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "platform/platform.h"

namespace regionlab::cli {
namespace {

int run_command(std::span<char*> arguments) {
  CommandLine line("regionlab", {"A flight simulator for HBase-style storage.", "HBase 式存储的飞行模拟器。"},
                   arguments);
  add_run_command(line.program());
  add_compare_command(line.program());
  add_grade_command(line.program());
  add_show_command(line.program());
  add_fuzz_command(line.program());
  add_keys_command(line.program());
  add_shell_command(line.program());
  add_lesson_command(line.program());
  add_interview_command(line.program());
  add_list_command(line.program());
  add_glossary_command(line.program());
  add_schema_command(line.program());
  return line.run();
}

int complain(const Text& message, Language language, int status) {
  const Palette palette(stderr);
  fmt::println(stderr, "{} {}", palette(Ink::red, Phrase{"error:", "错误："}.in(language)),
               palette(Ink::plain, message.in(language)));
  return status;
}

int run_program(std::span<char*> arguments) {
  const Language language = CommandLine::language_of(arguments);
  try {
    return run_command(arguments);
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

int main(int count, char** arguments) {
  regionlab::platform::prepare_streams();
  return regionlab::cli::run_program({arguments, static_cast<std::size_t>(count)});
}
