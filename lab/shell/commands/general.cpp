// help, and the other commands that need no cluster.
#include <algorithm>

#include "base/line_breaks.h"
#include "base/strings.h"
#include "lab/shell/command_table.h"

namespace regionlab::shell {
namespace {

constexpr std::size_t kHelpWidth = 96;

constexpr Phrase kOverview{
    "Commands take Ruby's syntax: quote names, put commas between arguments, and write options as {KEY => value}.\n"
    "help 'COMMAND' explains one with examples; help 'GROUP' explains a group; help 'ruby' covers the language.",
    "命令使用 Ruby 语法：名字加引号，参数之间用逗号，选项写作 {KEY => value}。\n"
    "help '命令' 查看说明和示例；help '分组' 查看一组命令；help 'ruby' 查看支持的语法。"};

constexpr Phrase kRuby{
    "The shell runs the part of Ruby that HBase scripts use: variables and constants; numbers, strings, symbols, "
    "arrays, hashes, ranges and regular expressions, with their common methods; if, unless, case, while, until, for, "
    "def, blocks and begin with rescue; puts, p, format, rand and Time.now; Bytes and the filter classes, which need "
    "no import. It has no class or module, no files and no Java client. ",
    "这个 shell 支持 HBase 脚本常用的那部分 Ruby：变量和常量；数字、字符串、符号、数组、哈希、区间、"
    "正则表达式及其常用方法；if、unless、case、while、until、for、def、代码块、begin/rescue；puts、p、format、rand、"
    "Time.now；Bytes 和各过滤器类（不必 import）。不支持 class 和 module，不能访问文件，也没有 Java 客户端。"};
constexpr std::string_view kRubyExamples =
    "100.times { |i| put 't', format('row%03d', i), 'cf:n', i * i }\nfor c in 'a'..'e' do put 't', c, 'cf:n', rand(10) "
    "end";

std::string paragraph(std::string_view words) { return "  " + indented(with_line_breaks(trim(words), kHelpWidth), 2); }

void say_topic(Command& command, Phrase help, std::string_view examples) {
  command.say(Text{paragraph(help.en), paragraph(help.zh)});
  for (const std::string_view example : split(examples, '\n')) {
    if (!example.empty()) command.say("    hbase> " + std::string(example));
  }
}

void say_command(Command& command, const CommandSpec& spec, std::string_view name) {
  command.say(std::string(name) + " " + std::string(spec.usage));
  say_topic(command, spec.help, spec.examples);
}

void say_overview(Command& command) {
  command.say(Text::of(kOverview));
  for (const CommandGroup& group : command_groups()) {
    std::string names;
    for (const CommandSpec& spec : group.commands) names.append(spec.names) += ' ';
    command.say(text("\n{} ('{}')\n{}", "\n{}（'{}'）\n{}", group.title, group.name, paragraph(names)));
  }
}

// HBase's own names for groups work too.
bool is_asked_for(std::string_view group, std::string_view topic) {
  if (topic == "dml") return group == "writes" || group == "reads";
  return topic == "tools" ? group == "regions" || group == "cluster" : group == topic;
}

Value help(Command& command) {
  const auto topic = command.name() == "table_help" ? "get_table" : command.optional_string(0);
  bool found = true;
  if (!topic) {
    say_overview(command);
  } else if (const CommandSpec* spec = find_command(*topic)) {
    say_command(command, *spec, *topic);
  } else if (topic == "ruby") {
    say_topic(command, kRuby, kRubyExamples);
  } else {
    found = false;
  }
  for (const CommandGroup& group : command_groups()) {
    if (!is_asked_for(group.name, topic.value_or(""))) continue;
    for (const CommandSpec& spec : group.commands) say_command(command, spec, spec.names);
    found = true;
  }
  if (found) return {};
  bad_argument(text("there is no command or group '{}'.{}", "没有名为 '{}' 的命令或分组。{}", excerpt(*topic),
                    did_you_mean(*topic, all_command_names())),
               *topic);
}

Value version(Command& command) {
  command.say(text("regionlab, a simulation of HBase 2.6", "regionlab，模拟 HBase 2.6"));
  return {};
}

Value whoami(Command& command) {
  command.say("student (auth:SIMPLE)\n    groups: student");
  return {};
}

Value leave(Command& command) {
  const std::int64_t status = command.has(0) ? expect_integer(command.heap(), command.argument(0)) : 0;
  command.state().exit_status = static_cast<int>(status & 0xFF);
  return {};
}

constexpr CommandSpec kGeneralCommands[] = {
    {"help table_help",
     "[TOPIC]",
     help,
     {"Lists the commands, or explains one, a group of them, or 'ruby'.",
      "列出所有命令，或说明某条命令、某个分组或 'ruby'。"},
     "help 'scan'"},
    {"version", "", version, {"Tells which HBase is simulated.", "显示所模拟的 HBase 版本。"}, "version"},
    {"whoami",
     "",
     whoami,
     {"Names the user. There is only one, who may do everything.", "显示当前用户。这里只有一个用户，拥有全部权限。"},
     "whoami"},
    {"exit quit",
     "[STATUS]",
     leave,
     {"Leaves the shell. The simulated cluster and its data go with it.", "退出 shell。模拟的集群和数据随之消失。"},
     "exit"},
};

}  // namespace

std::span<const CommandSpec> general_commands() { return kGeneralCommands; }

}  // namespace regionlab::shell
