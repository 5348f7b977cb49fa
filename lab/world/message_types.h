// The types of message that cross the network, which are what `drop_message` and `delay_message` can catch.
#pragma once

#include <string_view>

namespace regionlab {

// Throws InputError, with the near miss, unless one has this name.
void require_message_type(std::string_view name);

}  // namespace regionlab
