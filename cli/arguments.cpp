#include "cli/arguments.h"

#include "base/errors.h"
#include "base/strings.h"
#include "cli/jobs.h"

namespace regionlab::cli {

Argument add_selection(Command command, Selection& selection) {
  command
      .add("SCENARIO", selection.scenarios, "",
           {"A YAML file, or a name from `regionlab list`", "YAML 文件，或 `regionlab list` 列出的名称"})
      .required()
      .offers(offer_scenarios)
      .offers(Paths::files);
  command
      .add("--variant", selection.variants, "NAME|base|all",
           {"Which of the scenario's variants to run; may be repeated", "运行场景的哪个变体；可重复指定"})
      .offers([](const std::string& scenario) {
        std::vector<OfferedWord> words = offer_variants(scenario);
        words.push_back({"all", {"The base and every variant", "场景本身及其全部变体"}});
        return words;
      });
  add_set(command, selection.overrides);
  add_disable(command, selection.disabled);
  return command.add("--seed", selection.seeds, "N",
                     {"Use this random seed in place of the scenario's", "用这个随机种子代替场景自带的种子"});
}

void add_report(Command command, std::optional<std::string>& path) {
  command.add("--report", path, "FILE.html",
              {"Write one page with the findings and plots", "生成带诊断和图表的单页报告"});
}

void add_jobs(Command command, std::int64_t& jobs) {
  constexpr std::int64_t kMaxJobs = 1024;
  command.add("-j,--jobs", jobs, "N", {"Threads (default: one for each core)", "线程数（默认每个核心一个）"})
      .between(1, kMaxJobs);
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
