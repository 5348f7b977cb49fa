#include "lab/checks/finding.h"

namespace regionlab {

Text Scene::label() const {
  return text("row '{:.100}' of {}", "表 {1} 的行 '{0:.100}'", to_string_binary(row.value_or("")), table);
}

Text mismatch(const Text& expected, const Text& actual) {
  return text("expected {}, found {}", "预期为 {}，实际为 {}", expected, actual);
}

}  // namespace regionlab
