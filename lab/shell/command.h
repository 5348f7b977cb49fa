// What a shell command is written with.
//
// A command may need several answers from the cluster, and nothing can wait on the C++ stack, because the world must
// stay copyable. So a command is a plain function that is run again from the top whenever its answers have come:
//
//   const auto* regions = command.regions(table);   // first run: asks, and gives null; later runs: the answer
//   if (regions == nullptr) return {};
//
// It must therefore decide only by its arguments and its answers. It is done when a run leaves nothing unanswered.
// Requests made without a return between them go out together. A Failure is thrown as a ScriptError, and each line of
// output appears once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/client/bulk_loader.h"
#include "engine/client/client.h"
#include "lab/data/attachment.h"
#include "lab/shell/printer.h"
#include "lab/shell/ruby/values.h"
#include "lab/world/intervention.h"

namespace regionlab::shell {

class CsvImport;

// What a session's commands work with.
struct Tools {
  client::Client client;
  client::BulkLoader bulk_loader;
  Printer printer;
  std::vector<Attachment> files;
  // The last FILTER string, which a scan meets again with each page and a loop with each turn.
  std::string filter_source;
  std::shared_ptr<const store::FilterSpec> filter;
};

// What lasts from one run of a command to the next.
struct CommandState {
  std::uint64_t serial = 0;
  Time started;
  std::deque<Message> answers;  // in the order of asking; empty until it has come
  std::size_t unanswered = 0;
  bool awaits_user = false;
  bool is_timed = false;  // it has asked the cluster something
  std::optional<int> exit_status;

  // A scan's pages are forgotten once they are printed, so it keeps totals.
  SlotId scanner = 0;
  std::int64_t rows = 0;
  std::int64_t result_bytes = 0;
  std::int64_t calls_before = 0;
  ReadReport report;
  // An import prepares its file once, and then counts in `rows` those that it has sent.
  std::shared_ptr<const CsvImport> import;
};

struct Answered {
  std::uint64_t serial = 0;
  std::size_t index = 0;
};

struct UsersAnswer {
  bool agreed = false;
};

class Command {
 public:
  Command(Context& context, Heap& heap, Tools& tools, CommandState& state, std::string_view name,
          std::span<const Value> arguments)
      : context_(context), heap_(heap), tools_(tools), state_(state), name_(name), arguments_(arguments) {}

  std::string_view name() const { return name_; }
  Heap& heap() const { return heap_; }
  Context& context() const { return context_; }
  CommandState& state() const { return state_; }
  Tools& tools() const { return tools_; }

  // Arguments. One that was left out is nil.
  std::span<const Value> arguments() const { return arguments_; }
  Value argument(std::size_t index) const { return index < arguments_.size() ? arguments_[index] : Value{}; }
  bool has(std::size_t index) const { return !is_nil(argument(index)); }
  const std::string& string(std::size_t index) const { return expect_string(heap_, argument(index)).bytes; }
  std::optional<Bytes> optional_string(std::size_t index) const;
  TableName table(std::size_t index = 0) const;

  // Output
  void say(std::string_view lines);
  void say(Text lines);
  void warn(const Text& line) { say(Text::verbatim("WARNING: ") + line); }
  // HBase's two columns, and its last line.
  void say_header(std::string_view left, std::string_view right) { say(two_columns(left, right)); }
  void say_row(std::string_view left, std::string_view right) { say(two_columns(" " + std::string(left), right)); }
  void say_footer(std::size_t rows) { say(std::to_string(rows) + " row(s)"); }
  static std::string two_columns(std::string_view left, std::string_view right);

  // Asking. Each gives null until its answer has come.
  bool waiting() const { return state_.unanswered > 0; }
  const Result* mutate(const TableName& table, Mutation mutation);
  const Result* get(const TableName& table, Scan get);
  const client::BatchResult* batch(const TableName& table, std::vector<Mutation> mutations);
  const client::BulkLoaded* bulk_load(const TableName& table, std::vector<Row> rows);
  const client::ScanPage* next_page(const TableName& table, const Scan& scan);
  const client::TableStateAnswer* table_state(const TableName& table);
  const client::RegionList* regions(const TableName& table);
  // The regions among these rows of meta, split parents included.
  std::optional<std::vector<MetaEntry>> read_meta(const Scan& scan);
  const UsersAnswer* ask_user(std::string_view question);
  const Done* sleep(Duration length);
  // A refusal is thrown, and a remark printed.
  const Message* intervene(Intervention intervention);

  template <typename Answer = Done>
  const Answer* ask_master(Message request) {
    if (const auto then = new_request()) tools_.client.call_master(context_, std::move(request), *then);
    return next_answer<Answer>();
  }
  template <typename Answer = Done>
  const Answer* ask_region(const RegionInfo& region, Message request) {
    if (const auto then = new_request()) tools_.client.call_region(context_, region, std::move(request), *then);
    return next_answer<Answer>();
  }
  template <typename Answer = Done>
  const Answer* ask_server(NodeId server, Message request) {
    if (const auto then = new_request()) context_.call(server, std::move(request), kServerTimeout, *then);
    return next_answer<Answer>();
  }

  // Throws HBase's text for it, with advice where there is some.
  [[noreturn]] void fail_with(const Failure& failure) const;

  // Whether what follows has not been run before, so that it may have an effect.
  bool is_new() const { return asked_ == state_.answers.size() && !waiting(); }
  // Whether an earlier run has made the next request. What that is given then counts for nothing, and may be empty.
  bool has_asked() const { return asked_ < state_.answers.size(); }
  // Lets a loop ask again without keeping what it has dealt with.
  void forget_answers(std::size_t count);
  std::int64_t calls_made() const { return tools_.client.calls_made() - state_.calls_before; }

 private:
  static constexpr Duration kServerTimeout = 60_s;

  // What to have the answer sent back with; nothing if an earlier run has asked already.
  std::optional<Answered> new_request();
  const Message* next_message();
  template <typename Answer>
  const Answer* next_answer() {
    const Message* message = next_message();
    invariant(message == nullptr || message->as<Answer>() != nullptr,
              "a request is answered with its own kind of reply");
    return message == nullptr ? nullptr : message->as<Answer>();
  }

  Context& context_;
  Heap& heap_;
  Tools& tools_;
  CommandState& state_;
  std::string_view name_;
  std::span<const Value> arguments_;
  std::size_t asked_ = 0;  // in this run
};

}  // namespace regionlab::shell
