#include "lab/workload/formula.h"

#include <algorithm>
#include <array>

#include "base/characters.h"
#include "base/errors.h"
#include "base/strings.h"

namespace regionlab {
namespace {

using Kind = Formula::Kind;

constexpr int kMaxWords = 500;
constexpr int kMaxDepth = 40;

struct Infix {
  std::string_view spelling;
  int binding;
};
// Longer spellings come before their prefixes.
constexpr std::array<Infix, 14> kInfixes{{{"or", 1},
                                          {"and", 2},
                                          {"<=", 3},
                                          {">=", 3},
                                          {"==", 3},
                                          {"!=", 3},
                                          {"<", 3},
                                          {">", 3},
                                          {"..", 4},
                                          {"+", 5},
                                          {"-", 5},
                                          {"*", 6},
                                          {"/", 6},
                                          {"%", 6}}};
constexpr int kTightestBinding = 7;

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c & 0x80) != 0; }

class Parser {
 public:
  explicit Parser(std::string_view source) : source_(source) {}

  Formula whole() {
    Formula formula = infixes(0);
    if (next() == '=') fail({"write == to compare", "比较是否相等请写 =="});
    if (next() == '&' || next() == '|') fail({"join with `and` or `or`", "请用 `and` 或 `or` 连接"});
    if (next() == ',' && is_digit(peek(1))) fail({"write a number without commas", "数字中不要写逗号"});
    if (!rest().empty()) fail({"expected an operator", "此处应为运算符"});
    return formula;
  }

 private:
  Formula infixes(int weakest) {
    if (++depth_ > kMaxDepth) fail(text("it is nested more than {} deep", "嵌套超过 {} 层", kMaxDepth));
    next();
    const std::size_t start = at_;
    // Either end of a window may be left out, as in ..5s and 5s..
    Formula left = rest().starts_with("..") ? Formula{} : operand();
    for (const Infix* infix = next_infix(); infix != nullptr && infix->binding > weakest; infix = next_infix()) {
      at_ += infix->spelling.size();
      Formula joined{.kind = Kind::infix, .word = infix->spelling};
      joined.parts.push_back(std::move(left));
      const bool is_open = infix->spelling == ".." && (next() == ',' || next() == ')');
      joined.parts.push_back(is_open ? Formula{} : infixes(infix->binding));
      joined.source = since(start);
      left = std::move(joined);
    }
    --depth_;
    return left;
  }

  Formula operand() {
    if (++words_ > kMaxWords) fail(text("it has more than {} parts", "超过了 {} 项", kMaxWords));
    const char first = next();
    const std::size_t start = at_;
    Formula formula;
    if (take('(')) {
      formula = infixes(0);
      expect(')');
    } else if (take('-')) {
      formula = {.kind = Kind::negation, .parts = {infixes(kTightestBinding)}};
    } else if (first == '\'' || first == '"') {
      formula = string(first);
    } else if (is_digit(first) || (first == '.' && is_digit(peek(1)))) {
      formula = number();
    } else if (is_letter(first)) {
      formula = name_or_call();
    } else {
      fail({"expected a number, a name or a quoted text", "此处应为数字、名称或带引号的文本"});
    }
    formula.source = since(start);
    return formula;
  }

  Formula string(char quote) {
    const std::size_t end = source_.find(quote, at_ + 1);
    if (end == std::string_view::npos) fail({"the quote is never closed", "引号没有闭合"});
    const std::string_view inside = source_.substr(at_ + 1, end - at_ - 1);
    at_ = end + 1;
    return {.kind = Kind::string, .word = inside};
  }

  // With its unit, if it has one: 50ms, 50 ms, 1h30m, 5%.
  Formula number() {
    const std::size_t start = at_;
    skip_word();
    if (to_lower(since(start)).ends_with('e') && peek(0) == '-' && is_digit(peek(1))) {
      ++at_;
      skip_word();
    }
    if (is_letter(next()) && next_infix() == nullptr) skip_word();
    const bool percent = next() == '%' && [&] {
      const std::string_view after = trim(rest().substr(1));
      return after.empty() || std::string_view("),<>=!*/").contains(after.front()) || after.starts_with("and ") ||
             after.starts_with("or ");
    }();
    if (percent) ++at_;
    return {.kind = Kind::number, .word = since(start)};
  }

  Formula name_or_call() {
    const std::size_t start = at_;
    skip_word();
    Formula formula{.kind = Kind::name, .word = since(start)};
    if (!take('(')) return formula;
    formula.kind = Kind::call;
    if (take(')')) return formula;
    do {
      formula.parts.push_back(infixes(0));
    } while (take(','));
    expect(')');
    return formula;
  }

  // A colon and a single dot belong to a word, as in ns:table, base.p99 and 0.5.
  void skip_word() {
    while (is_letter(peek(0)) || is_digit(peek(0)) || peek(0) == ':' || (peek(0) == '.' && peek(1) != '.')) ++at_;
  }

  const Infix* next_infix() {
    next();
    const auto found = std::ranges::find_if(kInfixes, [&](const Infix& infix) {
      return rest().starts_with(infix.spelling) &&
             !(is_letter(infix.spelling.front()) && is_letter(peek(infix.spelling.size())));
    });
    return found == kInfixes.end() ? nullptr : &*found;
  }

  char peek(std::size_t ahead) const { return at_ + ahead < source_.size() ? source_[at_ + ahead] : '\0'; }
  char next() {
    at_ = std::min(source_.find_first_not_of(" \t\r\n", at_), source_.size());
    return peek(0);
  }
  bool take(char wanted) { return next() == wanted && (++at_, true); }
  void expect(char wanted) {
    if (!take(wanted)) fail(text("expected '{}'", "此处应为 '{}'", wanted));
  }
  std::string_view rest() const { return source_.substr(at_); }
  std::string_view since(std::size_t start) const { return trim(source_.substr(start, at_ - start)); }

  [[noreturn]] void fail(const Text& why) const {
    if (rest().empty()) throw InputError(text("'{:.80}' ends too soon: {}.", "'{:.80}' 不完整：{}。", source_, why));
    throw InputError(
        text("Cannot read '{:.80}' at '{:.20}': {}.", "无法解析 '{:.80}' 中的 '{:.20}'：{}。", source_, rest(), why));
  }

  std::string_view source_;
  std::size_t at_ = 0;
  int words_ = 0;
  int depth_ = 0;
};

}  // namespace

Formula parse_formula(std::string_view source) { return Parser(source).whole(); }

}  // namespace regionlab
