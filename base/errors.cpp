#include "base/errors.h"

#include <fmt/format.h>

namespace regionlab {

void broken_invariant(std::string_view rule, std::source_location where) {
  const std::string_view path = where.file_name();
  throw BrokenInvariant(fmt::format("{}:{}: {}", path.substr(path.find_last_of("/\\") + 1), where.line(), rule));
}

}  // namespace regionlab
