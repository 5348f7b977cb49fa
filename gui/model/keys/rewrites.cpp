#include <fmt/format.h>

#include <algorithm>

#include "gui/model/keys/key_trial.h"
#include "gui/model/keys/written_parts.h"
#include "lab/query/key_parts.h"

namespace regionlab::gui {
namespace {

using Function = Expression::Function;

bool uses(const Expression& part, Function function) {
  return part.function == function ||
         std::ranges::any_of(part.arguments, [&](const Expression& argument) { return uses(argument, function); });
}

// Without the part, and the separator before it.
std::string without(std::string pattern, const WrittenPart& part) {
  const std::size_t separator = part.offset > 0 && std::string_view("_-:|#").contains(pattern[part.offset - 1]) ? 1 : 0;
  return pattern.erase(part.offset - separator, part.length + separator);
}

}  // namespace

std::vector<WrittenPart> written_parts(const WorkloadSpec& workload, const PutSpec& put) {
  std::vector<WrittenPart> parts;
  std::size_t from = 0;
  for (const Expression& compiled : put.key.arguments) {
    if (compiled.function == Function::constant) continue;
    const std::size_t open = put.pattern.find('{', from);
    from = put.pattern.find('}', open);
    if (from == std::string::npos || put.pattern[open + 1] == '{') return {};
    parts.push_back({open, from + 1 - open, put.pattern.substr(open + 1, from - open - 1), &compiled,
                     uses(inline_fields(compiled, workload.fields), Function::now)});
  }
  return put.pattern.find('{', from) == std::string::npos ? parts : std::vector<WrittenPart>{};
}

const WrittenPart* identity_among(const std::vector<WrittenPart>& parts) {
  const auto rank = [](const WrittenPart& part) {
    const Expression& value = *part.compiled;
    const bool is_padded_field = value.function == Function::pad && value.arguments[0].function == Function::field;
    return part.is_time ? 2 : value.function == Function::field || is_padded_field ? 0 : 1;
  };
  const auto best = std::ranges::min_element(parts, {}, rank);
  return best != parts.end() && rank(*best) == 0 ? &*best : nullptr;
}

std::vector<Rewrite> rewrites_of(const KeyInUse& key) {
  const WorkloadSpec& workload = *key.scenario->workloads[key.workload];
  const std::string& pattern = key.pattern();
  const std::vector<WrittenPart> parts = written_parts(workload, workload.puts[key.put]);
  if (parts.empty()) return {};
  const WrittenPart& first = parts.front();
  const WrittenPart* identity = identity_among(parts);
  const std::string whose = identity != nullptr ? identity->source : parts.back().source;
  // A row that is written more than once must get the same salt each time.
  const Expression whole = inline_fields(workload.puts[key.put].key, workload.fields);
  const bool is_written_once = uses(whole, Function::seq) || uses(whole, Function::uuid);

  std::vector<Rewrite> rewrites{
      {"salt",
       {"Salt", "加盐"},
       {"Puts one of 16 prefixes in front. Writes spread over 16 ranges, and a reader who cannot work out the prefix "
        "must try them all.",
        "在前面加上 16 种前缀之一。写入分散到 16 个范围；读的一方若算不出前缀，就得逐个去试。"},
       fmt::format("{{hex(crc32({}), 1)}}_{}", is_written_once ? "seq" : whose, pattern)},
      {"hash",
       {"Hash", "哈希"},
       {"Puts a hash of a field in front. Whoever knows the field can work out the prefix, but neighbouring values are "
        "no longer neighbouring rows.",
        "在前面加上某个字段的哈希。知道该字段就能算出前缀，但相邻的值不再是相邻的行。"},
       fmt::format("{{hex(md5({}), 4)}}_{}", whose, pattern)},
      {"reverse",
       {"Reverse", "反转"},
       {"Writes the first part backwards, so that its fastest digit leads. Its order is lost.",
        "把第一段倒过来写，让变化最快的一位排在最前。原有的顺序随之丢失。"},
       std::string(pattern).replace(first.offset, first.length, fmt::format("{{reverse({})}}", first.source))},
  };
  if (first.is_time && identity != nullptr) {
    rewrites.push_back({"swap",
                        {"Swap", "调换"},
                        {"Moves a field in front of the time. Each of its values then has a range of its own.",
                         "把某个字段挪到时间前面，它的每个取值各占一段范围。"},
                        fmt::format("{{{}}}_{}", whose, without(pattern, *identity))});
  } else if (!first.is_time) {
    rewrites.push_back({"time-first",
                        {"Time first", "时间在前"},
                        {"The usual mistake: with the time in front, each new key sorts after the last.",
                         "最常见的错误：时间放在最前，每个新行键都排在上一个之后。"},
                        "{now}_" + pattern});
  }
  return rewrites;
}

}  // namespace regionlab::gui
