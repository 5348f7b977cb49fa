// Evaluates expressions. Arguments are always evaluated from left to right, one statement each, since they may draw.
#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "base/calendar.h"
#include "base/errors.h"
#include "base/strings.h"
#include "lab/data/data_set.h"
#include "lab/workload/expression.h"

namespace regionlab {
namespace {

using Type = Expression::Type;
using Function = Expression::Function;

std::int64_t wrapped(std::uint64_t bits) { return static_cast<std::int64_t>(bits); }
std::uint64_t bits_of(std::int64_t number) { return static_cast<std::uint64_t>(number); }

void require(bool holds, Phrase otherwise) {
  if (!holds) throw InputError(Text::of(otherwise));
}

void require_divisor(bool not_zero) { require(not_zero, {"An expression divides by zero.", "表达式中出现了除以零。"}); }

std::size_t width_of(std::int64_t count) {
  require(count >= 1 && count <= 1024,
          {"hex() and pad() take a width from 1 to 1024.", "hex() 和 pad() 的宽度必须在 1 到 1024 之间。"});
  return static_cast<std::size_t>(count);
}

void append_hex_digits(std::uint64_t bits, std::size_t digits, Bytes& out) {
  while (digits-- > 0) out += digits < 16 ? "0123456789abcdef"[bits >> digits * 4 & 15] : '0';
}

void append_uuid(Random& random, Bytes& out) {
  const std::uint64_t high = (random.next() & ~0xF000ULL) | 0x4000;  // version 4
  const std::uint64_t low = random.next() >> 2 | 1ULL << 63;         // variant 1
  const std::size_t start = out.size();
  append_hex_digits(high, 16, out);
  append_hex_digits(low, 16, out);
  for (const std::size_t dash : {8, 13, 18, 23}) out.insert(start + dash, 1, '-');
}

// The letters of Java's SimpleDateFormat that stand for numbers.
void append_date(Timestamp millis, std::string_view format, Bytes& out) {
  const CivilTime time = civil_time(millis);
  const std::array values{time.year, time.month, time.day, time.hour, time.minute, time.second, time.millisecond};
  while (!format.empty()) {
    const std::string_view run = format.substr(0, format.find_first_not_of(format.front()));
    const std::size_t index = std::string_view("yMdHmsS").find(run.front());
    if (index != std::string_view::npos) {
      out += fmt::format("{:0{}}", run == "yy" ? time.year % 100 : values[index], run.size());
    } else {
      require(!std::string_view("YDh").contains(run.front()),
              {"date() knows the letters of yyyyMMddHHmmssSSS, in just that case.",
               "date() 只支持 yyyyMMddHHmmssSSS 中的字母，且区分大小写。"});
      out += run;
    }
    format.remove_prefix(run.size());
  }
}

}  // namespace

void require_row_key(BytesView key) {
  if (!key.empty() && key.size() <= kMaxRowLength) return;
  throw InputError(text("A row key takes 1 to {} bytes, but this one has {}.",
                        "行键长度必须在 1 到 {} 字节之间，而这个行键有 {} 字节。", kMaxRowLength, key.size()));
}

void Record::draw(const std::vector<Expression>& fields, std::int64_t seq, Timestamp now) {
  seq_ = seq;
  now_ = now;
  fields_.resize(fields.size());
  for (std::size_t index = 0; index < fields.size(); ++index) {
    Value& value = fields_[index];
    switch (fields[index].type) {
      case Type::integer: value.integer = integer(fields[index]); break;
      case Type::real: value.real = real(fields[index]); break;
      case Type::text:
        value.text.clear();
        append(fields[index], value.text);
        break;
    }
  }
}

const Expression& Record::branch(const Expression& expression) {
  if (expression.function == Function::choice) return random_.pick(expression.arguments);
  return expression.arguments[real(expression.arguments[0]) != 0 ? 1 : 2];
}

bool Record::holds(const Expression& comparison) {
  const Expression& left = comparison.arguments[0];
  const Expression& right = comparison.arguments[1];
  const auto compare = [&](auto evaluate) {
    const auto first = (this->*evaluate)(left);
    const auto second = (this->*evaluate)(right);
    return comparison.function == Function::less ? first < second : first == second;
  };
  if (left.type == Type::text && right.type == Type::text) return compare(&Record::text);
  return left.type == Type::real || right.type == Type::real ? compare(&Record::real) : compare(&Record::integer);
}

std::int64_t Record::to_integer(const Expression& expression) {
  if (expression.type == Type::real) {
    const double number = real(expression);
    require(number > -9e18 && number < 9e18, {"An expression gives a number that is too large.", "表达式的数值过大。"});
    return static_cast<std::int64_t>(number);
  }
  const Bytes digits = text(expression);
  if (expression.hash_digits > 0) return std::stoll(digits.substr(0, 15), nullptr, 16);
  if (const auto number = parse_integer(digits)) return *number;
  if (const auto millis = parse_number(digits) ? std::nullopt : WrittenTime(digits).certain_millis()) return *millis;
  throw InputError(regionlab::text("An expression needs a whole number, but gets the text '{:.40}'.",
                                   "表达式需要整数，得到的却是文本 '{:.40}'。", to_string_binary(digits)));
}

std::int64_t Record::integer(const Expression& expression) {
  if (expression.type != Type::integer) return to_integer(expression);
  switch (expression.function) {
    case Function::constant: return expression.integer;
    case Function::field: return fields_[static_cast<std::size_t>(expression.integer)].integer;
    case Function::seq: return seq_;
    case Function::now: return now_;
    case Function::less:
    case Function::equal: return holds(expression) ? 1 : 0;
    case Function::choose_if:
    case Function::choice: return integer(branch(expression));
    case Function::zipf: return expression.zipf->draw(random_);
    case Function::uniform:
    case Function::hotset:
    case Function::random: return drawn(expression);
    case Function::crc32:
    case Function::hash_code: return hashed(expression);
    default: return arithmetic(expression);
  }
}

std::int64_t Record::arithmetic(const Expression& expression) {
  const std::int64_t left = integer(expression.arguments[0]);
  if (expression.function == Function::absolute) return left < 0 ? wrapped(0 - bits_of(left)) : left;
  if (expression.function == Function::invert) return wrapped(bits_of(INT64_MAX) - bits_of(left));
  const std::int64_t right = integer(expression.arguments[1]);
  switch (expression.function) {
    case Function::add: return wrapped(bits_of(left) + bits_of(right));
    case Function::subtract: return wrapped(bits_of(left) - bits_of(right));
    case Function::multiply: return wrapped(bits_of(left) * bits_of(right));
    default: break;
  }
  require_divisor(right != 0);
  // The least long divided by -1 would trap.
  if (expression.function == Function::divide) return right == -1 ? wrapped(0 - bits_of(left)) : left / right;
  return right == -1 ? 0 : left % right;
}

std::int64_t Record::drawn(const Expression& expression) {
  const std::int64_t first = integer(expression.arguments[0]);
  if (expression.function == Function::random) {
    require(first >= 1, {"random(n) needs n to be 1 or more.", "random(n) 要求 n 不小于 1。"});
    return random_.between(0, first - 1);
  }
  if (expression.function == Function::uniform) {
    const std::int64_t last = integer(expression.arguments[1]);
    require(first <= last, {"uniform(a, b) needs a to be at most b.", "uniform(a, b) 要求 a 不大于 b。"});
    return random_.between(first, last);
  }
  const double hot = real(expression.arguments[1]);
  const double share = real(expression.arguments[2]);
  require(
      first >= 1 && first < INT64_MAX / 2 && hot > 0 && hot <= static_cast<double>(first) && share >= 0 && share <= 1,
      {"hotset(n, hot, share) needs hot to be above 0 and at most n, and share to be from 0 to 1.",
       "hotset(n, hot, share) 要求 hot 大于 0 且不超过 n，share 在 0 到 1 之间。"});
  const double hot_ranks = hot < 1 ? hot * static_cast<double>(first) : hot;
  const auto last_hot = std::clamp<std::int64_t>(static_cast<std::int64_t>(hot_ranks), 1, first);
  return last_hot == first || random_.chance(share) ? random_.between(1, last_hot)
                                                    : random_.between(last_hot + 1, first);
}

std::int64_t Record::hashed(const Expression& expression) {
  const Bytes input = text(expression.arguments[0]);
  if (expression.function == Function::hash_code) return java_hash_code(input);
  return wrapped(crc32_z(0, reinterpret_cast<const Bytef*>(input.data()), input.size()));
}

double Record::real(const Expression& expression) {
  if (expression.type == Type::text && expression.function == Function::field && expression.hash_digits == 0) {
    if (const auto number = parse_number(text(expression))) return *number;
  }
  if (expression.type != Type::real) return static_cast<double>(integer(expression));
  switch (expression.function) {
    case Function::constant: return expression.real;
    case Function::field: return fields_[static_cast<std::size_t>(expression.integer)].real;
    case Function::choose_if:
    case Function::choice: return real(branch(expression));
    default: break;
  }
  const double left = real(expression.arguments[0]);
  if (expression.function == Function::absolute) return left < 0 ? -left : left;
  const double right = real(expression.arguments[1]);
  switch (expression.function) {
    case Function::add: return left + right;
    case Function::subtract: return left - right;
    case Function::multiply: return left * right;
    case Function::uniform: return left + random_.fraction() * (right - left);
    default: require_divisor(right != 0); return left / right;
  }
}

Bytes Record::text(const Expression& expression) {
  Bytes out;
  append(expression, out);
  return out;
}

void Record::append(const Expression& expression, Bytes& out) {
  if (expression.type == Type::integer) {
    const fmt::format_int digits(integer(expression));
    out.append(digits.data(), digits.size());
  } else if (expression.type == Type::real) {
    out += fmt::to_string(real(expression));
  } else {
    append_formatted(expression, out);
    require(out.size() <= kMaxExpressionText,
            {"An expression gives a text of more than 1 MB.", "表达式生成的文本超过了 1 MB。"});
  }
}

void Record::append_formatted(const Expression& expression, Bytes& out) {
  const std::vector<Expression>& arguments = expression.arguments;
  const std::size_t start = out.size();
  switch (expression.function) {
    case Function::constant: out += expression.text; break;
    case Function::field: out += fields_[static_cast<std::size_t>(expression.integer)].text; break;
    case Function::column: out += expression.data->value(seq_, static_cast<std::size_t>(expression.integer)); break;
    case Function::join:
      for (const Expression& part : arguments) append(part, out);
      break;
    case Function::uuid: append_uuid(random_, out); break;
    case Function::md5: out += md5_hex(text(arguments[0])); break;
    case Function::hex: append_hex(arguments[0], width_of(integer(arguments[1])), out); break;
    case Function::long_bytes: out += long_to_bytes(integer(arguments[0])); break;
    case Function::reverse:
      append(arguments[0], out);
      std::reverse(out.begin() + static_cast<std::ptrdiff_t>(start), out.end());
      break;
    case Function::pad: {
      append(arguments[0], out);
      const std::size_t end = start + width_of(integer(arguments[1]));
      if (out.size() < end) out.insert(out[start] == '-' ? start + 1 : start, end - out.size(), '0');
      break;
    }
    case Function::date: {
      const Timestamp millis = integer(arguments[0]);
      append_date(millis, text(arguments[1]), out);
      break;
    }
    default: append(branch(expression), out);
  }
}

// A hash keeps its leading zeros, so that its first digits are spread evenly.
void Record::append_hex(const Expression& value, std::size_t digits, Bytes& out) {
  const std::size_t end = out.size() + digits;
  if (value.type == Type::text && value.hash_digits > 0) {
    append(value, out);
  } else {
    const std::uint64_t bits = value.hash_digits > 0 ? bits_of(integer(value)) & UINT32_MAX : bits_of(integer(value));
    const auto own =
        static_cast<std::size_t>(value.hash_digits > 0 ? value.hash_digits : (std::bit_width(bits) + 3) / 4);
    append_hex_digits(bits, std::max(own, digits), out);
  }
  out.resize(std::min(out.size(), end));
}

Bytes Record::filler(std::size_t size) {
  Bytes letters;
  letters.resize_and_overwrite((size + 7) / 8 * 8, [&](char* room, std::size_t rounded) {
    for (std::size_t at = 0; at < rounded; at += 8) {
      const std::uint64_t eight = (random_.next() & 0x0F0F0F0F0F0F0F0F) + 0x6161616161616161;
      std::memcpy(room + at, &eight, 8);
    }
    return size;
  });
  return letters;
}

}  // namespace regionlab
