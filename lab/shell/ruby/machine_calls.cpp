// The machine's part for finding and entering methods, blocks and commands.
#include <algorithm>

#include "base/strings.h"
#include "lab/shell/ruby/constants.h"
#include "lab/shell/ruby/java.h"
#include "lab/shell/ruby/limits.h"
#include "lab/shell/ruby/machine.h"
#include "lab/shell/ruby/methods.h"

namespace regionlab::shell {
namespace {

const Instance* table_in(Heap& heap, const Value& value) {
  const auto* instance = heap.find<Instance>(value);
  return instance != nullptr && instance->class_name == kTableClass ? instance : nullptr;
}

}  // namespace

void Machine::call(Host& host, const CallSite& site) {
  const Value block = pop();
  std::size_t count = site.argument_count;
  if (site.spreads) {
    const std::vector<Value> arguments = items_of(heap_, pop());
    stack_.append_range(arguments);
    count = arguments.size();
  }
  dispatch(host, {site.name, site.has_receiver, stack_.size() - count - 1, block});
}

void Machine::dispatch(Host& host, const Invocation& invocation) {
  const std::string_view name = invocation.name;
  const Value receiver = stack_[invocation.base];
  if (invocation.has_receiver) {
    if (name == "call" || (name == "[]" && heap_.find<Closure>(receiver) != nullptr))
      return call_block(host, invocation.base);
    if (table_in(heap_, receiver) != nullptr && host.has_command(name, true)) return pause_for(invocation);
  }
  if (invocation.has_receiver || !is_nil(receiver)) {
    if (const Method* method = find_method(heap_, receiver, name)) return run_method(host, *method, invocation);
  }
  if (invocation.has_receiver) {
    const auto answer = call_java(heap_, receiver, name, std::span(stack_).subspan(invocation.base + 1));
    if (!answer) undefined(host, invocation);
    stack_.resize(invocation.base);
    return stack_.push_back(*answer);
  }
  if (const auto own = methods_.find(name); own != methods_.end())
    return run_method(host, {.code = own->second}, invocation);
  if (const Method* function = find_function(name)) return run_method(host, *function, invocation);
  if (!host.has_command(name, false)) undefined(host, invocation);
  pause_for(invocation);
}

void Machine::run_method(Host& host, const Method& method, const Invocation& invocation) {
  const std::size_t base = invocation.base;
  if (method.code) {
    enter({.code = method.code, .base = base, .self = stack_[base], .block = invocation.block}, {}, invocation.block,
          true);
    return;
  }
  Call native{heap_, host, invocation.name, stack_[base], std::span(stack_).subspan(base + 1), invocation.block};
  check_arity(native.name, native.arguments.size(), method.native->least, method.native->most);
  const Value result = method.native->run(native);
  if (!is_nil(native.delegate)) {
    stack_.insert(stack_.begin() + static_cast<std::ptrdiff_t>(base), native.delegate);
    return call_block(host, base);
  }
  stack_.resize(base);
  stack_.push_back(result);
}

void Machine::call_block(Host& host, std::size_t base) {
  const std::size_t count = stack_.size() - base - 1;
  // `map(&:upcase)`: the first argument is the receiver.
  if (const auto* symbol = heap_.find<Symbol>(stack_[base]); symbol != nullptr && count > 0 && symbol->name != "call") {
    stack_.erase(stack_.begin() + static_cast<std::ptrdiff_t>(base));
    return dispatch(host, {.name = symbol->name, .base = base});
  }
  const auto* closure = heap_.find<Closure>(stack_[base]);
  if (closure == nullptr) {
    fail("LocalJumpError", text("this needs a block, as in {{ |x| ... }}.", "这里需要一个代码块，如 {{ |x| ... }}。"));
  }
  const Signature& signature = closure->code->signature;
  const bool takes_several = signature.named + (signature.has_rest ? 1 : 0) > 1;
  if (count == 1 && takes_several && !closure->is_lambda && heap_.find<Array>(stack_.back()) != nullptr) {
    stack_.append_range(items_of(heap_, pop()));
  }
  enter({.code = closure->code,
         .base = base,
         .self = closure->self,
         .block = closure->block,
         .creator = closure->creator,
         .home = closure->home},
        closure->scope, {}, closure->is_lambda);
}

// Methods and lambdas are strict: they count their arguments, and `return` ends them.
void Machine::enter(Frame frame, const Value& outer_scope, const Value& given_block, bool is_strict) {
  if (frames_.size() >= kMaxCallDepth) {
    fail("SystemStackError",
         text("stack level too deep: calls nest more than {} deep.", "调用嵌套超过了 {} 层。", kMaxCallDepth));
  }
  const Signature& signature = frame.code->signature;
  const auto arguments = std::span(stack_).subspan(frame.base + 1);
  const auto named = static_cast<std::size_t>(signature.named);
  if (is_strict) {
    check_arity(frame.code->name.empty() ? "lambda" : std::string_view(frame.code->name), arguments.size(),
                static_cast<std::size_t>(signature.required), signature.has_rest ? kAnyNumber : named);
  }
  Scope scope{std::vector<Value>(static_cast<std::size_t>(signature.slots)), outer_scope};
  const std::size_t given = std::min(named, arguments.size());
  std::ranges::copy(arguments.first(given), scope.slots.begin());
  std::size_t next_slot = named;
  if (signature.has_rest) {
    const auto rest = arguments.subspan(given);
    scope.slots[next_slot++] = heap_.make_array({rest.begin(), rest.end()});
  }
  if (signature.has_block) scope.slots[next_slot] = given_block;

  frame.scope = heap_.make(std::move(scope));
  frame.argument_count = arguments.size();
  frame.id = ++last_frame_;
  if (is_strict) frame.home = frame.id;
  stack_.resize(frame.base);
  frames_.push_back(std::move(frame));
}

// `table.put ...` is `put 'name', ...`.
void Machine::pause_for(const Invocation& invocation) {
  command_ = invocation.name;
  command_base_ = invocation.base;
  command_arguments_ = invocation.base + (invocation.has_receiver ? 0 : 1);
  if (invocation.has_receiver) stack_[command_base_] = heap_.make_string(table_in(heap_, stack_[command_base_])->text);
  state_ = State::command;
}

void Machine::undefined(Host& host, const Invocation& invocation) {
  const std::string name = excerpt(invocation.name);
  const Value receiver = stack_[invocation.base];
  const bool is_bare_word = !invocation.has_receiver && stack_.size() == invocation.base + 1;
  std::vector<std::string> known;
  if (!invocation.has_receiver || table_in(heap_, receiver) != nullptr) known = host.command_names();
  heap_.spend(1000);  // looking for the near miss
  if (invocation.has_receiver) {
    known.append_range(method_names(heap_, receiver));
    const bool is_class = heap_.find<Class>(receiver) != nullptr;
    fail("NoMethodError", text("undefined method '{0}' for {1}.{2}", "{1} 没有 '{0}' 方法。{2}", name,
                               is_class || is_nil(receiver) ? inspect(heap_, receiver) : class_of(heap_, receiver),
                               did_you_mean(name, known)));
  }
  known.append_range(function_names());
  for (const auto& [own, code] : methods_) known.push_back(own);
  for (const auto& [variable, slot] : variables_) known.push_back(variable);
  Text hint = did_you_mean(name, known);
  if (is_bare_word && invocation.base > 0) {
    if (const std::string option = to_upper(name); std::ranges::contains(constant_names(), option)) {
      hint = text(" Options are written in capitals: {}.", "选项名要大写：{}。", option);
    }
    hint = hint + text(" If it is text, put it in quotes.", "如果它是文本，请加引号。");
  }
  if (hint.empty()) hint = text(" `help` lists the commands.", "用 `help` 查看所有命令。");
  fail(is_bare_word ? "NameError" : "NoMethodError",
       text("there is no command, method or variable '{}'.{}", "没有名为 '{}' 的命令、方法或变量。{}", name, hint));
}

}  // namespace regionlab::shell
