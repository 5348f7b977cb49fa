// `regionlab shell`: the cluster that a session starts on. The session itself is in shell.cpp.
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/shell.h"
#include "cli/terminal.h"
#include "lab/scenario/run.h"

namespace regionlab::cli {
namespace {

struct ShellCommandOptions {
  ShellOptions session;
  std::optional<std::string> scenario;
  std::vector<std::string> overrides;
};

int open_shell(ShellOptions options, const std::optional<std::string>& path,
               const std::vector<std::string>& overrides) {
  ScenarioSource source = path ? find_scenario(*path) : ScenarioSource{"regionlab shell", "duration: 1s"};
  source.overrides = overrides;
  const auto scenario = load_scenario(std::move(source));
  options.scenario = scenario;
  for (const Text& note : scenario->notes) warn(note, options.language);
  if (path) {
    Run run(scenario, scenario->seed);
    return run_shell(run, options);
  }
  World world(scenario->seed, scenario->settings, scenario->start_time);
  Journal journal;
  start_cluster(world, journal, scenario->cluster);
  return run_shell(world, journal, options);
}

}  // namespace

void add_shell_command(Command program) {
  const auto options = std::make_shared<ShellCommandOptions>();
  options->session.language = program.language();
  const Command command =
      program.add_command("shell", {"An HBase shell on a simulated cluster", "模拟集群上的 HBase shell"});
  command
      .add("SCRIPT", options->session.script, "",
           {"A file of commands to run (default: standard input)", "要执行的脚本文件（默认读取标准输入）"})
      .offers(Paths::files);
  command.add_flag("-n,--noninteractive", options->session.stops_at_error,
                   {"Stop at the first error", "遇到第一个错误即停止"});
  command.add("--scenario", options->scenario, "FILE", {"Start at this scenario's time zero", "从该场景的零时刻开始"})
      .offers(offer_scenarios);
  add_set(command, options->overrides);
  command.add_example("regionlab shell",
                      {"Three servers and a prompt; type help there", "启动三台服务器并进入提示符；可输入 help"});
  command.add_example("regionlab shell -n lab.hbase",
                      {"Run a script, and fail at its first error", "执行脚本，遇到第一个错误即失败退出"});
  command.add_example("regionlab shell --scenario wal-replay",
                      {"Type at a cluster that is under load", "在带负载的集群上输入命令"});
  command.on_run([=] { return open_shell(options->session, options->scenario, options->overrides); });
}

}  // namespace regionlab::cli
