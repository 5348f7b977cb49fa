#include "lab/shell/session.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "lab/shell/command_table.h"
#include "lab/shell/csv_import.h"
#include "lab/shell/line_ends.h"
#include "lab/shell/ruby/limits.h"
#include "lab/shell/ruby/reader.h"
#include "lab/world/world.h"

namespace regionlab::shell {
namespace {

// Ruby yields to the rest of the world this often, so that it can be interrupted and the clock moves while it loops.
constexpr std::int64_t kStepsPerSlice = 10'000;
constexpr Duration kSliceTime = 100_us;

// What the budget charges for a command, whose real cost is the simulation that runs meanwhile.
constexpr std::size_t kStepsPerCommand = 50;
constexpr Duration kTimePerStep = 10_ms;

constexpr std::size_t kLongestEcho = 2000;

// For the whole of an input that only creates tables.
constexpr std::int64_t kCreatingBudget = 5'000'000;

struct Continue {
  std::uint64_t serial = 0;
};

class SessionHost final : public Host {
 public:
  SessionHost(Context& context, Printer& printer) : context_(context), printer_(printer) {}

  void print(std::string_view output) override { printer_.write(context_, output); }
  std::int64_t clock_millis() override { return context_.clock(); }
  Random& random() override { return context_.random(); }
  bool has_command(std::string_view name, bool of_table) const override {
    const CommandSpec* spec = find_command(name);
    return spec != nullptr && (!of_table || spec->usage.starts_with("TABLE"));
  }
  std::vector<std::string> command_names() const override { return all_command_names(); }

