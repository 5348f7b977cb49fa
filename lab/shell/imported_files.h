// Which files a script imports, told before it runs, since a running script cannot read any.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace regionlab::shell {

// Each once. Only a name that stands in the import_csv call as a plain quoted text is found.
std::vector<std::string> imported_files(std::string_view script);

}  // namespace regionlab::shell
