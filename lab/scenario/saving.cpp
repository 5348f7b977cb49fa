#include "lab/scenario/saving.h"

#include <re2/re2.h>

#include <algorithm>
#include <filesystem>

#include "base/files.h"
#include "base/strings.h"
#include "engine/protocol/safeguard.h"
#include "lab/scenario/base_runs.h"
#include "lab/scenario/write_document.h"
#include "lab/shell/ruby/reader.h"
#include "lab/shell/session.h"

namespace regionlab {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kHeading = "# Saved by regionlab. Saving under this name again replaces the file.\n";

struct Draft {
  const Scenario& scenario;
  std::uint64_t seed;
  Duration duration;
  std::vector<TypedEntry> typed;  // beside the scenario's own
  std::map<std::string, std::string> files = scenario.source.files;
};

Node node_of(const TypedEntry& entry) {
  Node node = map_of({}, {scalar("at", entry.at)});
  node.items.push_back(entry.command ? quoted_scalar("do", entry.command->text) : scalar("interrupt", "true"));
  if (entry.goes_on) node.items.push_back(scalar("go_on", "true"));
  return node;
}

bool refers_to_base(const Expectation& expectation) {
  return std::ranges::any_of(measured_terms(expectation.claim),
                             [](const Term* term) { return subject_of(*term).of_base; });
}

// A variant or an answer that is worked in takes the place of the base. The other variants were changes to that, and
// some expectations compared with it.
void remove_what_needs_base(Node& root, const Scenario& scenario) {
  const Node* expect = root.find("expect");
  const auto written = expect != nullptr ? expect->as_list(scenario.expectations.size()) : std::span<const Node>();
  Node kept = list_of("expect", {});
  for (std::size_t index = 0; index < written.size(); ++index) {
    if (!refers_to_base(scenario.expectations[index])) kept.items.push_back(written[index]);
  }
  remove_members(root, {"expect", "variants"});
  if (!kept.items.empty()) root.items.push_back(std::move(kept));
}

Text note_on_claims(const Scenario& scenario) {
  const bool loses_some = !scenario.variants.empty() || std::ranges::any_of(scenario.expectations, refers_to_base);
  if (!is_base(scenario) && loses_some) {
    return {"\nThis run is its base, so it has no variants, and no expectation that compares with `base.`.",
            "\n本次运行即为新文件的基准，因此其中不含变体，也不含与 `base.` 比较的期望。"};
  }
  if (scenario.expectations.empty()) return {};
  return {"\nIt keeps the scenario's `expect`, which now judges what you did too.",
          "\n场景原有的 `expect` 已保留，判定时也会算上你的操作。"};
}

ScenarioSource source_of(const Draft& draft, const std::string& path) {
  Node root = resolved_document(draft.scenario);
  remove_members(root, {"seed", "duration", "disable", "typed", "editable", "topic"});
  if (!is_base(draft.scenario)) remove_what_needs_base(root, draft.scenario);
  root.items.push_back(scalar("seed", std::to_string(draft.seed)));
  root.items.push_back(scalar("duration", draft.duration));

  Node disabled = list_of("disable", {});
  for (const Safeguard safeguard : draft.scenario.disabled)
    disabled.items.push_back(scalar({}, std::string(info_of(safeguard).name)));
  if (!disabled.items.empty()) root.items.push_back(std::move(disabled));

  std::vector<TypedEntry> entries = draft.scenario.typed;
  entries.append_range(draft.typed);
  std::ranges::stable_sort(entries, {}, &TypedEntry::at);
  Node typed = list_of("typed", {});
  for (const TypedEntry& entry : entries) typed.items.push_back(node_of(entry));
  if (!typed.items.empty()) root.items.push_back(std::move(typed));
  return {.origin = path, .text = std::string(kHeading) + to_yaml(root), .files = draft.files};
}

void require_replaceable(const std::string& path) {
  const std::string lower = to_lower(path);
  if (!lower.ends_with(".yaml") && !lower.ends_with(".yml")) {
    throw InputError(text("'{}' is no name for a scenario. End it with .yaml.",
                          "'{}' 不能用作场景的文件名，请以 .yaml 结尾。", path));
  }
  std::error_code unreadable;
  if (fs::exists(path, unreadable) && !read_file(path, kMaxDocumentSize).starts_with(kHeading)) {
    throw InputError(text("{} exists, and `save` did not write it. Choose another name.",
                          "{} 已存在，而且不是由 `save` 写入的，请换一个文件名。", path));
  }
}

// A scenario names its files from its own folder. They are never copied, since a stranger may have chosen their names.
void require_files_beside(const std::string& path, const std::map<std::string, std::string>& files) {
  for (const auto& [name, contents] : files) {
    const fs::path wanted = fs::path(path).parent_path() / name;
    std::error_code missing;
    if (fs::file_size(wanted, missing) == contents.size() &&
        read_file(wanted.string(), std::ssize(contents)) == contents)
      continue;
    throw InputError(
        text("This run has read {0}, so the saved scenario needs that file at {1}. Copy it there, or save "
             "in its folder.",
             "本次运行读取了 {0}，保存后的场景需要在 {1} 找到同样的文件。请把它复制过去，或保存到它所在的目录。", name,
             wanted.string()));
  }
}

Text write(const Draft& draft, const std::string& path, const Text& digest) {
  require_replaceable(path);
  require_files_beside(path, draft.files);
  const ScenarioSource source = source_of(draft, path);
  load_scenario(source);  // a file that would not open again is better refused
  replace_file(path, source.text);
  return text("Saved {0}: {1} of simulated time{2}. To replay it: regionlab run {0}",
              "已保存 {0}：模拟时长 {1}{2}。重放命令：regionlab run {0}", path, format_duration(draft.duration),
              digest) +
         note_on_claims(draft.scenario);
}

// One that does nothing by itself ends where its user stopped.
Duration duration_of(const Scenario& scenario, Duration played) {
  const bool goes_on = !scenario.workloads.empty() || !scenario.timeline.empty() || !scenario.typed.empty() ||
                       !scenario.expectations.empty();
  return std::max({played, goes_on ? scenario.duration : Duration{}, 1_ms});
}

Text digest_at_end(const Draft& draft, const Run& run) {
  return run.now() == draft.duration ? text(", digest {}", "，摘要 {}", run.digest()) : Text{};
}

}  // namespace

