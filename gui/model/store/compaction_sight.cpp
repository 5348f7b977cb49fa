#include "gui/model/store/compaction_sight.h"

#include <algorithm>

#include "base/strings.h"
#include "engine/server/region_server.h"
#include "gui/model/data/cell_words.h"
#include "lab/journal/catalog.h"

namespace regionlab::gui {
namespace {

// The store's files as the policy saw them, oldest first, and the run that it chose.
struct Choosing {
  const Event& started;
  const RegionSettings& settings;
  std::vector<SizedFile> files;
  std::size_t first = 0, end = 0;

  std::int64_t number(std::string_view field) const { return *started.find<std::int64_t>(field); }
  bool was_by(std::string_view reason) const { return started.find<Reason>("why")->name == reason; }
};

// Only neighbours may merge, so to take a file is to take all between it and the chosen run.
LeftFile judge_longer_run(const Choosing& choosing, std::size_t place) {
  const RegionSettings& settings = choosing.settings;
  const SizedFile& file = choosing.files[place];
  const std::size_t first = std::min(place, choosing.first);
  const auto run = std::span(choosing.files).subspan(first, std::max(place + 1, choosing.end) - first);
  std::int64_t total = 0;
  for (const SizedFile& member : run) total += member.size;
  const SizedFile& largest = *std::ranges::max_element(run, {}, &SizedFile::size);

  if (std::ssize(run) > settings.compaction_max_files) {
    return {file.name, text("over {} files", "超过 {} 个", settings.compaction_max_files),
            text("a compaction takes at most {} files", "一次合并最多选 {} 个文件", settings.compaction_max_files)};
  }
  if (total > settings.compaction_max_size) {
    return {file.name,
            {"too many bytes", "总量过大"},
            text("with it they would be {}, over the limit of {}", "加上它共 {}，超过上限 {}", format_size(total),
                 format_size(settings.compaction_max_size))};
  }
  const std::int64_t others = total - largest.size;
  if (static_cast<double>(largest.size) > settings.compaction_ratio * static_cast<double>(others)) {
    const Text sum = text("{} > {:.3g} × {}", "{} > {:.3g} × {}", format_size(largest.size), settings.compaction_ratio,
                          format_size(others));
    if (&largest == &file)
      return {
          file.name, {"too large", "太大"}, text("it is too large beside the rest: {}", "相比其余文件它太大：{}", sum)};
    return {file.name,
            {"out of reach", "被大文件隔开"},
            text("only neighbours merge, and {} is too large: {}", "只有相邻的文件才能合并，而 {} 太大：{}",
                 short_name(largest.name), sum)};
  }
  return {file.name,
          {"costs more", "代价更高"},
          {"the chosen run removes files more cheaply", "所选的组合能以更小的代价减少文件数"}};
}

LeftFile why_left(const Choosing& choosing, std::size_t place) {
  const SizedFile& file = choosing.files[place];
  const std::int64_t present = choosing.number("store_files");
  if (place >= choosing.end && std::cmp_greater_equal(place, present))
    return {file.name, {"came later", "后来才有"}, {"it was written after the choice", "它在选定之后才写出"}};
  if (place < choosing.first && std::cmp_less(place, present - choosing.number("candidates"))) {
    const std::int64_t limit = choosing.settings.compaction_max_size;
    if (file.size > limit) {
      return {file.name,
              {"too large", "太大"},
              text("it is over hbase.hstore.compaction.max.size, {}", "它超过 hbase.hstore.compaction.max.size（{}）",
                   format_size(limit))};
    }
    return {file.name,
            {"not free", "被占用"},
            {"another compaction had taken it, or a newer file", "另一次合并已选中它或比它更新的文件"}};
  }
  if (choosing.was_by("select_time_window"))
    return {file.name, {"other window", "其他时间窗口"}, {"it belongs to another time window", "它属于另一个时间窗口"}};
  if (choosing.was_by("select_expired"))
    return {file.name, {"still alive", "尚未过期"}, {"some of its cells have not expired", "其中还有未过期的单元格"}};
  return judge_longer_run(choosing, place);
}

// Among the store's present files, `own` are the compaction's inputs, or the outputs that stand in their place.
void explain_choice(CompactionSight& sight, const Event& started, const store::Store& store,
                    const std::vector<std::string>& own) {
  Choosing choosing{started, store.settings()};
  for (const store::StoreFile& file : store.files()) {
    if (!std::ranges::contains(own, file.name())) {
      choosing.files.push_back({file.name(), file.size()});
    } else if (choosing.end == 0) {
      choosing.first = choosing.files.size();
      choosing.files.insert(choosing.files.end(), sight.inputs.begin(), sight.inputs.end());
      choosing.end = choosing.files.size();
    }
  }
  for (std::size_t place = choosing.first; place-- > 0;) sight.left.push_back(why_left(choosing, place));
  for (std::size_t place = choosing.end; place < choosing.files.size(); ++place)
    sight.left.push_back(why_left(choosing, place));

  const Phrase kind = started.find<Reason>("kind")->name == "major" ? Phrase{"Major compaction", "Major Compaction"}
                                                                    : Phrase{"Minor compaction", "Minor Compaction"};
  sight.started = started.id;
  sight.title = text("{}: {} of {}", "{0}：{2}中选 {1} 个", kind, sight.inputs.size(),
                     count_files(choosing.number("store_files")));
  sight.rule = describe_field(started, "why");
  for (SizedFile& input : sight.inputs) {
    if (is_reference_name(input.name)) input.size /= 2;
    sight.input_size += input.size;
  }
}

Text outcome_of(const Event& finished) {
  constexpr std::pair<std::string_view, Phrase> kDropped[] = {{"surplus_versions", {"old versions", "旧版本"}},
                                                              {"deleted", {"deleted cells", "已删除的单元格"}},
                                                              {"expired", {"expired cells", "过期的单元格"}},
                                                              {"markers", {"delete markers", "删除标记"}}};
  Text dropped;
  for (const auto& [field, name] : kDropped) {
    const std::int64_t count = *finished.find<std::int64_t>(field);
    if (count == 0) continue;
    const std::string_view noun = name.en.substr(0, name.en.size() - (count == 1 ? 1 : 0));
    dropped = dropped + (dropped.empty() ? Text{} : Text{", ", "、"}) +
              text("{0} {1}", "{0} 个{2}", format_count(count), noun, name.zh);
  }
  return dropped.empty() ? Text{"dropped nothing", "没有可清除的数据"} : text("dropped {}", "清除了 {}", dropped);
}

std::optional<CompactionSight> running(const RegionSight& region, std::size_t store, const Journal& journal) {
  for (const server::Compaction& compaction : region.host->compactor().compactions()) {
    if (compaction.region != region.info.id || compaction.store != store) continue;
    if (compaction.thread == server::Compaction::Thread::none) continue;
    CompactionSight sight{.written = region.host->state().rewriter.bytes_written(compaction.rewrite)};
    std::vector<std::string> names;
    for (const store::StoreFile& file : compaction.inputs) {
      sight.inputs.push_back({file.name(), file.size()});
      names.push_back(file.name());
    }
    explain_choice(sight, journal.event(compaction.cause), region.stores->stores()[store], names);
    return sight;
  }
  return {};
}

}  // namespace

std::optional<CompactionSight> look_at_compaction(const RegionSight& region, std::size_t store,
                                                  const StoreHistory& history, const Journal& journal) {
  if (auto sight = region.host == nullptr ? std::nullopt : running(region, store, journal)) return sight;
  const Event* finished = nullptr;
  for (const store::StoreFile& file : region.stores->stores()[store].files()) {
    const Event* maker = history.maker_of(file.name(), journal);
    if (maker == nullptr || maker->kind != "compaction_finished") continue;
    if (finished == nullptr || maker->id > finished->id) finished = maker;
  }
  if (finished == nullptr) return {};

  CompactionSight sight{
      .finished = finished->id, .outcome = outcome_of(*finished), .written = finished->find<ByteSize>("size")->bytes};
  const std::vector<std::string_view> sizes = listed_in(*finished, "input_sizes");
  for (const std::string_view name : listed_in(*finished, "inputs"))
    sight.inputs.push_back({std::string(name), *parse_integer(sizes[sight.inputs.size()])});
  for (const std::string_view name : listed_in(*finished, "output")) sight.outputs.emplace_back(name);
  explain_choice(sight, journal.event(finished->cause), region.stores->stores()[store], sight.outputs);
  return sight;
}

std::int64_t drawn_size(const store::StoreFile& file) { return file.is_reference() ? file.size() / 2 : file.size(); }

}  // namespace regionlab::gui
