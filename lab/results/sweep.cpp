#include "lab/results/sweep.h"

#include <algorithm>

#include "base/errors.h"
#include "base/strings.h"

namespace regionlab {
namespace {

// Where the quotation that starts here ends. A quote that nothing closes is only a letter.
std::size_t end_of_quotation(std::string_view values, std::size_t start) {
  for (std::size_t at = start + 1; at < values.size(); ++at) {
    if (values[at] == values[start]) return at;
    if (values[at] == '\\' && values[start] == '"') ++at;
  }
  return start;
}

}  // namespace

Sweep parse_sweep(std::string_view written) {
  const auto refuse = [&](const Text& why) {
    throw InputError(text("--vary {:.60}: {}", "--vary {:.60}：{}", written, why));
  };
  const std::size_t equals = written.find('=');
  Sweep sweep{std::string(trim(written.substr(0, equals)))};
  if (equals == std::string_view::npos || sweep.path.empty()) {
    refuse({"Write PATH=V1,V2, as in cluster.servers=3,6.", "请写成 PATH=V1,V2，如 cluster.servers=3,6。"});
  }
  const std::string values = std::string(written.substr(equals + 1)) + ',';
  int depth = 0;
  for (std::size_t at = 0, start = 0; at < values.size(); ++at) {
    const char letter = values[at];
    if (letter == '"' || letter == '\'') at = end_of_quotation(values, at);
    if (std::string_view("([{").contains(letter)) ++depth;
    if (std::string_view(")]}").contains(letter)) depth = std::max(depth - 1, 0);
    if (letter != ',' || depth > 0) continue;
    sweep.values.emplace_back(trim(std::string_view(values).substr(start, at - start)));
    start = at + 1;
  }
  if (depth > 0)
    refuse({"A bracket is not closed. Put a value that is meant so in quotes.",
            "有括号没有闭合。如果确实如此，请给该值加上引号。"});
  if (std::ranges::contains(sweep.values, "")) refuse({"A value is missing beside a comma.", "逗号旁缺少取值。"});
  return sweep;
}

}  // namespace regionlab
