// From text to Expression: names are resolved, arguments counted and types worked out here, once.
#include <algorithm>
#include <array>

#include "base/errors.h"
#include "base/strings.h"
#include "base/typed_text.h"
#include "lab/data/data_set.h"
#include "lab/workload/expression.h"
#include "lab/workload/formula.h"

namespace regionlab {
namespace {

using Type = Expression::Type;
using Function = Expression::Function;

constexpr std::size_t kAnyNumber = SIZE_MAX;
// Keeps a column apart from a field of the same name.
constexpr char kColumnMark = '\0';

struct Signature {
  std::string_view name;
  Function function;
  std::size_t arguments;
  std::optional<Type> type;  // nothing: it follows from the arguments
  std::string_view example;
  std::uint8_t hash_digits = 0;
};

constexpr std::array<Signature, 17> kSignatures{{
    {"if", Function::choose_if, 3, {}, "if(seq < 100, 'a', 'b')"},
    {"abs", Function::absolute, 1, {}, "abs(hash_code(user))"},
    {"invert", Function::invert, 1, Type::integer, "invert(now)"},
    {"uniform", Function::uniform, 2, {}, "uniform(1, 100)"},
    {"zipf", Function::zipf, 2, Type::integer, "zipf(100000, 0.99)"},
    {"choice", Function::choice, kAnyNumber, {}, "choice('new', 'paid')"},
    {"hotset", Function::hotset, 3, Type::integer, "hotset(100000, 10, 0.9)"},
    {"random", Function::random, 1, Type::integer, "random(16)"},
    {"uuid", Function::uuid, 0, Type::text, "uuid()"},
    {"crc32", Function::crc32, 1, Type::integer, "crc32(user)", 8},
    {"md5", Function::md5, 1, Type::text, "md5(user)", 32},
    {"hash_code", Function::hash_code, 1, Type::integer, "hash_code(user)", 8},
    {"hex", Function::hex, 2, Type::text, "hex(crc32(user), 4)"},
    {"pad", Function::pad, 2, Type::text, "pad(seq, 8)"},
    {"reverse", Function::reverse, 1, Type::text, "reverse(user)"},
    {"long", Function::long_bytes, 1, Type::text, "long(now)"},
    {"date", Function::date, 2, Type::text, "date(now, 'yyyyMMdd')"},
}};

Expression integer_constant(std::int64_t value) { return {.integer = value}; }
Expression text_constant(Bytes text) { return {.type = Type::text, .text = std::move(text)}; }

template <typename... Arguments>
Expression apply(Function function, Type type, Arguments... arguments) {
  Expression expression{.function = function, .type = type};
  (expression.arguments.push_back(std::move(arguments)), ...);
  return expression;
}

Expression negated(Expression condition) {
  return apply(Function::equal, Type::integer, std::move(condition), integer_constant(0));
}

// Texts that arithmetic meets are read as whole numbers.
Type numeric_type(std::span<const Expression> operands) {
  return std::ranges::contains(operands, Type::real, &Expression::type) ? Type::real : Type::integer;
}

Type common_type(std::span<const Expression> branches) {
  return std::ranges::contains(branches, Type::text, &Expression::type) ? Type::text : numeric_type(branches);
}

bool is_constant(const Expression& expression, const Fields& fields) {
  if (expression.function == Function::field) {
    return fields.compiled()[static_cast<std::size_t>(expression.integer)].function == Function::constant;
  }
  const bool arithmetic = expression.function >= Function::add && expression.function <= Function::absolute;
  return (arithmetic || expression.function == Function::constant) &&
         std::ranges::all_of(expression.arguments, [&](const Expression& part) { return is_constant(part, fields); });
}

Zipf zipf_of(const Expression& call, const Fields& fields) {
  constexpr std::int64_t kMostRanks = 1'000'000'000'000;
  if (is_constant(call.arguments[0], fields) && is_constant(call.arguments[1], fields)) {
    Record record(Random(0, {}));
    record.draw(fields.compiled(), 0, 0);
    const std::int64_t ranks = record.integer(call.arguments[0]);
    const double exponent = record.real(call.arguments[1]);
    if (ranks >= 1 && ranks <= kMostRanks && exponent >= 0 && exponent <= 10) return {ranks, exponent};
  }
  throw InputError({"zipf(n, s) takes fixed numbers: n from 1 to 10^12 and s from 0 to 10, as in zipf(100000, 0.99).",
                    "zipf(n, s) 的参数必须是常数：n 在 1 到 10^12 之间，s 在 0 到 10 之间，如 zipf(100000, 0.99)。"});
}

// Times that are all spelled alike are made from `now`. The text is the same, and a query's planner can see its order.
// It keeps `data`, to show that it drops no part of the time, as it would of any other.
Expression column_of(const std::shared_ptr<const DataSet>& data, std::size_t column) {
  const Expression now{.function = Function::now};
  const std::string format = column == data->time_column() ? data->time_format() : "";
  if (format == DataSet::kMillis) return apply(Function::join, Type::text, now);
  if (!format.empty()) {
    const bool is_seconds = format == DataSet::kSeconds;
    Expression time = is_seconds ? apply(Function::divide, Type::integer, now, integer_constant(1000))
                                 : apply(Function::date, Type::text, now, text_constant(format));
    time.data = data;
    return is_seconds ? apply(Function::join, Type::text, std::move(time)) : time;
  }
  return {.function = Function::column, .type = Type::text, .integer = static_cast<std::int64_t>(column), .data = data};
}

Expression compile(const Formula& formula, Fields& fields);

Expression compile_number(std::string_view word) {
  const std::string digits = without_digit_groups(word);
  if (const auto whole = parse_integer(digits)) return integer_constant(*whole);
  const bool percent = digits.ends_with('%');
  if (const auto real = parse_number(digits.substr(0, digits.size() - (percent ? 1 : 0)))) {
    return {.type = Type::real, .real = percent ? *real / 100 : *real};
  }
  if (const auto duration = parse_duration(digits)) return integer_constant(duration->millis());
  throw InputError(text("'{}' is not a number. Put a text in quotes.", "'{}' 不是数字，文本请加引号。", word));
}

Expression compile_call(const Formula& call, Fields& fields) {
  const auto signature = std::ranges::find(kSignatures, call.word, &Signature::name);
  if (signature == kSignatures.end()) {
    std::vector<std::string> names;
    names.reserve(kSignatures.size());
    for (const Signature& known : kSignatures) names.emplace_back(known.name);
    throw InputError(text("There is no function '{}'.", "没有名为 '{}' 的函数。", call.word) +
                     suggest(call.word, names));
  }
  if (signature->arguments == kAnyNumber ? call.parts.empty() : call.parts.size() != signature->arguments) {
    throw InputError(text("'{}' has the wrong number of arguments. Write it like {}.",
                          "'{}' 的参数个数不对，正确写法如 {}。", call.source, signature->example));
  }
  Expression expression{.function = signature->function, .hash_digits = signature->hash_digits};
  for (const Formula& part : call.parts) expression.arguments.push_back(compile(part, fields));
  constexpr std::array kTakeNumbers{Function::absolute, Function::invert, Function::long_bytes, Function::date,
                                    Function::hex};
  if (std::ranges::contains(kTakeNumbers, signature->function)) {
    expression.arguments[0] = fields.as_number(std::move(expression.arguments[0]));
  }
  const std::span<const Expression> arguments = expression.arguments;
  switch (signature->function) {
    case Function::choose_if: expression.type = common_type(arguments.subspan(1)); break;
    case Function::choice: expression.type = common_type(arguments); break;
    default: expression.type = signature->type.value_or(numeric_type(arguments));
  }
  if (signature->function == Function::zipf) expression.zipf = zipf_of(expression, fields);
  return expression;
}

Expression compile_infix(std::string_view sign, Expression left, Expression right) {
  if (sign == ">" || sign == "<=") std::swap(left, right);
  Expression both = apply(Function::less, Type::integer, std::move(left), std::move(right));
  if (sign == "<" || sign == ">") return both;
  if (sign == "<=" || sign == ">=") return negated(std::move(both));
  if (sign == "==" || sign == "!=") {
    both.function = Function::equal;
    return sign == "==" ? both : negated(std::move(both));
  }
  if (sign == "and" || sign == "or") {
    both.function = Function::choose_if;
    both.arguments.insert(both.arguments.begin() + (sign == "or" ? 1 : 2), integer_constant(sign == "or" ? 1 : 0));
    return both;
  }
  if (sign == "..")
    throw InputError({"For a number in a range, write uniform(a, b).", "取区间内的数请写 uniform(a, b)。"});
  constexpr std::array kArithmetic{Function::add, Function::subtract, Function::multiply, Function::divide,
                                   Function::remainder};
  both.function = kArithmetic[std::string_view("+-*/%").find(sign)];
  both.type = sign == "%" ? Type::integer : numeric_type(both.arguments);
  if (sign == "+" && common_type(both.arguments) == Type::text) {
    both.function = Function::join;
    both.type = Type::text;
  }
  return both;
}

Expression compile(const Formula& formula, Fields& fields) {
  switch (formula.kind) {
    case Formula::Kind::number: return compile_number(formula.word);
    case Formula::Kind::string: return text_constant(to_bytes_binary(formula.word));
    case Formula::Kind::name: return fields.field(formula.word);
    case Formula::Kind::call: return compile_call(formula, fields);
    case Formula::Kind::negation: return compile_infix("-", integer_constant(0), compile(formula.parts[0], fields));
    case Formula::Kind::infix: break;
  }
  Expression left = compile(formula.parts[0], fields);
  Expression right = compile(formula.parts[1], fields);
  // Between two texts, + joins and comparisons go by bytes.
  if (left.type != Type::text || right.type != Type::text || std::string_view("-*/%").contains(formula.word)) {
    left = fields.as_number(std::move(left));
    right = fields.as_number(std::move(right));
  }
  return compile_infix(formula.word, std::move(left), std::move(right));
}

}  // namespace

Expression Fields::field(std::string_view name) {
  const auto definition = std::ranges::find(definitions_, name, &Definition::name);
  if (definition == definitions_.end() || std::ranges::contains(in_progress_, name)) {
    if (auto found = column(name)) return *std::move(found);
  }
  if (definition == definitions_.end()) {
    if (name == "seq") return {.function = Function::seq};
    if (name == "now") return {.function = Function::now};
    if (data_ != nullptr) throw InputError(data_->table().no_such_column(name));
    std::vector<std::string> names{"seq", "now"};
    for (const Definition& known : definitions_) names.push_back(known.name);
    throw UnknownField(
        text("There is no field '{0}'. Define it under `fields`, or write '{0}' in quotes if it is a text.",
             "没有名为 '{0}' 的字段。请在 `fields` 中定义；如果它是文本，请加引号写成 '{0}'。", name) +
            did_you_mean(name, names),
        std::string(name));
  }
  if (std::ranges::contains(in_progress_, name)) {
    throw InputError(text("The field '{}' depends on itself.", "字段 '{}' 依赖于它自己。", name));
  }
  if (!std::ranges::contains(compiled_names_, name)) {
    in_progress_.emplace_back(name);
    Expression value = expression(definition->source);
    compiled_.push_back(std::move(value));
    compiled_names_.emplace_back(name);
    in_progress_.pop_back();
  }
  return reference_to(name);
}

std::optional<Expression> Fields::column(std::string_view name) {
  const auto index = data_ != nullptr ? data_->table().find_column(name) : std::nullopt;
  if (!index) return std::nullopt;
  const std::string own_name = kColumnMark + data_->table().names()[*index];
  if (!std::ranges::contains(compiled_names_, own_name)) {
    if (index == data_->time_column()) time_field_ = std::ssize(compiled_);
    compiled_.push_back(column_of(data_, *index));
    compiled_names_.push_back(own_name);
  }
  return reference_to(own_name);
}

Expression Fields::as_number(Expression expression) const {
  for (const Expression* value = &expression; value->function == Function::field;) {
    if (value->integer == time_field_) return {.function = Function::now};
    value = &compiled_[static_cast<std::size_t>(value->integer)];
  }
  return expression;
}

std::string Fields::name_of(const Expression& field) const {
  const std::string& name = compiled_names_[static_cast<std::size_t>(field.integer)];
  return name.substr(name.starts_with(kColumnMark) ? 1 : 0);
}

Expression Fields::reference_to(std::string_view name) const {
  const auto index = std::ranges::find(compiled_names_, name) - compiled_names_.begin();
  const Expression& value = compiled_[static_cast<std::size_t>(index)];
  return {.function = Function::field, .type = value.type, .hash_digits = value.hash_digits, .integer = index};
}

// Full-width brackets and commas count as ASCII ones, unless they are part of a name.
Expression Fields::compile_typed(std::string_view source) {
  std::vector<std::string> names;
  if (data_ != nullptr) names.assign_range(data_->table().headings());
  for (const Definition& definition : definitions_) names.push_back(definition.name);
  const std::string formula = with_ascii_forms(source, names);
  return compile(parse_formula(formula), *this);
}

Expression Fields::expression(std::string_view source) {
  return source.find('{') < source.find_first_of("'\"") ? pattern(source) : compile_typed(source);
}

Expression Fields::pattern(std::string_view pattern) {
  // Every record would get the same text, and nothing would say why.
  if (pattern.contains("｛") && !pattern.contains('{')) {
    throw InputError(text("'{:.80}' has no expression.", "'{:.80}' 中没有表达式。", pattern) + note_on_lookalike("｛"));
  }
  Expression joined{.function = Function::join, .type = Type::text};
  for (std::string_view rest = pattern; !rest.empty();) {
    const std::size_t brace = std::min(rest.find_first_of("{}"), rest.size());
    const bool doubled = rest.substr(brace, 2) == "{{" || rest.substr(brace, 2) == "}}";
    const std::size_t close = rest.find('}');
    if (brace > 0 || doubled) {
      joined.arguments.push_back(text_constant(to_bytes_binary(rest.substr(0, brace + (doubled ? 1 : 0)))));
      rest.remove_prefix(brace + (doubled ? 2 : 0));
    } else if (close != 0 && close != std::string_view::npos) {
      // A heading may stand there as the file has it, spaces and all.
      const std::string_view source = rest.substr(1, close - 1);
      const bool is_heading =
          data_ != nullptr && std::ranges::contains(data_->table().headings(), to_lower(source), to_lower);
      joined.arguments.push_back(is_heading ? field(source) : compile_typed(source));
      rest.remove_prefix(close + 1);
    } else {
      throw InputError(text("The braces of '{:.80}' do not match. To write a brace itself, double it.",
                            "'{:.80}' 的花括号不配对。要表示花括号本身，请连写两个。", pattern));
    }
  }
  return joined;
}

bool Fields::never_repeats(const Expression& expression) const {
  std::vector<bool> of_field;
  const auto uses = [&](this const auto& self, const Expression& part) -> bool {
    if (part.function == Function::field) return of_field[static_cast<std::size_t>(part.integer)];
    return part.function == Function::seq || part.function == Function::now || part.function == Function::uuid ||
           std::ranges::any_of(part.arguments, self);
  };
  for (const Expression& value : compiled_) of_field.push_back(uses(value));
  return uses(expression);
}

}  // namespace regionlab
