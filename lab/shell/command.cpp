#include "lab/shell/command.h"

#include <algorithm>

#include "base/line_breaks.h"
#include "lab/shell/arguments.h"
#include "lab/shell/completion.h"

namespace regionlab::shell {
namespace {

constexpr std::size_t kLeftColumnWidth = 22;

std::string_view between(std::string_view words, std::string_view before, std::string_view after) {
  const std::size_t start = words.find(before);
  if (start == std::string_view::npos) return {};
  words.remove_prefix(start + before.size());
  return words.substr(0, words.find(after));
}

// HBase's message ends with the whole descriptor. The names of the families are the useful part of it.
[[noreturn]] void no_such_family(const std::string& message) {
  const std::string_view family = between(message, "Column family ", " does not exist");
  constexpr std::string_view kName = "{NAME => '";
  std::vector<std::string> families;
  for (std::size_t at = message.find(kName); at != std::string::npos; at = message.find(kName, at + 1)) {
    families.emplace_back(between(std::string_view(message).substr(at), kName, "', "));
  }
  const std::string_view type = name_of(Exception::no_such_column_family);
  if (families.empty()) fail(type, text("{}: {}", "{}: {}", type, message));
  const Text advice = family.contains(to_string_binary("："))
                          ? text(" Its colon is the full-width '：'; type the ASCII ':'.",
                                 "其中的冒号是全角的 '：'，请改用半角的 ':'。")
                          : suggest(family, families);
  fail(type,
       text("{}: Column family {} does not exist in table '{}'.{} A column is written 'family:qualifier'.",
            "{0}: 表 '{2}' 没有列族 {1}。{3}列要写成 '列族:列名'。", type, excerpt(family),
            between(message, "in table '", "'"), advice),
       family);
}

// These failures carry only a name. HBase's shell has a sentence for each, which people search the web for.
std::optional<Text> sentence_on(Exception exception, const std::string& name, const dfs::FileSystem& files) {
  switch (exception) {
    case Exception::table_not_found: {
      const Text meant = did_you_mean(name, table_names(files));
      return text("Unknown table {}!{}", "表 {} 不存在！{}", name,
                  meant.empty() ? text(" `list` shows the tables.", "用 `list` 查看有哪些表。") : meant);
    }
    case Exception::table_exists: return text("Table already exists: {}!", "表 {} 已经存在！", name);
    case Exception::table_not_enabled:
      return text("Table {0} is disabled! Run enable '{0}' first.", "表 {0} 已被禁用！请先执行 enable '{0}'。", name);
    case Exception::table_not_disabled:
      return text("Table {0} should be disabled! Run disable '{0}' first.",
                  "表 {0} 处于启用状态！请先执行 disable '{0}'。", name);
    case Exception::namespace_not_found:
      return text("Unknown namespace {}! `create_namespace` makes one.",
                  "命名空间 {} 不存在！用 `create_namespace` 创建。", name);
    case Exception::snapshot_does_not_exist:
      return text("Unknown snapshot {}! `list_snapshots` shows them.",
                  "快照 {} 不存在！用 `list_snapshots` 查看有哪些快照。", name);
    default: return std::nullopt;
  }
}

}  // namespace

void Command::fail_with(const Failure& failure) const {
  if (failure.exception == Exception::no_such_column_family) no_such_family(failure.message);
  const std::string_view type = name_of(failure.exception);
  if (failure.exception == Exception::master_not_running) {
    fail(type, Text::verbatim(to_string(failure)) +
                   text("\nNo master answers. Start one with restart 'master1', or end a partition with heal.",
                        "\n没有 Master 响应。可用 restart 'master1' 启动 Master，或用 heal 消除网络分区。"));
  }
  const std::string_view message = failure.message;
  const std::string name(message.starts_with("Snapshot '") ? between(message, "'", "'")
                                                           : between(message, "", " is disabled."));
  const auto sentence = sentence_on(failure.exception, excerpt(name), context_.files());
  if (!sentence) fail(type, Text::verbatim(to_string(failure)));
  fail(type, Text::verbatim(std::string(type) + ": ") + *sentence, name);
}

std::optional<Bytes> Command::optional_string(std::size_t index) const {
  return has(index) ? std::optional(string(index)) : std::nullopt;
}

TableName Command::table(std::size_t index) const { return table_name(heap_, argument(index)); }

void Command::say(std::string_view lines) {
  if (is_new()) say(Text::verbatim(lines));
}

void Command::say(Text lines) {
  if (!is_new()) return;
  heap_.spend(10 + lines.en.size() / 4);
  tools_.printer.write_line(context_, std::move(lines));
}

std::string Command::two_columns(std::string_view left, std::string_view right) {
  std::string line;
  line.reserve(left.size() + kLeftColumnWidth + right.size());
  line += left;
  line.append(kLeftColumnWidth - std::min(display_width(left), kLeftColumnWidth - 1), ' ');
  line += right;
  return line;
}

std::optional<Answered> Command::new_request() {
  if (has_asked()) return std::nullopt;
  state_.answers.emplace_back();
  ++state_.unanswered;
  state_.is_timed = true;
  return Answered{state_.serial, asked_};
}

const Message* Command::next_message() {
  const Message& answer = state_.answers[asked_++];
  if (const auto* failure = answer.as<Failure>()) fail_with(*failure);
  return answer.empty() ? nullptr : &answer;
}

void Command::forget_answers(std::size_t count) {
  asked_ -= count;
  state_.answers.resize(asked_);
}

const Result* Command::mutate(const TableName& table, Mutation mutation) {
  if (const auto then = new_request()) tools_.client.mutate(context_, table, std::move(mutation), *then);
  return next_answer<Result>();
}

const Result* Command::get(const TableName& table, Scan get) {
  if (const auto then = new_request()) tools_.client.get(context_, table, std::move(get), *then);
  return next_answer<Result>();
}

const client::BatchResult* Command::batch(const TableName& table, std::vector<Mutation> mutations) {
  if (const auto then = new_request()) {
    std::vector<Action> actions;
    actions.reserve(mutations.size());
    for (Mutation& mutation : mutations) actions.push_back({std::make_shared<const Mutation>(std::move(mutation))});
    heap_.spend(10 * actions.size());
    tools_.client.batch(context_, table, std::move(actions), *then);
  }
  const auto* result = next_answer<client::BatchResult>();
  if (result != nullptr && result->failure) fail_with(*result->failure);
  return result;
}

const client::BulkLoaded* Command::bulk_load(const TableName& table, std::vector<Row> rows) {
  if (const auto then = new_request()) tools_.bulk_loader.load(context_, tools_.client, table, std::move(rows), *then);
  return next_answer<client::BulkLoaded>();
}

const client::ScanPage* Command::next_page(const TableName& table, const Scan& scan) {
  if (const auto then = new_request()) {
    if (state_.scanner == 0) {
      state_.scanner = tools_.client.open_scanner(table, scan);
      state_.calls_before = tools_.client.calls_made();
    }
    tools_.client.next(context_, state_.scanner, *then);
  }
  const auto* page = next_answer<client::ScanPage>();
  if (page != nullptr && is_new()) heap_.spend(static_cast<std::size_t>(page->report.cost.rows_read) * 4);
  return page;
}

const client::TableStateAnswer* Command::table_state(const TableName& table) {
  if (const auto then = new_request()) tools_.client.table_state(context_, table, *then);
  return next_answer<client::TableStateAnswer>();
}

const client::RegionList* Command::regions(const TableName& table) {
  if (const auto then = new_request()) tools_.client.list_regions(context_, table, *then);
  const auto* list = next_answer<client::RegionList>();
  if (list != nullptr && list->regions.empty()) fail_with({Exception::table_not_found, table});
  return list;
}

std::optional<std::vector<MetaEntry>> Command::read_meta(const Scan& scan) {
  std::vector<MetaEntry> entries;
  while (const auto* page = next_page(TableName(kMetaTable), scan)) {
    for (const Row& row : page->rows) {
      if (auto entry = meta::parse_entry(row)) entries.push_back(*std::move(entry));
    }
    if (page->finished) return entries;
  }
  return std::nullopt;
}

const UsersAnswer* Command::ask_user(std::string_view question) {
  say(question);
  if (new_request()) state_.awaits_user = true;
  return next_answer<UsersAnswer>();
}

const Done* Command::sleep(Duration length) {
  if (const auto then = new_request()) context_.after(length, *then);
  state_.is_timed = false;
  return next_answer<Done>();
}

const Message* Command::intervene(Intervention intervention) {
  if (const auto then = new_request()) context_.after({}, InterventionRequest{std::move(intervention), *then});
  state_.is_timed = false;
  const Message* answer = next_message();
  if (answer == nullptr) return nullptr;
  if (const auto* refusal = answer->as<Refusal>()) bad_argument(refusal->why);
  if (const auto* remark = answer->as<Remark>()) warn(remark->text);
  return answer;
}

}  // namespace regionlab::shell
