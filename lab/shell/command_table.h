// Every command, with its help.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "lab/shell/command.h"

namespace regionlab::shell {

struct CommandSpec {
  std::string_view names;  // with spaces between aliases
  // Such as "TABLE, ROW[, COLUMN...]". It is what arguments are counted against, and one that starts with TABLE makes
  // the command a method of table objects.
  std::string_view usage;
  Value (*run)(Command& command);
  Phrase help;
  std::string_view examples;  // one to a line
};

struct CommandGroup {
  std::string_view name;
  Phrase title;
  std::span<const CommandSpec> commands;
};

std::span<const CommandGroup> command_groups();

// Null if there is none. Commands of HBase that are not simulated are found too, and say so when they are run.
const CommandSpec* find_command(std::string_view name);
// The simulated ones, sorted.
std::vector<std::string> all_command_names();

// Throws ScriptError unless the usage allows this many arguments.
void check_usage(const CommandSpec& spec, std::string_view name, std::size_t given);

// The groups, one to a file in commands/.
std::span<const CommandSpec> general_commands();
std::span<const CommandSpec> table_commands();
std::span<const CommandSpec> namespace_commands();
std::span<const CommandSpec> write_commands();
std::span<const CommandSpec> import_commands();
std::span<const CommandSpec> read_commands();
std::span<const CommandSpec> region_commands();
std::span<const CommandSpec> cluster_commands();
std::span<const CommandSpec> snapshot_commands();
std::span<const CommandSpec> lab_commands();

}  // namespace regionlab::shell
