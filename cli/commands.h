// The commands of `regionlab`. Each declares its arguments, and what it does with them, in a file of its own.
#pragma once

#include "base/command_line.h"

namespace regionlab::cli {

void add_lesson_command(Command program);
void add_shell_command(Command program);
void add_list_command(Command program);
void add_run_command(Command program);
void add_compare_command(Command program);
void add_keys_command(Command program);
void add_interview_command(Command program);
void add_glossary_command(Command program);
void add_grade_command(Command program);
void add_fuzz_command(Command program);
void add_show_command(Command program);
void add_schema_command(Command program);
void add_completion_command(Command program);

}  // namespace regionlab::cli