std::optional<SaveLine> find_save_line(std::string_view typed) {
  static const RE2 kLine(R"re((?m)^([ \t]*save[ \t(]*(?:'([^'\n]*)'|"([^"\n#]*)")[ \t);\r]*(?:#.*)?$\n?))re",
                         RE2::Latin1);
  if (!typed.contains("save")) return std::nullopt;
  absl::string_view rest = typed, line, single, twice;
  while (RE2::FindAndConsume(&rest, kLine, &line, &single, &twice)) {
    const auto start = static_cast<std::size_t>(line.data() - typed.data());
    if (!shell::is_incomplete(typed.substr(0, start)))
      return SaveLine{start, start + line.size(), std::string(single.empty() ? twice : single)};
  }
  return std::nullopt;
}

std::string save_line_for(std::string_view path) {
  const char quote = path.contains('\'') ? '"' : '\'';
  return "save " + (quote + std::string(path) + quote);
}

Text save_run(const Run& run, const std::vector<Input>& inputs, const std::string& path) {
  const Duration played = std::max(run.now(), inputs.empty() ? Duration{} : inputs.back().moment.time);
  Draft draft{run.scenario(), run.world().seed(), duration_of(run.scenario(), played)};
  for (const Input& input : inputs) {
    draft.typed.push_back({input.moment.time});
    if (input.text != kInterrupt) draft.typed.back().command = {input.text};
    for (const Attachment& file : input.files) {
      if (file.contents) draft.files[file.name] = *file.contents;
    }
  }
  const bool is_whole = run.inputs().size() == inputs.size() && run.next_time() > run.now();
  return write(draft, path, is_whole ? digest_at_end(draft, run) : Text{});
}

// A run's console takes a little more or less time than the session did, so it is tried out to find the end.
Text save_session(const Scenario& scenario, const std::vector<TypedEntry>& typed, Duration length,
                  const std::string& path) {
  require_replaceable(path);
  Draft draft{scenario, scenario.seed, duration_of(scenario, length), typed};
  const auto tried = load_scenario(source_of(draft, path));
  draft.files = tried->source.files;
  Run run(tried, draft.seed);
  run.finish();
  const Duration patience = run.now() * 2 + 10_s;
  while (run.world().process<shell::Session>(run.console()).busy() && run.now() < patience)
    run.advance_to({run.now() + 100_ms});
  draft.duration = run.now();
  return write(draft, path, digest_at_end(draft, run));
}

}  // namespace regionlab
