#include "lab/shell/ruby/compiler.h"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

namespace regionlab::shell {
namespace {

// Every node compiles to instructions that leave exactly one more value on the stack.
class Compiler {
 public:
  Compiler(const Node& owner, const std::shared_ptr<const Source>& source) : owner_(owner.kind) {
    code_.name = owner.text;
    code_.source = source;
    if (const auto* signature = std::get_if<Signature>(&owner.detail)) code_.signature = *signature;
  }

  std::shared_ptr<const Code> finish(const Node& body) && {
    compile(body);
    emit(Op::finish);
    return std::make_shared<const Code>(std::move(code_));
  }

 private:
  struct Loop {
    std::size_t height = 0;
    std::vector<std::size_t> breaks, nexts;
  };

  void compile(const Node& node) {
    const std::size_t height_before = height_;
    const std::size_t outer_offset = std::exchange(offset_, node.offset);
    compile_kind(node);
    offset_ = outer_offset;
    height_ = height_before + 1;
  }

  void compile_kind(const Node& node) {
    switch (node.kind) {
      case NodeKind::absent:
      case NodeKind::nil: return emit(Op::push_nil);
      case NodeKind::self: return emit(Op::push_self);
      case NodeKind::boolean: return emit(Op::push_boolean, node.text == "true" ? 1 : 0);
      case NodeKind::integer: return emit(Op::push_integer, std::get<std::int64_t>(node.detail));
      case NodeKind::real: return emit(Op::push_real, std::bit_cast<std::int64_t>(std::get<double>(node.detail)));
      case NodeKind::string: return emit(Op::push_string, append(code_.names, node.text));
      case NodeKind::symbol: return emit(Op::push_symbol, append(code_.names, node.text));
      case NodeKind::interpolation: return gather(node.children, Op::join);
      case NodeKind::array: return compile_array(node.children);
      case NodeKind::splat: return compile_array({&node, 1});
      case NodeKind::hash: return gather(node.children, Op::make_hash);
      case NodeKind::variable:
      case NodeKind::global: return access(node, Op::load, Op::load_global);
      case NodeKind::assign: compile(node.children[1]); return access(node.children[0], Op::store, Op::store_global);
      case NodeKind::call: return compile_call(node);
      case NodeKind::yield: return compile_yield(node);
      case NodeKind::was_given: return emit(Op::was_given, std::get<std::int64_t>(node.detail));
      case NodeKind::block_given: return emit(Op::block_given);
      case NodeKind::both: return compile_short_circuit(node, Op::jump_unless);
      case NodeKind::either: return compile_short_circuit(node, Op::jump_if);
      case NodeKind::branch: return compile_branch(node);
      case NodeKind::loop: return compile_loop(node);
      case NodeKind::sequence: return compile_sequence(node);
      case NodeKind::leave: return compile_leave(node);
      case NodeKind::block: return emit(Op::push_block, compile_part(node));
      case NodeKind::define: return emit(Op::define, compile_part(node));
      case NodeKind::rescue: return compile_rescue(node);
    }
  }

  void emit(Op op, std::int64_t operand = 0) {
    code_.instructions.push_back({.op = op, .offset = static_cast<std::uint32_t>(offset_), .operand = operand});
    if (op == Op::pop || op == Op::jump_if || op == Op::jump_unless || op == Op::extend_array) --height_;
    if (op == Op::duplicate || op == Op::push_own_block) ++height_;
  }

  std::size_t here() const { return code_.instructions.size(); }

  // Its target is filled in by land().
  std::size_t jump(Op op) {
    emit(op);
    return here() - 1;
  }
  void land(std::size_t from) { code_.instructions[from].operand = static_cast<std::int64_t>(here()); }

  template <typename Item>
  static std::int64_t append(std::vector<Item>& items, Item item) {
    items.push_back(std::move(item));
    return static_cast<std::int64_t>(items.size()) - 1;
  }

  void gather(std::span<const Node> nodes, Op op) {
    for (const Node& node : nodes) compile(node);
    emit(op, static_cast<std::int64_t>(nodes.size()));
    height_ = height_ + 1 - nodes.size();
  }

  void access(const Node& node, Op local, Op global) {
    const auto* variable = std::get_if<Variable>(&node.detail);
    if (variable == nullptr) return emit(global, append(code_.names, node.text));
    emit(local, variable->slot);
    code_.instructions.back().scopes_out = static_cast<std::int16_t>(variable->scopes_out);
  }

  static bool spreads(std::span<const Node> items) {
    return std::ranges::contains(items, NodeKind::splat, &Node::kind);
  }

