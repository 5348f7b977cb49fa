// A shell, as a process of the simulated world. It is an ordinary client: it reaches the cluster only through the
// client library, and its commands take virtual time. What it prints goes to the journal.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "engine/protocol/process.h"
#include "lab/shell/command.h"
#include "lab/shell/ruby/machine.h"

namespace regionlab {
class World;
class Journal;
}  // namespace regionlab

namespace regionlab::shell {

struct SessionOptions {
  bool prints_times = false;  // "Took 0.0012 seconds"
  bool interactive = false;   // prints "=> value", and has no step budget, because its user can interrupt
};

// Post one of these two to a session's node. Inputs wait their turn.
struct ShellInput {
  std::string text;            // any number of statements
  bool stops_at_error = true;  // or else goes on with the next statement
  std::size_t first_line = 1;
  std::vector<Attachment> files;  // the session keeps them, each until another of its name comes
  // Any command but `create` fails, the budget is small, and what it defines is forgotten when it ends.
  bool only_creates = false;
};
struct Interrupt {};  // ends the running input and drops those that wait

class Session : public CopyableProcess<Session> {
 public:
  explicit Session(SessionOptions options) : options_(options) {}

  void start(Context&) override {}
  void receive(Context& context, const Message& message) override;
  void crash(Context& context) override { interrupt(context); }

  // An input that was posted counts only once the world has stepped to it; inputs_done() has no such gap.
  bool busy() const { return !inputs_.empty(); }
  std::int64_t inputs_done() const { return inputs_done_; }
  // The first error of the input that was done last.
  const std::optional<Text>& last_error() const { return last_error_; }
  // A command such as disable_all has asked "(y/n)?". The next line of input answers it.
  bool awaits_answer() const { return command_ && command_->awaits_user; }
  // The rows that a running import has sent, and all that it will; otherwise two zeros.
  std::pair<std::int64_t, std::int64_t> import_progress() const;
  const client::Client& client() const { return tools_.client; }
  // Set once `exit` has run, which ends its input. A front end may leave, or carry on.
  std::optional<int> exit_status() const { return exit_status_; }

 private:
  struct Input {
    std::shared_ptr<const ShellInput> given;
    std::size_t offset = 0;
    std::size_t line = 1;
    std::int64_t steps = 0;  // of its statements that have ended
    std::optional<Text> first_error;

    std::string_view rest() const { return std::string_view(given->text).substr(offset); }
    void consume(std::size_t length);
  };

  void advance(Context& context);
  bool start_statement(Context& context);
  void end_statement(Context& context);
  void end_input();
  void report_error(Context& context, const Text& message);
  bool over_budget();

  void start_command(Context& context);
  void run_command(Context& context);
  void end_command(Context& context);
  void take_answer(Context& context, const Answered& answered);
  void read_users_answer(Context& context);
  void interrupt(Context& context);

  SessionOptions options_;
  Machine machine_;
  Tools tools_;

  std::deque<Input> inputs_;  // the first is running
  bool in_statement_ = false;
  std::optional<Duration> command_time_;  // of this statement's commands, if any of them is timed
  std::optional<CommandState> command_;
  std::uint64_t serial_ = 0;  // of the command or pause in progress; anything older is stale

  std::int64_t inputs_done_ = 0;
  std::optional<Text> last_error_;
  std::optional<int> exit_status_;
};

// A new session on a host of its own.
NodeId add_session(World& world, SessionOptions options = {});

// Posts an input and steps the world until the session has done with it. Returns its first error.
std::optional<Text> run_input(World& world, Journal& journal, NodeId session, ShellInput input);

}  // namespace regionlab::shell
