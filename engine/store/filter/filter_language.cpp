// filter   = all {"OR" all}
// all      = term {"AND" term}
// term     = "SKIP" term | "WHILE" term | "(" filter ")" | NAME "(" {argument} ")"
// Between arguments, HBase takes commas and spaces alike. In a quoted argument, '' is one quote.
#include "engine/store/filter/filter_language.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "base/strings.h"
#include "engine/store/filter/filter_objects.h"

namespace regionlab::store {
namespace {

struct Signature {
  std::string_view name;
  // Separated by |, with a letter for each argument: quoted string, number, boolean, operator or comparator. A star
  // repeats the letter before it.
  std::string_view forms;
  std::string_view usage;
};

constexpr std::string_view kColumnTest =
    "'family', 'qualifier', =, 'binary:value'[, filterIfMissing, latestVersionOnly]";

constexpr std::array<Signature, 19> kSignatures{{
    {"DependentColumnFilter", "ss|ssb|ssboc", "'family', 'qualifier'[, dropColumn[, =, 'binary:value']]"},
    {"KeyOnlyFilter", "|b", "[lengthAsValue]"},
    {"ColumnCountGetFilter", "n", "limit"},
    {"SingleColumnValueFilter", "ssoc|ssocbb", kColumnTest},
    {"PrefixFilter", "s", "'prefix'"},
    {"SingleColumnValueExcludeFilter", "ssoc|ssocbb", kColumnTest},
    {"FirstKeyOnlyFilter", "", ""},
    {"ColumnRangeFilter", "sbsb", "'min', true, 'max', false"},
    {"ColumnValueFilter", "ssoc", "'family', 'qualifier', =, 'binary:value'"},
    {"TimestampsFilter", "n*", "timestamp, ..."},
    {"FamilyFilter", "oc", "=, 'binary:family'"},
    {"QualifierFilter", "oc", "=, 'binary:qualifier'"},
    {"ColumnPrefixFilter", "s", "'prefix'"},
    {"RowFilter", "oc", "=, 'binary:row'"},
    {"MultipleColumnPrefixFilter", "s*", "'prefix', ..."},
    {"InclusiveStopFilter", "s", "'row'"},
    {"PageFilter", "n", "rows"},
    {"ValueFilter", "oc", "=, 'binary:value'"},
    {"ColumnPaginationFilter", "nn", "limit, offset"},
}};

constexpr std::pair<std::string_view, std::string_view> kOperators[] = {
    {"<", "LESS"},       {"<=", "LESS_OR_EQUAL"},    {"=", "EQUAL"},
    {"!=", "NOT_EQUAL"}, {">=", "GREATER_OR_EQUAL"}, {">", "GREATER"},
};

// After the ASCII form of each come those that word processors and Chinese input methods put in its place.
using Spellings = std::span<const std::string_view>;
constexpr std::string_view kSpaces[] = {" ", "\t", "\r", "\n", "\u00A0", "\u3000"};
constexpr std::string_view kCommas[] = {",", "，"};
constexpr std::string_view kOpenings[] = {"(", "（"};
constexpr std::string_view kClosings[] = {")", "）"};
constexpr std::string_view kQuotes[] = {"'", "‘", "’", "“", "”"};

struct Argument {
  std::size_t offset = 0;
  Bytes text;
  bool quoted = false;
};

// Unwinds the parser; it never leaves this file.
struct Refusal {
  FilterError error;
};

[[noreturn]] void refuse(std::size_t offset, Text message) { throw Refusal{{offset, std::move(message)}}; }

template <typename Value>
Value value_at(std::size_t offset, std::expected<Value, Text> outcome) {
  if (!outcome) refuse(offset, std::move(outcome.error()));
  return std::move(*outcome);
}

ComparatorPtr to_comparator(const Argument& argument, const Argument& op) {
  const std::size_t colon = argument.text.find(':');
  const std::string type = argument.text.substr(0, colon);
  if (colon != Bytes::npos) {
    const Bytes value = argument.text.substr(colon + 1);
    if (type == "binary") return binary_comparator(value);
    if (type == "binaryprefix") return binary_prefix_comparator(value);
    if (type == "substring" || type == "regexstring" || type == "regexstringnocase") {
      if (op.text != "=" && op.text != "!=") {
        refuse(op.offset, text("A {} comparator works only with = and !=.", "{} 比较器只能与 = 或 != 搭配。", type));
      }
      const std::int32_t flags = kRegexDotAll | (type == "regexstring" ? 0 : kRegexIgnoreCase);
      return value_at(argument.offset,
                      type == "substring" ? substring_comparator(value) : regex_comparator(value, flags));
    }
  }
  const std::vector<std::string> types{"binary:", "binaryprefix:", "substring:", "regexstring:", "regexstringnocase:"};
  refuse(argument.offset,
         Text{"A comparator starts with binary:, binaryprefix:, substring: or regexstring:, with an ASCII colon.",
              "比较器应以 binary:、binaryprefix:、substring: 或 regexstring: 开头，冒号须为半角。"} +
             did_you_mean(type + ":", types));
}

// Nothing if the argument is not of this kind.
std::optional<JavaValue> to_value(char kind, const Argument& argument, const Argument& previous) {
  if (argument.quoted != (kind == 's' || kind == 'c')) return {};
  if (kind == 's') return JavaValue{argument.text};
  if (kind == 'c') return JavaValue{to_comparator(argument, previous)};
  if (kind == 'b') return parse_boolean(argument.text).transform([](bool flag) { return JavaValue{flag}; });
  if (kind == 'n') return parse_integer(argument.text).transform([](std::int64_t number) { return JavaValue{number}; });
  for (const auto& [symbol, name] : kOperators) {
    if (argument.text == symbol) return JavaValue{JavaConstant{std::string(name)}};
  }
  return {};
}

Phrase name_of_kind(char kind) {
  switch (kind) {
    case 'b': return {"true or false, without quotes", "不带引号的 true 或 false"};
    case 'n': return {"a whole number, without quotes", "不带引号的整数"};
    case 'o': return {"one of = != < <= > >=, without quotes", "不带引号的 =、!=、<、<=、> 或 >="};
    case 'c': return {"a comparator in single quotes", "用单引号括起的比较器"};
    default: return {"a string in single quotes", "用单引号括起的字符串"};
  }
}

std::vector<JavaValue> to_values(const Signature& signature, const std::vector<Argument>& arguments,
                                 std::size_t offset) {
  const Text usage = text(" Write {}({}).", "写法：{}({})。", signature.name, signature.usage);
  const auto forms = split(signature.forms, '|');
  const auto form = std::ranges::find_if(
      forms, [&](std::string_view letters) { return letters.ends_with('*') || letters.size() == arguments.size(); });
  if (form == forms.end()) {
    refuse(offset, text("{} has the wrong number of arguments ({}).", "{} 的参数个数不对（{} 个）。", signature.name,
                        arguments.size()) +
                       usage);
  }
  std::vector<JavaValue> values;
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    const char kind = (*form)[form->ends_with('*') ? 0 : at];
    auto value = to_value(kind, arguments[at], arguments[at == 0 ? 0 : at - 1]);
    if (!value) {
      refuse(arguments[at].offset, text("Argument {0} of {1} must be {2}.", "{1} 的第 {0} 个参数应为{2}。", at + 1,
                                        signature.name, name_of_kind(kind)) +
                                       usage);
    }
    values.push_back(std::move(*value));
  }
  return values;
}

const Signature& signature_of(std::string_view name, std::size_t offset) {
  const auto found = std::ranges::find(kSignatures, name, &Signature::name);
  if (found != kSignatures.end()) return *found;
  const auto classes = filter_class_names();
  if (name.ends_with("Filter") && std::ranges::find(classes, name) != classes.end()) {
    refuse(offset, text("{0} is not part of the filter language. Give it as an object: FILTER => {0}.new(...).",
                        "{0} 不能写在过滤器字符串中，请改用对象：FILTER => {0}.new(...)。", name));
  }
  std::vector<std::string> words(filter_names().begin(), filter_names().end());
  words.insert(words.end(), {"SKIP", "WHILE"});
  const Text suggestion = did_you_mean(name, words);
  refuse(offset, text("There is no filter {}.", "没有名为 {} 的过滤器。", name) +
                     (suggestion.empty() ? Text{" show_filters lists them.", "可用 show_filters 查看。"} : suggestion));
}

class Parser {
 public:
  // With `mixed_quotes`, a curly quote may end an argument that an ASCII quote began.
  Parser(BytesView source, bool mixed_quotes) : source_(source), mixed_quotes_(mixed_quotes) {}

