#include "gui/model/panels/check_rows.h"

namespace regionlab::gui {
namespace {

Text title_of_check(const std::string& name) {
  if (name == "durability") return {"Durable writes survive", "已持久化的写入不丢失"};
  if (name == "reads") return {"Reads return what was written", "读到的就是写入的"};
  if (name == "tiling") return {"Regions cover each key once", "Region 不重叠、无空洞"};
  if (name == "atomicity") return {"Rows change atomically", "整行原子更新"};
  if (name == "counters") return {"Counters add up", "计数器不多不少"};
  if (name == "single_writer") return {"One writer per region", "每个 Region 只有一个写入者"};
  if (name == "files") return {"No needed file is deleted", "仍需要的文件不被删除"};
  if (name == "recovery") return {"Every region reopens", "所有 Region 都能重新上线"};
  if (name == "timeline") return {"The scenario's commands succeed", "场景中的命令执行成功"};
  return Text::verbatim(name);
}

CheckRow row_of(const Outcome& outcome, Text name) {
  if (outcome.expected) name = name + Text{" (fails, as expected)", "（如预期般失败）"};
  const Tone tone = !outcome.failed() ? Tone::good : outcome.expected ? Tone::warning : Tone::danger;
  return {{std::move(name), tone}, outcome.detail, outcome.evidence, outcome.at};
}

}  // namespace

std::vector<CheckRow> check_rows(const Workspace& workspace) {
  const std::optional<Verdict>& verdict = workspace.verdict();
  std::vector<CheckRow> rows;
  for (const Outcome& check : verdict ? verdict->checks : workspace.run().checks()) {
    if (check.status != Outcome::Status::untested) rows.push_back(row_of(check, title_of_check(check.name)));
  }
  const std::vector<Expectation>& written = workspace.run().scenario().expectations;
  for (std::size_t index = 0; verdict && index < verdict->expectations.size(); ++index) {
    const Outcome& outcome = verdict->expectations[index];
    const bool has_title = index < written.size() && !written[index].title.empty();
    rows.push_back(row_of(outcome, has_title ? written[index].title : Text::verbatim(outcome.name)));
  }
  std::ranges::stable_partition(rows, [](const CheckRow& row) { return row.name.tone != Tone::good; });
  return rows;
}

Status summary_of(const std::vector<CheckRow>& rows) {
  const auto count = [&](Tone tone) {
    return std::ranges::count(rows, tone, [](const CheckRow& row) { return row.name.tone; });
  };
  const Tone tone = count(Tone::danger) > 0 ? Tone::danger : count(Tone::good) > 0 ? Tone::good : Tone::muted;
  return {Text::verbatim(std::to_string(count(tone))), tone};
}

}  // namespace regionlab::gui
