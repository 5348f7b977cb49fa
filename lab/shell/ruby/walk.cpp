// The operations of values.h that go into nested collections: inspect, compare and flatten.
#include <fmt/format.h>

#include <algorithm>

#include "base/characters.h"
#include "lab/shell/ruby/big_integer.h"
#include "lab/shell/ruby/limits.h"
#include "lab/shell/ruby/values.h"

namespace regionlab::shell {
namespace {

// A visit to nested collections. They may contain themselves, or share parts so that a small one unfolds hugely.
class Walk {
 public:
  explicit Walk(Heap& heap) : heap_(heap) {}

  void inspect(const Value& value, int depth, std::string& out) {
    step(depth);
    check_string_size(out.size());
    if (const auto* array = heap_.find<Array>(value)) {
      out += '[';
      for (const Value& item : array->items) {
        if (&item != array->items.data()) out += ", ";
        inspect(item, depth + 1, out);
      }
      out += ']';
    } else if (const auto* hash = heap_.find<Hash>(value)) {
      out += '{';
      for (const auto& entry : hash->entries()) {
        if (&entry != hash->entries().data()) out += ", ";
        inspect(entry.first, depth + 1, out);
        out += "=>";
        inspect(entry.second, depth + 1, out);
      }
      out += '}';
    } else if (const auto* range = heap_.find<Range>(value)) {
      inspect(range->first, depth + 1, out);
      out += range->excludes_last ? "..." : "..";
      if (!is_nil(range->last)) inspect(range->last, depth + 1, out);
    } else {
      out += inspect_simple(value);
    }
  }

  std::partial_ordering compare(const Value& left, const Value& right, int depth) {
    step(depth);
    if (left.index() == right.index() && std::holds_alternative<std::int64_t>(left)) {
      return std::get<std::int64_t>(left) <=> std::get<std::int64_t>(right);
    }
    if (is_number(heap_, left) && is_number(heap_, right)) {
      if (is_integer(heap_, left) && is_integer(heap_, right)) return compare_integers(heap_, left, right);
      return *real_of(heap_, left) <=> *real_of(heap_, right);
    }
    if (left == right) return std::partial_ordering::equivalent;
    if (const auto [a, b] = both<String>(left, right); a != nullptr) {
      heap_.spend(std::min(a->bytes.size(), b->bytes.size()) / 256);
      return a->bytes <=> b->bytes;
    }
    if (const auto [a, b] = both<Symbol>(left, right); a != nullptr) return a->name <=> b->name;
    if (const auto [a, b] = both<Moment>(left, right); a != nullptr) return a->millis <=> b->millis;
    if (const auto [a, b] = both<Array>(left, right); a != nullptr) {
      const auto by_item = [&](const Value& x, const Value& y) { return compare(x, y, depth + 1); };
      return std::lexicographical_compare_three_way(a->items.begin(), a->items.end(), b->items.begin(), b->items.end(),
                                                    by_item);
    }
    return are_alike(left, right, depth) ? std::partial_ordering::equivalent : std::partial_ordering::unordered;
  }

  void flatten(const std::vector<Value>& items, std::int64_t levels, int depth, std::vector<Value>& out) {
    for (const Value& item : items) {
      step(depth);
      const auto* inner = levels == 0 ? nullptr : heap_.find<Array>(item);
      if (inner != nullptr) {
        flatten(inner->items, levels - 1, depth + 1, out);
      } else {
        out.push_back(item);
        check_item_count(out.size());
      }
    }
  }

 private:
  void step(int depth) {
    heap_.spend(1);
    if (depth <= kMaxNesting && ++visits_ <= 4 * kMaxItems) return;
    fail(kLimitError, text("this collection is too large, nests more than {} deep, or contains itself.",
                           "这个集合太大、嵌套超过了 {} 层，或者包含了它自己。", kMaxNesting));
  }

  // Two nulls unless both are of this kind.
  template <typename Kind>
  std::pair<Kind*, Kind*> both(const Value& left, const Value& right) {
    Kind* second = heap_.find<Kind>(right);
    return {second == nullptr ? nullptr : heap_.find<Kind>(left), second};
  }

  // Equality of the kinds that have no order.
  bool are_alike(const Value& left, const Value& right, int depth) {
    const auto same = [&](const Value& x, const Value& y) { return std::is_eq(compare(x, y, depth + 1)); };
    if (const auto [a, b] = both<Class>(left, right); a != nullptr) return a->name == b->name;
    if (const auto [a, b] = both<Range>(left, right); a != nullptr) {
      return same(a->first, b->first) && same(a->last, b->last) && a->excludes_last == b->excludes_last;
    }
    const auto [a, b] = both<Hash>(left, right);
    if (a == nullptr || a->size() != b->size()) return false;
    return std::ranges::all_of(a->positions(), [&](const auto& position) {
      const Value* other = b->find(position.first);
      return other != nullptr && same(a->entries()[position.second].second, *other);
    });
  }

  std::string inspect_simple(const Value& value) {
    if (is_nil(value)) return "nil";
    if (const auto* symbol = heap_.find<Symbol>(value)) return ":" + symbol->name;
    if (const auto* instance = heap_.find<Instance>(value);
        instance != nullptr && instance->class_name == kTableClass) {
      return instance->class_name + " - " + instance->text;
    }
    const auto* string = heap_.find<String>(value);
    if (string == nullptr) return to_text(heap_, value);
    heap_.spend(string->bytes.size() / 16);
    constexpr std::string_view kSpecial = "\"\\\n\t\r\x1B";
    std::string quoted = "\"";
    for (std::string_view rest = string->bytes; !rest.empty();) {
      const std::string_view character = first_character(rest);
      const auto byte = static_cast<unsigned char>(character[0]);
      if (is_word_character(character[0])) {
        quoted += character[0];
      } else if (kSpecial.contains(character)) {
        quoted += {'\\', "\"\\ntre"[kSpecial.find(character)]};
      } else if (rest.starts_with("#{")) {
        quoted += "\\#";
      } else if (character.size() == 1 && (byte < ' ' || byte >= 0x7F)) {
        quoted += fmt::format("\\x{:02X}", byte);
      } else {
        quoted += character;
      }
      rest.remove_prefix(character.size());
    }
    return quoted + '"';
  }

  Heap& heap_;
  std::size_t visits_ = 0;
};

}  // namespace

std::string inspect(Heap& heap, const Value& value) {
  std::string out;
  Walk(heap).inspect(value, 0, out);
  return out;
}

std::partial_ordering compare(Heap& heap, const Value& left, const Value& right) {
  return Walk(heap).compare(left, right, 0);
}

std::vector<Value> flatten(Heap& heap, const std::vector<Value>& items, std::int64_t levels) {
  std::vector<Value> out;
  Walk(heap).flatten(items, levels, 0, out);
  return out;
}

}  // namespace regionlab::shell