  std::expected<FilterPtr, FilterError> parse() {
    try {
      const JavaValue filter = any(1);
      if (at_ < source_.size()) refuse_after_filter();
      return std::get<FilterPtr>(filter.value);
    } catch (const Refusal& refusal) {
      return std::unexpected(refusal.error);
    }
  }

 private:
  JavaValue any(std::int64_t depth) { return list("OR", "MUST_PASS_ONE", &Parser::all, depth); }
  JavaValue all(std::int64_t depth) { return list("AND", "MUST_PASS_ALL", &Parser::term, depth); }

  JavaValue list(std::string_view keyword, std::string op, JavaValue (Parser::*member)(std::int64_t),
                 std::int64_t depth) {
    const std::size_t start = at_;
    std::vector<JavaValue> arguments{{JavaConstant{std::move(op)}}};
    do {
      arguments.push_back((this->*member)(depth));
    } while (take_word(keyword) && std::ssize(arguments) <= kMostFilters);
    return arguments.size() == 2 ? arguments.back() : value_at(start, new_object("FilterList", arguments));
  }

  JavaValue term(std::int64_t depth) {
    skip_spaces();
    const std::size_t start = at_;
    if (depth > kDeepestFilter) {
      refuse(start, text("Filters may be nested at most {} deep.", "过滤器最多嵌套 {} 层。", kDeepestFilter));
    }
    if (take_word("SKIP")) return value_at(start, new_object("SkipFilter", std::array{term(depth + 1)}));
    if (take_word("WHILE")) return value_at(start, new_object("WhileMatchFilter", std::array{term(depth + 1)}));
    if (!take(kOpenings)) return simple_filter();
    JavaValue inner = any(depth + 1);
    // As in HBase, the end of the string closes any group that is still open.
    if (at_ < source_.size() && !take(kClosings)) refuse_after_filter();
    return inner;
  }

