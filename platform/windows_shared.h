// What the Windows files share. Nothing else includes <windows.h>, whose macros take many everyday names.
#pragma once

#include <windows.h>

#include <optional>
#include <string>
#include <string_view>

namespace regionlab::platform {

std::wstring to_wide(std::string_view text);
std::string to_utf8(std::wstring_view text);

// Lets the user edit a line on the console, and returns it with a line feed. That is the one way to receive Chinese
// whatever the console's code page. The line starts as `typed`, which is on the screen already. Each control character
// whose bit is set in `stops` ends it too. Empty at the end of input, and nothing after Ctrl-C.
std::optional<std::string> read_console(std::string_view typed = {}, unsigned stops = 0);

}  // namespace regionlab::platform
