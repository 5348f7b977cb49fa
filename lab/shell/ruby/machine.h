// Runs compiled Ruby. Its whole state is plain data and it never waits: it pauses, so a copy taken in the middle of a
// loop carries on from there.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lab/shell/ruby/heap.h"
#include "lab/shell/ruby/host.h"

namespace regionlab::shell {

struct Method;

class Machine {
 public:
  enum class State : std::uint8_t {
    finished,  // see result()
    failed,    // see error()
    running,   // call run() again
    command,   // run command(), then call resume() or raise()
  };

  struct Command {
    std::string_view name;
    std::span<const Value> arguments;
  };

  // What read_statement() needs in order to compile for this machine.
  Variables& variables() { return variables_; }
  Heap& heap() { return heap_; }

  void start(std::shared_ptr<const Code> statement);
  // Runs for about `slice` steps at most.
  void run(Host& host, std::int64_t slice);
  State state() const { return state_; }

  Command command() const { return {command_, std::span(stack_).subspan(command_arguments_)}; }
  void resume(const Value& result);
  // Continues at the nearest `rescue`, or fails the statement.
  void raise(const Problem& problem);

  // If enough has piled up. Only values that the script can reach stay valid. Throws ScriptError past the limit.
  void collect_garbage() {
    if (heap_.wants_collection()) heap_.collect(roots());
  }

  const Value& result() const { return result_; }
  const Text& error() const { return error_; }
  // Of this statement.
  std::int64_t steps() const { return steps_; }

 private:
  struct Frame {
    std::shared_ptr<const Code> code;
    std::size_t next = 0;  // instruction
    std::size_t base = 0;  // where its values start on the stack
    Value scope, self, block;
    std::size_t argument_count = 0;
    FrameId id = 0;
    FrameId creator = 0, home = 0;  // as in Closure
  };

  // The stack holds the receiver at `base`, and then the arguments.
  struct Invocation {
    std::string_view name;
    bool has_receiver = true;
    std::size_t base = 0;
    Value block;
  };

  void execute(Host& host, const Instruction& instruction);
  Value pop();
  std::vector<Value> pop_many(std::size_t count);
  Value& slot(const Instruction& instruction);
  Value global(const std::string& name);
  void join(std::size_t count);
  void make_hash(std::size_t count);
  void leave(std::size_t frame);
  std::size_t find_frame(FrameId id) const;
  Text explain(const Problem& problem) const;
  std::vector<Value> roots() const;

  // In machine_calls.cpp.
  void call(Host& host, const CallSite& site);
  void dispatch(Host& host, const Invocation& invocation);
  void run_method(Host& host, const Method& method, const Invocation& invocation);
  void call_block(Host& host, std::size_t base);
  void enter(Frame frame, const Value& outer_scope, const Value& given_block, bool is_strict);
  void pause_for(const Invocation& invocation);
  [[noreturn]] void undefined(Host& host, const Invocation& invocation);

  State state_ = State::finished;
  Heap heap_;
  std::vector<Value> stack_;
  std::vector<Frame> frames_;
  FrameId last_frame_ = 0;
  std::int64_t steps_ = 0;

  Variables variables_;
  Value top_scope_ = heap_.make(Scope{});
  std::map<std::string, Value, std::less<>> globals_;  // and constants
  std::map<std::string, std::shared_ptr<const Code>, std::less<>> methods_;

  std::string command_;
  std::size_t command_base_ = 0;
  std::size_t command_arguments_ = 0;
  Value result_;
  Text error_;
};

}  // namespace regionlab::shell