  JavaValue simple_filter() {
    const std::size_t start = at_;
    const std::string_view name = word();
    if (name.empty() || name == "AND" || name == "OR") {
      refuse(start,
             {"A filter, such as PrefixFilter('a'), is missing here.", "此处缺少过滤器，例如 PrefixFilter('a')。"});
    }
    const Signature& signature = signature_of(name, start);
    take_word(name);
    skip_spaces();
    const std::size_t opening = at_;
    if (!take(kOpenings)) {
      refuse(at_, text("{0} needs parentheses. Write {0}({1}).", "{0} 后面缺少括号。写法：{0}({1})。", name,
                       signature.usage));
    }
    std::vector<Argument> arguments;
    while (!take(kClosings)) {
      if (at_ == source_.size()) refuse(opening, {"This parenthesis is never closed.", "这个括号没有闭合。"});
      if (!take(kSpaces) && !take(kCommas)) arguments.push_back(is_at(kQuotes) ? quoted_argument() : bare_argument());
    }
    return value_at(start, new_object(name, to_values(signature, arguments, start)));
  }

  Argument bare_argument() {
    const std::size_t start = at_;
    while (at_ < source_.size() && !is_at(kSpaces) && !is_at(kCommas) && !is_at(kClosings)) ++at_;
    return {start, Bytes(source_.substr(start, at_ - start))};
  }

  Argument quoted_argument() {
    Argument argument{.offset = at_, .quoted = true};
    const bool may_end_curly = mixed_quotes_ || source_[at_] != '\'';
    take(kQuotes);
    while (at_ < source_.size()) {
      if (source_.substr(at_).starts_with("''")) {
        ++at_;
      } else if (may_end_curly ? take_closing_quote() : take(Spellings(kQuotes).first(1))) {
        return argument;
      }
      argument.text += source_[at_++];
    }
    refuse(argument.offset, {"This quote is never closed. A quote inside an argument is written twice: 'o''clock'.",
                             "这个引号没有闭合。参数中的单引号要连写两个：'o''clock'。"});
  }

  // Curly quotes are also ordinary text, so a quote counts only if the arguments end or go on after it.
  bool take_closing_quote() {
    Parser ahead = *this;
    if (!ahead.take(kQuotes)) return false;
    ahead.skip_spaces();
    return (ahead.is_at(kCommas) || ahead.is_at(kClosings)) && take(kQuotes);
  }

  [[noreturn]] void refuse_after_filter() const {
    if (is_at(kClosings)) refuse(at_, {"This parenthesis closes nothing.", "这个右括号是多余的。"});
    refuse(at_, {"Join filters with AND or OR, in capitals.", "过滤器之间要用大写的 AND 或 OR 连接。"});
  }

  bool is_at(Spellings spellings) const { return Parser(*this).take(spellings); }

  bool take(Spellings spellings) {
    const auto found = std::ranges::find_if(spellings, [&](auto one) { return source_.substr(at_).starts_with(one); });
    if (found != spellings.end()) at_ += found->size();
    return found != spellings.end();
  }

  void skip_spaces() {
    while (take(kSpaces)) {
    }
  }

  std::string_view word() const {
    const std::string_view rest = source_.substr(at_);
    return rest.substr(0, rest.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"));
  }

  bool take_word(std::string_view wanted) {
    skip_spaces();
    if (word() != wanted) return false;
    at_ += wanted.size();
    return true;
  }

  BytesView source_;
  bool mixed_quotes_;
  std::size_t at_ = 0;
};

}  // namespace

// Whatever HBase can read is read as HBase does. Only if that fails are mixed quotes considered.
std::expected<FilterPtr, FilterError> parse_filter(BytesView source) {
  auto filter = Parser(source, false).parse();
  const auto is_in_source = [&](std::string_view quote) { return source.contains(quote); };
  if (filter || std::ranges::none_of(Spellings(kQuotes).subspan(1), is_in_source)) return filter;
  auto pasted = Parser(source, true).parse();
  return pasted ? pasted : filter;
}

std::span<const std::string_view> filter_names() {
  static constexpr auto kNames = [] {
    std::array<std::string_view, kSignatures.size()> names;
    std::ranges::transform(kSignatures, names.begin(), &Signature::name);
    return names;
  }();
  return kNames;
}

}  // namespace regionlab::store
