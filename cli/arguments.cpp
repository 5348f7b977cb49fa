#include "cli/arguments.h"

#include "base/errors.h"
#include "base/strings.h"
#include "cli/jobs.h"
#include "engine/protocol/safeguard.h"

namespace regionlab::cli {

Argument add_selection(Command command, Selection& selection) {
  command.add("SCENARIO", selection.scenarios, "", {"A path, or a name from `list`", "文件路径，或 `list` 列出的名称"})
      .required();
  command.add("--variant", selection.variants, "NAME|base|all", {"May be repeated", "可重复指定"});
  add_set(command, selection.overrides);
  add_disable(command, selection.disabled);
  return command.add("--seed", selection.seeds, "N", {"In place of the scenario's seed", "代替场景中的种子"});
}

void add_report(Command command, std::optional<std::string>& path) {
  command.add("--report", path, "FILE.html",
              {"Write one page with the findings and plots", "生成带诊断和图表的单页报告"});
}

void add_set(Command command, std::vector<std::string>& overrides) {
  command.add(
      "--set", overrides, "PATH=VALUE",
      {"Change a setting or any part of the scenario; may be repeated", "修改配置项或场景的任意部分；可重复指定"});
}

void add_disable(Command command, std::vector<std::string>& names) {
  Text help{"Switch a safeguard off; may be repeated", "关闭一项保护机制；可重复指定"};
  for (const SafeguardInfo& safeguard : safeguards())
    help = help + text("\n{}: {}", "\n{}：{}", safeguard.name, safeguard.rule);
  command.add("--disable", names, "SAFEGUARD", help);
}

std::pair<std::int64_t, std::int64_t> parse_seeds(std::string_view seeds) {
  const std::size_t dots = seeds.find("..");
  const auto first = parse_integer(seeds.substr(0, dots));
  const auto last = dots == std::string_view::npos ? first : parse_integer(seeds.substr(dots + 2));
  if (first && last && *first >= 0 && *first <= *last) return {*first, *last};
  throw InputError(text("'{}' names no seed. Write a whole number from 0 up, or a range such as 1..20.",
                        "'{}' 不是有效的种子。请写不小于 0 的整数，或 1..20 这样的范围。", seeds));
}

}  // namespace regionlab::cli