 private:
  Context& context_;
  Printer& printer_;
};

}  // namespace

void Session::Input::consume(std::size_t length) {
  line += static_cast<std::size_t>(std::ranges::count(rest().substr(0, length), '\n'));
  offset += length;
}

void Session::receive(Context& context, const Message& message) {
  if (tools_.client.receive(context, message) || tools_.bulk_loader.receive(context, tools_.client, message)) return;
  if (const auto* answered = message.as<Answered>()) {
    take_answer(context, *answered);
  } else if (const auto* resumed = message.as<Continue>()) {
    if (resumed->serial == serial_) advance(context);
  } else if (const auto* input = message.as<ShellInput>()) {
    const auto given = std::make_shared<ShellInput>(*input);
    given->text = with_line_feeds(std::move(given->text));
    journal_of(context).append(
        ShellLine{context.now(), context.self(), ShellLine::Kind::input, Text::verbatim(trim(given->text))});
    for (const Attachment& file : std::exchange(given->files, {})) {
      std::erase_if(tools_.files, [&](const Attachment& older) { return older.name == file.name; });
      tools_.files.push_back(file);
    }
    inputs_.push_back({.given = given, .line = input->first_line});
    if (inputs_.size() > 1) return;
    awaits_answer() ? read_users_answer(context) : advance(context);
  } else if (message.as<Interrupt>() != nullptr) {
    interrupt(context);
  }
}

std::pair<std::int64_t, std::int64_t> Session::import_progress() const {
  if (!command_ || command_->import == nullptr) return {};
  return {command_->rows, command_->import->rows()};
}

// Runs until something must be waited for, or the input has run out.
void Session::advance(Context& context) {
  SessionHost host(context, tools_.printer);
  while (in_statement_ || start_statement(context)) {
    machine_.run(host, kStepsPerSlice);
    const Machine::State state = machine_.state();
    if (state == Machine::State::finished || state == Machine::State::failed || over_budget()) {
      end_statement(context);
    } else if (state == Machine::State::command) {
      return start_command(context);
    } else {
      return context.after(kSliceTime, Continue{++serial_});
    }
  }
}

bool Session::over_budget() {
  if (!inputs_.empty() && inputs_.front().given->only_creates &&
      inputs_.front().steps + machine_.steps() > kCreatingBudget) {
    machine_.raise({std::string(kLimitError), text("this takes more than {} steps. Is a loop endless?",
                                                   "执行超过了 {} 步。是不是死循环？", format_count(kCreatingBudget))});
    return true;
  }
  if (options_.interactive || machine_.steps() <= kStepBudget) return false;
  machine_.raise(
      {std::string(kLimitError),
       text("this statement has used its budget of {} steps. Is a loop endless? If not, split it in several.",
            "这条语句用完了 {} 步的预算。是不是死循环？如果不是，请拆成几条语句。", format_count(kStepBudget))});
  return true;
}

bool Session::start_statement(Context& context) {
  while (!inputs_.empty()) {
    Input& input = inputs_.front();
    if (input.rest().empty()) {
      end_input();
      continue;
    }
    const Statement statement = read_statement(input.rest(), input.line, machine_.variables());
    input.consume(statement.length);
    if (statement.code) {
      machine_.start(*statement.code);
      return in_statement_ = true;
    }
    report_error(context, statement.code.error());
  }
  return false;
}

void Session::end_statement(Context& context) {
  in_statement_ = false;
  if (!inputs_.empty()) inputs_.front().steps += machine_.steps();
  tools_.printer.end_line(context);
  if (machine_.state() == Machine::State::failed) report_error(context, machine_.error());
  if (const auto took = std::exchange(command_time_, std::nullopt); took && options_.prints_times) {
    tools_.printer.write(context, fmt::format("Took {:.4f} seconds\n", took->seconds()));
  }
  if (!options_.interactive || is_nil(machine_.result())) return;
  try {
    const std::string shown = inspect(machine_.heap(), machine_.result());
    tools_.printer.write(context, "=> " + (shown.size() > kLongestEcho ? excerpt(shown) : shown) + "\n");
  } catch (const ScriptError& error) {
    report_error(context, error.message());
  }
}

void Session::end_input() {
  last_error_ = std::move(inputs_.front().first_error);
  if (inputs_.front().given->only_creates) machine_ = {};
  inputs_.pop_front();
  ++inputs_done_;
}

void Session::report_error(Context& context, const Text& message) {
  journal_of(context).append(
      ShellLine{context.now(), context.self(), ShellLine::Kind::error, Text::verbatim("ERROR: ") + message});
  if (inputs_.empty()) return;
  Input& input = inputs_.front();
  if (!input.first_error) input.first_error = message;
  if (input.given->stops_at_error) input.consume(input.rest().size());
}

void Session::start_command(Context& context) {
  command_.emplace(++serial_, context.now());
  run_command(context);
}

void Session::run_command(Context& context) {
  const auto [name, arguments] = machine_.command();
  const CommandSpec& spec = *find_command(name);
  Command command(context, machine_.heap(), tools_, *command_, name, arguments);
  try {
    machine_.collect_garbage();
    if (name != "create" && !inputs_.empty() && inputs_.front().given->only_creates) {
      fail("SecurityError", text("an answer's setup may only `create`, and this runs `{}`.",
                                 "答案的 setup 只能使用 `create`，这里却执行了 `{}`。", name));
    }
    check_usage(spec, name, arguments.size());
    const Value result = spec.run(command);
    if (command_->awaits_user) return read_users_answer(context);
    if (command.waiting()) return;
    machine_.resume(result);
  } catch (const ScriptError& error) {
    machine_.raise(error.problem());
  }
  if (command_->is_timed) command_time_ = command_time_.value_or(Duration{}) + context.now() - command_->started;
  if (command_->exit_status) {
    exit_status_ = command_->exit_status;
    tools_.printer.end_line(context);
    in_statement_ = false;
    inputs_.front().consume(inputs_.front().rest().size());
  }
  // The next command starts in a later millisecond, or a put after a deleteall could share its timestamp and vanish.
  const Time earliest = std::max(context.now() + 1_ns, command_->started + 1_ms);
  const Time next = Duration::from_millis((earliest + 1_ms - 1_ns).millis());
  end_command(context);
  context.after(next - context.now(), Continue{serial_});
}

void Session::end_command(Context& context) {
  if (command_->scanner != 0) tools_.client.close_scanner(context, command_->scanner);
  machine_.heap().spend(kStepsPerCommand +
                        static_cast<std::size_t>((context.now() - command_->started) / kTimePerStep));
  command_.reset();
  ++serial_;
}

void Session::take_answer(Context& context, const Answered& answered) {
  if (!command_ || answered.serial != command_->serial) return;
  Message& answer = command_->answers[answered.index];
  answer = context.answer().empty() ? Done{} : context.answer();  // a timer brings none
  if (const auto failure = context.failure()) answer = *failure;
  if (--command_->unanswered == 0) run_command(context);
}

// HBase takes any line for the answer. Here one that is no answer means no, and is then run as usual.
void Session::read_users_answer(Context& context) {
  while (!inputs_.empty() && inputs_.front().rest().empty()) end_input();
  if (inputs_.empty()) return;
  Input& input = inputs_.front();
  const std::size_t length = std::min(input.rest().find('\n'), input.rest().size() - 1) + 1;
  const std::string line = to_lower(trim(input.rest().substr(0, length)));
  const bool agreed = line == "y" || line == "yes";
  if (agreed || line == "n" || line == "no") input.consume(length);
  command_->awaits_user = false;
  context.complete(Answered{command_->serial, command_->answers.size() - 1}, UsersAnswer{agreed});
}

void Session::interrupt(Context& context) {
  if (!busy() && !in_statement_) return;
  if (command_) end_command(context);
  ++serial_;
  in_statement_ = false;
  command_time_.reset();
  tools_.printer.end_line(context);
  report_error(context, text("interrupted.", "已中断。"));
  while (!inputs_.empty()) {
    inputs_.back().first_error = inputs_.front().first_error;
    end_input();
  }
}

NodeId add_session(World& world, SessionOptions options) {
  return world.add_process(Role::shell, world.add_host(), std::make_shared<Session>(options));
}

std::optional<Text> run_input(World& world, Journal& journal, NodeId session, ShellInput input) {
  const std::int64_t done_before = world.process<Session>(session).inputs_done();
  world.post(session, std::move(input));
  const auto is_done = [](const Session& shell, std::int64_t before) {
    return shell.inputs_done() > before && !shell.busy();
  };
  while (!is_done(world.process<Session>(session), done_before)) world.step(journal);
  return world.process<Session>(session).last_error();
}

}  // namespace regionlab::shell
