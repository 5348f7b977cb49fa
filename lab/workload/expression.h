// The expressions that make a workload's fields, keys and values. Each is compiled once into a tree whose types are
// known, so that making a key allocates nothing. Whole numbers are Java's longs: they wrap, and divide towards zero.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.h"
#include "base/errors.h"
#include "base/random.h"
#include "engine/model/cell.h"
#include "lab/workload/zipf.h"

namespace regionlab {

class DataSet;

inline constexpr std::size_t kMaxExpressionText = kMegabyte;

struct Expression {
  enum class Type : std::uint8_t { integer, real, text };
  enum class Function : std::uint8_t {
    constant,
    field,
    seq,
    now,
    column,
    join,
    // Arithmetic
    add,
    subtract,
    multiply,
    divide,
    remainder,
    absolute,
    invert,
    // Conditions
    less,
    equal,
    choose_if,
    // Draws
    uniform,
    zipf,
    choice,
    hotset,
    random,
    uuid,
    // Hashes and formats
    crc32,
    md5,
    hash_code,
    hex,
    pad,
    reverse,
    long_bytes,
    date,
  };

  Function function = Function::constant;
  Type type = Type::integer;
  std::uint8_t hash_digits = 0;  // if it is a hash, how many hex digits that has
  std::vector<Expression> arguments;

  std::int64_t integer = 0;  // a constant, or the index of a field or of a column
  double real = 0;
  Bytes text;
  std::optional<Zipf> zipf;
  std::shared_ptr<const DataSet> data;  // a column's; `seq` picks the record
};

struct UnknownField : InputError {
  UnknownField(Text message, std::string field) : InputError(std::move(message)), name(std::move(field)) {}

  std::string name;
};

// The named values from which one record's keys and columns are made.
class Fields {
 public:
  struct Definition {
    std::string name;
    std::string source;
  };

  // Definitions may use each other in any order, and the columns of `data`. One that has a column's name hides it
  // from all but itself.
  explicit Fields(std::vector<Definition> definitions = {}, std::shared_ptr<const DataSet> data = nullptr)
      : definitions_(std::move(definitions)), data_(std::move(data)) {}

  // These throw InputError. A field is compiled when it is first used.
  Expression field(std::string_view name);
  Expression expression(std::string_view source);  // or a pattern, if it has braces
  Expression pattern(std::string_view pattern);    // text with expressions in braces
  // For a place that takes a number. There the data's column of times is `now`, however the file spells them.
  Expression as_number(Expression expression) const;

  // Each comes after those that it uses.
  const std::vector<Expression>& compiled() const { return compiled_; }
  std::string name_of(const Expression& field) const;
  // Whether it uses seq, now or uuid(), so that drawing again would not lead back to an earlier value.
  bool never_repeats(const Expression& expression) const;

 private:
  Expression compile_typed(std::string_view source);
  std::optional<Expression> column(std::string_view name);
  Expression reference_to(std::string_view name) const;

  std::vector<Definition> definitions_;
  std::shared_ptr<const DataSet> data_;
  std::vector<std::string> compiled_names_;
  std::vector<Expression> compiled_;
  std::vector<std::string> in_progress_;
  std::optional<std::int64_t> time_field_;  // which of compiled_ is the data's column of times
};

// Throws InputError unless HBase would take it.
void require_row_key(BytesView key);

// Evaluates expressions, one record after another. Throws InputError, as for a division by zero.
class Record {
 public:
  explicit Record(Random random) : random_(random) {}

  // Draws the next record's fields.
  void draw(const std::vector<Expression>& fields, std::int64_t seq, Timestamp now);

  std::int64_t integer(const Expression& expression);
  double real(const Expression& expression);
  void append(const Expression& expression, Bytes& out);
  Bytes text(const Expression& expression);
  // Lower-case letters that do not repeat.
  Bytes filler(std::size_t size);

 private:
  struct Value {
    std::int64_t integer = 0;
    double real = 0;
    Bytes text;
  };

  const Expression& branch(const Expression& expression);
  bool holds(const Expression& comparison);
  std::int64_t to_integer(const Expression& expression);
  std::int64_t arithmetic(const Expression& expression);
  std::int64_t drawn(const Expression& expression);
  std::int64_t hashed(const Expression& expression);
  void append_formatted(const Expression& expression, Bytes& out);
  void append_hex(const Expression& value, std::size_t digits, Bytes& out);

  Random random_;
  std::int64_t seq_ = 0;
  Timestamp now_ = 0;
  std::vector<Value> fields_;
};

}  // namespace regionlab