  void compile_array(std::span<const Node> items) {
    if (!spreads(items)) return gather(items, Op::make_array);
    gather({}, Op::make_array);
    for (const Node& item : items) {
      if (item.kind == NodeKind::splat) {
        compile(item.children[0]);
      } else {
        gather({&item, 1}, Op::make_array);
      }
      emit(Op::extend_array);
    }
  }

  // The receiver is on the stack.
  void finish_call(CallSite site, std::span<const Node> arguments, const Node& block) {
    site.spreads = spreads(arguments);
    site.argument_count = arguments.size();
    if (site.spreads) compile_array(arguments);
    for (const Node& argument : arguments) {
      if (!site.spreads) compile(argument);
      site.joined_at = std::max(site.joined_at, argument.joined_at);
    }
    compile(block);
    emit(Op::call, append(code_.calls, std::move(site)));
  }

  void compile_call(const Node& node) {
    const bool has_receiver = node.children[0].kind != NodeKind::absent;
    compile(has_receiver ? node.children[0] : Node{.kind = NodeKind::self});
    finish_call({.name = node.text, .has_receiver = has_receiver}, std::span(node.children).subspan(2),
                node.children[1]);
  }

  void compile_yield(const Node& node) {
    emit(Op::push_own_block);
    finish_call({.name = "call", .has_receiver = true}, node.children, Node{});
  }

  void compile_short_circuit(const Node& node, Op skip) {
    compile(node.children[0]);
    emit(Op::duplicate);
    const std::size_t to_end = jump(skip);
    emit(Op::pop);
    compile(node.children[1]);
    land(to_end);
  }

  void compile_branch(const Node& node) {
    compile(node.children[0]);
    const std::size_t to_else = jump(Op::jump_unless);
    compile(node.children[1]);
    const std::size_t to_end = jump(Op::jump);
    land(to_else);
    --height_;
    compile(node.children[2]);
    land(to_end);
  }

  void compile_loop(const Node& node) {
    loops_.push_back({.height = height_});
    const std::size_t to_start = jump(Op::jump);
    const std::size_t body = here();
    if (node.text == "begin") land(to_start);
    compile(node.children[1]);
    const std::size_t after_body = here();
    emit(Op::pop);
    if (node.text != "begin") land(to_start);
    compile(node.children[0]);
    emit(Op::jump_if, static_cast<std::int64_t>(body));
    emit(Op::push_nil);
    for (const std::size_t from : loops_.back().breaks) land(from);
    for (const std::size_t from : loops_.back().nexts) {
      code_.instructions[from].operand = static_cast<std::int64_t>(after_body);
    }
    loops_.pop_back();
  }

  void compile_sequence(const Node& node) {
    if (node.children.empty()) emit(Op::push_nil);
    for (const Node& statement : node.children) {
      if (&statement != node.children.data()) emit(Op::pop);
      compile(statement);
    }
  }

  void compile_leave(const Node& node) {
    compile(node.children[0]);
    if (node.text == "return") return emit(Op::return_method);
    const bool breaks = node.text == "break";
    if (!loops_.empty()) {
      emit(Op::keep_below_top, static_cast<std::int64_t>(loops_.back().height));
      (breaks ? loops_.back().breaks : loops_.back().nexts).push_back(jump(Op::jump));
    } else if (owner_ == NodeKind::block) {
      emit(breaks ? Op::break_block : Op::finish);
    } else {
      throw SyntaxError(text("'{}' belongs inside a loop or a block.", "'{}' 只能用在循环或代码块里。", node.text),
                        node.offset);
    }
  }

  std::int64_t compile_part(const Node& node) {
    return append(code_.parts, Compiler(node, code_.source).finish(node.children[0]));
  }

  // The handler starts with the error where the body's value would have been.
  void compile_rescue(const Node& node) {
    Rescue rescue{.first = here(), .stack_height = height_};
    compile(node.children[0]);
    const std::size_t to_end = jump(Op::jump);
    rescue.handler = here();
    code_.rescues.push_back(rescue);
    access(node.children[1], Op::store, Op::store_global);
    emit(Op::pop);
    compile(node.children[2]);
    land(to_end);
  }

  NodeKind owner_;
  Code code_;
  std::size_t height_ = 0;  // of the stack, when the next instruction runs
  std::size_t offset_ = 0;
  std::vector<Loop> loops_;
};

}  // namespace

std::shared_ptr<const Code> compile(const Node& statement, const std::shared_ptr<const Source>& source) {
  return Compiler(statement, source).finish(statement);
}

}  // namespace regionlab::shell
