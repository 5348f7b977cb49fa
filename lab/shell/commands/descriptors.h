// Turns the arguments of `create` and `alter` into descriptors.
#pragma once

#include "lab/shell/arguments.h"

namespace regionlab::shell {

// What `create` has after the table's name.
CreateTable read_new_table(Command& command);

// The table as `alter`'s arguments leave it.
TableDescriptor read_alterations(Command& command, TableDescriptor table);

Durability read_durability(const std::string& name);

}  // namespace regionlab::shell
