// The language with no cluster behind it. Its only commands are `put`, `get` and `scan`, which print their arguments.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lab/shell/ruby/limits.h"
#include "lab/shell/ruby/machine.h"
#include "lab/shell/ruby/reader.h"
#include "lab/shell/ruby/values.h"

namespace regionlab::test {

class BareRuby final : public shell::Host {
 public:
  // What the script prints, up to its first error or the first statement that takes too many steps.
  std::string run(std::string_view script, std::int64_t max_steps = shell::kStepBudget) {
    using State = shell::Machine::State;
    for (std::size_t line = 1; !script.empty(); ++line) {
      const shell::Statement statement = shell::read_statement(script, line, machine.variables());
      if (!statement.code) return take_output() + "ERROR: " + statement.code.error().en;
      script.remove_prefix(statement.length);
      machine.start(*statement.code);
      while (machine.state() != State::finished) {
        machine.run(*this, 1000);
        if (machine.state() == State::failed) return take_output() + "ERROR: " + machine.error().en;
        if (machine.steps() > max_steps) return take_output() + "ERROR: out of steps";
        if (machine.state() == State::command) echo_command();
      }
    }
    return take_output();
  }

  void print(std::string_view output) override { output_ += output; }
  std::int64_t clock_millis() override { return 1'798'761'600'250; }
  Random& random() override { return random_; }
  std::vector<std::string> command_names() const override { return {"get", "put", "scan"}; }
  bool has_command(std::string_view name, bool) const override {
    return name == "get" || name == "put" || name == "scan";
  }

  shell::Machine machine;

 private:
  std::string take_output() { return std::exchange(output_, {}); }

  void echo_command() try {
    output_ += machine.command().name;
    for (const shell::Value& argument : machine.command().arguments) output_ += ' ' + inspect(machine.heap(), argument);
    output_ += '\n';
    machine.resume({});
  } catch (const shell::ScriptError& error) {
    machine.raise(error.problem());
  }

  std::string output_;
  Random random_{1, "test"};
};

inline std::string ruby(std::string_view script) { return BareRuby().run(script); }

}  // namespace regionlab::test
