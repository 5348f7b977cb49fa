// Ruby's sprintf, on top of fmt.
#include <fmt/format.h>

#include <algorithm>

#include "base/characters.h"
#include "base/strings.h"
#include "lab/shell/ruby/big_integer.h"
#include "lab/shell/ruby/methods.h"

namespace regionlab::shell {
namespace {

constexpr std::size_t kMaxPrecision = 500;

// "%-8.3f"
struct Directive {
  std::string flags;
  std::size_t width = 0;
  std::optional<std::size_t> precision;
  char type = 's';
};

class Formatter {
 public:
  Formatter(Heap& heap, std::string_view format, std::span<const Value> values)
      : heap_(heap), rest_(format), values_(values) {}

  std::string run() {
    std::string out;
    while (!rest_.empty()) {
      const char c = take();
      out += c == '%' ? expand() : std::string{c};
      check_string_size(out.size());
    }
    return out;
  }

 private:
  char take() {
    if (rest_.empty())
      bad_argument(text("the format ends in a %. Write %% for a percent sign.", "格式串以 % 结尾。百分号请写作 %%。"));
    const char c = rest_[0];
    rest_.remove_prefix(1);
    return c;
  }

  Value next_value() {
    if (used_ == values_.size()) bad_argument(text("too few arguments for the format.", "格式串的参数不够。"));
    return values_[used_++];
  }

  Value named_value(char closer) {
    std::string name;
    take();
    for (char c = take(); c != closer; c = take()) name += c;
    Hash& hash = expect_hash(heap_, values_.empty() ? Value{} : values_[0]);
    const Value* value = hash_find(heap_, hash, heap_.make(Symbol{name}));
    if (value == nullptr)
      fail("KeyError", text("the format's key '{}' is missing.", "缺少格式串里的键 '{}'。", excerpt(name)));
    return *value;
  }

  std::size_t read_count() {
    std::size_t count = 0;
    if (rest_.starts_with('*')) {
      take();
      count = static_cast<std::size_t>(std::max<std::int64_t>(expect_integer(heap_, next_value()), 0));
    }
    for (check_string_size(count); !rest_.empty() && is_digit(rest_[0]); check_string_size(count)) {
      count = count * 10 + static_cast<std::size_t>(digit_value(take()));
    }
    return count;
  }

  std::string expand() {
    if (rest_.starts_with('%')) return {take()};
    if (rest_.starts_with('{')) return to_text(heap_, named_value('}'));
    std::optional<Value> value;
    if (rest_.starts_with('<')) value = named_value('>');
    Directive directive;
    while (!rest_.empty() && std::string_view("-+0 #").contains(rest_[0])) directive.flags += take();
    directive.width = read_count();
    if (rest_.starts_with('.')) {
      take();
      directive.precision = read_count();
    }
    directive.type = take();
    if (!value) value = next_value();

    std::string body = convert(directive, *value);
    const std::size_t missing = directive.width - std::min(directive.width, character_count(body));
    if (directive.flags.contains('-')) return body.append(missing, ' ');
    if (!directive.flags.contains('0') || directive.type == 's') return body.insert(0, missing, ' ');
    return body.insert(body.starts_with("0x") ? 2 : std::min(body.find_first_not_of("+- "), body.size()), missing, '0');
  }

  std::string convert(const Directive& directive, Value value) {
    const char type = directive.type;
    if (type == 's' || type == 'p') {
      const std::string whole = type == 's' ? to_text(heap_, value) : inspect(heap_, value);
      return std::string(character_slice(whole, 0, directive.precision.value_or(whole.size())));
    }
    if (const auto* string = heap_.find<String>(value)) {
      if (type == 'c') return std::string(first_character(string->bytes));
      if (const auto real = parse_number(string->bytes)) value = *real;
      if (const auto integer = parse_integer(string->bytes)) value = *integer;
    }
    if (type == 'c') return encode_utf8(static_cast<char32_t>(expect_integer(heap_, value) & 0xFFFFF));
    std::string spec = "{:";
    if (directive.flags.contains('+') || directive.flags.contains(' '))
      spec += directive.flags.contains('+') ? '+' : ' ';
    if (directive.flags.contains('#')) spec += '#';
    const std::size_t precision = std::min(directive.precision.value_or(6), kMaxPrecision);
    if (std::string_view("feEgG").contains(type)) {
      return fmt::format(fmt::runtime(spec + ".{}" + type + "}"), expect_real(heap_, value), precision);
    }
    if (!std::string_view("diuxXob").contains(type)) {
      bad_argument(text("the format has an unknown %{}.", "格式串里的 %{} 无法识别。", excerpt({&type, 1})));
    }
    const char base = type == 'i' || type == 'u' ? 'd' : type;
    if (heap_.find<BigInteger>(value) != nullptr && (base == 'd' || base == 'x')) {
      return integer_to_digits(heap_, value, base == 'd' ? 10 : 16);
    }
    return fmt::format(fmt::runtime(spec + "0{}" + base + "}"), expect_integer(heap_, value),
                       directive.precision ? precision : 0);
  }

  Heap& heap_;
  std::string_view rest_;
  std::span<const Value> values_;
  std::size_t used_ = 0;
};

}  // namespace

std::string format_values(Heap& heap, std::string_view format, std::span<const Value> values) {
  heap.spend(format.size() / 8);
  return Formatter(heap, format, values).run();
}

}  // namespace regionlab::shell
