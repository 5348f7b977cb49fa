#include "lab/shell/ruby/machine.h"

#include <algorithm>
#include <bit>

#include "base/characters.h"
#include "lab/shell/ruby/constants.h"
#include "lab/shell/ruby/values.h"

namespace regionlab::shell {

void Machine::start(std::shared_ptr<const Code> statement) {
  heap_.find<Scope>(top_scope_)->slots.resize(variables_.size());
  const FrameId id = ++last_frame_;
  stack_.clear();
  frames_.assign(1, {.code = std::move(statement), .scope = top_scope_, .id = id, .home = id});
  result_ = {};
  steps_ = 0;
  state_ = State::running;
}

void Machine::run(Host& host, std::int64_t slice) {
  const std::int64_t until = steps_ + slice;
  while (state_ == State::running && steps_ < until) {
    try {
      collect_garbage();
      Frame& frame = frames_.back();
      execute(host, frame.code->instructions[frame.next++]);
    } catch (const ScriptError& error) {
      heap_.spend(100);  // unwinding is slow
      raise(error.problem());
    }
    steps_ += 1 + heap_.take_steps();
  }
}

void Machine::execute(Host& host, const Instruction& instruction) {
  Frame& frame = frames_.back();
  const Code& code = *frame.code;
  const auto operand = static_cast<std::size_t>(instruction.operand);
  const auto push = [&](auto value) { stack_.emplace_back(value); };
  switch (instruction.op) {
    case Op::push_nil: return push(std::monostate{});
    case Op::push_self: return push(frame.self);
    case Op::push_boolean: return push(operand != 0);
    case Op::push_integer: return push(instruction.operand);
    case Op::push_real: return push(std::bit_cast<double>(instruction.operand));
    case Op::push_string: return push(heap_.make_string(code.names[operand]));
    case Op::push_symbol: return push(heap_.make(Symbol{code.names[operand]}));
    case Op::push_block:
      return push(heap_.make(Closure{code.parts[operand], frame.scope, frame.self, frame.block, frame.id, frame.home}));
    case Op::push_own_block: return push(frame.block);
    case Op::was_given: return push(operand < frame.argument_count);
    case Op::block_given: return push(!is_nil(frame.block));
    case Op::load: return push(slot(instruction));
    case Op::store: slot(instruction) = stack_.back(); return;
    case Op::load_global: return push(global(code.names[operand]));
    case Op::store_global: globals_[code.names[operand]] = stack_.back(); return;
    case Op::duplicate: return push(stack_.back());
    case Op::pop: return stack_.pop_back();
    case Op::keep_below_top:
      stack_[frame.base + operand] = stack_.back();
      return stack_.resize(frame.base + operand + 1);
    case Op::join: return join(operand);
    case Op::make_array: return push(heap_.make_array(pop_many(operand)));
    case Op::extend_array:
      for (const Value& item : items_of(heap_, pop())) heap_.append(*heap_.find<Array>(stack_.back()), item);
      return;
    case Op::make_hash: return make_hash(operand);
    case Op::jump: frame.next = operand; return;
    case Op::jump_if:
    case Op::jump_unless:
      if (is_true(pop()) == (instruction.op == Op::jump_if)) frame.next = operand;
      return;
    case Op::call: return call(host, code.calls[operand]);
    case Op::define:
      methods_[code.parts[operand]->name] = code.parts[operand];
      return push(heap_.make(Symbol{code.parts[operand]->name}));
    case Op::finish: return leave(frames_.size() - 1);
    case Op::break_block: return leave(frame.home == frame.id ? frames_.size() - 1 : find_frame(frame.creator) + 1);
    case Op::return_method: return leave(find_frame(frame.home));
  }
}

Value Machine::pop() {
  const Value top = stack_.back();
  stack_.pop_back();
  return top;
}

std::vector<Value> Machine::pop_many(std::size_t count) {
  std::vector<Value> values(stack_.end() - static_cast<std::ptrdiff_t>(count), stack_.end());
  stack_.resize(stack_.size() - count);
  return values;
}

Value& Machine::slot(const Instruction& instruction) {
  auto* scope = heap_.find<Scope>(frames_.back().scope);
  for (int out = 0; out < instruction.scopes_out; ++out) scope = heap_.find<Scope>(scope->outer);
  return scope->slots[static_cast<std::size_t>(instruction.operand)];
}

Value Machine::global(const std::string& name) {
  if (const auto found = globals_.find(name); found != globals_.end()) return found->second;
  if (const auto constant = builtin_constant(heap_, name)) return *constant;
  if (!is_upper(name[0])) return {};
  std::vector<std::string> known = constant_names();
  for (const auto& [own, value] : globals_) known.push_back(own);
  const Text hint = did_you_mean(name, known);
  fail("NameError", text("uninitialized constant {}.{}", "未定义的常量 {}。{}", excerpt(name),
                         hint.empty() ? text(" If it is text, put it in quotes.", "如果它是文本，请加引号。") : hint));
}

void Machine::join(std::size_t count) {
  std::string joined;
  for (const Value& piece : std::span(stack_).last(count)) {
    joined += to_text(heap_, piece);
    check_string_size(joined.size());
  }
  stack_.resize(stack_.size() - count);
  stack_.push_back(heap_.make_string(std::move(joined)));
}

void Machine::make_hash(std::size_t count) {
  const std::vector<Value> values = pop_many(count);
  stack_.push_back(heap_.make(Hash{}));
  for (std::size_t i = 0; i < count; i += 2)
    hash_store(heap_, *heap_.find<Hash>(stack_.back()), values[i], values[i + 1]);
}

// Ends this frame and all above it, with the top value as its result.
void Machine::leave(std::size_t frame) {
  const Value value = stack_.back();
  stack_.resize(frames_[frame].base);
  frames_.resize(frame);
  if (frames_.empty()) {
    result_ = value;
    state_ = State::finished;
  } else {
    stack_.push_back(value);
  }
}

std::size_t Machine::find_frame(FrameId id) const {
  const auto found = std::ranges::lower_bound(frames_, id, {}, &Frame::id);
  if (found == frames_.end() || found->id != id) {
    fail("LocalJumpError", text("what this block would leave has already ended. Use next to end the block.",
                                "这个代码块要跳出的调用已经结束了。结束代码块请用 next。"));
  }
  return static_cast<std::size_t>(found - frames_.begin());
}

void Machine::resume(const Value& result) {
  stack_.resize(command_base_);
  stack_.push_back(result);
  state_ = State::running;
}

void Machine::raise(const Problem& problem) {
  for (std::size_t depth = frames_.size(); depth > 0 && problem.type != kLimitError; --depth) {
    Frame& frame = frames_[depth - 1];
    for (const Rescue& rescue : frame.code->rescues) {
      if (frame.next <= rescue.first || frame.next > rescue.handler) continue;
      frame.next = rescue.handler;
      stack_.resize(frame.base + rescue.stack_height);
      frames_.resize(depth);
      stack_.push_back(heap_.make(problem));
      state_ = State::running;
      return;
    }
  }
  error_ = explain(problem);
  frames_.clear();
  stack_.clear();
  state_ = State::failed;
}

// Points into the innermost code that the user wrote.
Text Machine::explain(const Problem& problem) const {
  const auto frame =
      std::find_if(frames_.rbegin(), frames_.rend(), [](const Frame& one) { return one.code->source != nullptr; });
  const Code& code = *frame->code;
  const Instruction& instruction = code.instructions[std::max<std::size_t>(frame->next, 1) - 1];
  Text message = problem.message;
  std::size_t offset = instruction.offset;
  const std::size_t joined_at =
      instruction.op == Op::call ? code.calls[static_cast<std::size_t>(instruction.operand)].joined_at : 0;
  if (problem.type == kArityError && joined_at != 0) {
    offset = joined_at;
    message = message + text(" A comma is missing between two strings.", "两个字符串之间少了逗号。");
  } else if (!problem.culprit.empty()) {
    offset = code.source->find_word(problem.culprit, offset);
  }
  return message + Text::verbatim("\n") + code.source->point_at(offset);
}

std::vector<Value> Machine::roots() const {
  std::vector<Value> roots = stack_;
  roots.push_back(top_scope_);
  for (const Frame& frame : frames_) roots.insert(roots.end(), {frame.scope, frame.self, frame.block});
  for (const auto& [name, value] : globals_) roots.push_back(value);
  return roots;
}

}  // namespace regionlab::shell
