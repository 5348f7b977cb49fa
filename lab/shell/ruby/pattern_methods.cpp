// The methods of strings that search, for a string or for a regular expression.
#include <algorithm>

#include "base/characters.h"
#include "lab/shell/ruby/methods.h"

namespace regionlab::shell {
namespace {

using Groups = std::vector<std::string_view>;

// Goes from match to match of the call's first argument in its receiver.
class Matches {
 public:
  Matches(Call& call, const Value& wanted) : call_(call), subject_(call.as<String>().bytes), wanted_(wanted) {
    call.heap.spend(subject_.size() / 16);
  }

  // Empty after the last.
  Groups next() {
    if (from_ > subject_.size()) return {};
    call_.heap.spend(10);
    Groups groups;
    if (const auto* pattern = call_.heap.find<Pattern>(wanted_)) {
      groups = pattern->search(subject_, from_);
    } else {
      const std::string& words = expect_string(call_.heap, wanted_).bytes;
      if (const std::size_t at = subject_.find(words, from_); at != std::string_view::npos)
        groups = {subject_.substr(at, words.size())};
    }
    if (groups.empty()) return groups;
    from_ = start_of(groups) + groups[0].size();
    if (groups[0].empty()) from_ += std::max<std::size_t>(first_character(subject_.substr(from_)).size(), 1);
    return groups;
  }

  std::size_t start_of(const Groups& groups) const {
    return static_cast<std::size_t>(groups[0].data() - subject_.data());
  }

  // The text from the last call's match up to this one, or to the end if there is none.
  std::string_view take_gap(const Groups& groups) {
    const std::size_t end = groups.empty() ? subject_.size() : start_of(groups);
    const std::string_view gap = subject_.substr(taken_, end - taken_);
    taken_ = groups.empty() ? end : end + groups[0].size();
    return gap;
  }

 private:
  Call& call_;
  std::string_view subject_;
  Value wanted_;
  std::size_t from_ = 0;
  std::size_t taken_ = 0;
};

Value position(Call& call) {
  Matches matches(call, call.arguments[0]);
  const Groups groups = matches.next();
  return groups.empty() ? Value{} : count_value(character_count(matches.take_gap(groups)));
}

// \1 in the replacement stands for the first group.
Value substitute(Call& call) {
  const std::string& replacement = call.string(1);
  Matches matches(call, call.arguments[0]);
  String result;
  for (Groups groups = matches.next(); !groups.empty();
       groups = call.name == "replace_all" ? matches.next() : Groups{}) {
    call.heap.append(result, matches.take_gap(groups));
    for (std::size_t i = 0; i < replacement.size(); ++i) {
      const auto group = static_cast<std::size_t>(digit_value(replacement[i + 1]));
      if (replacement[i] == '\\' && group < 10) {
        call.heap.append(result, group < groups.size() ? groups[group] : "");
        ++i;
      } else {
        call.heap.append(result, {&replacement[i], 1});
      }
    }
  }
  call.heap.append(result, matches.take_gap({}));
  return call.heap.make(std::move(result));
}

Value split_string(Call& call) {
  const auto* separator = call.has(0) ? call.heap.find<String>(call.arguments[0]) : nullptr;
  const bool at_spaces = !call.has(0) || (separator != nullptr && separator->bytes == " ");
  const std::int64_t most = call.integer_or(1, 0);
  Matches matches(call, at_spaces ? call.heap.make_pattern("\\s+") : call.arguments[0]);
  std::vector<std::string_view> parts;
  for (Groups groups = matches.next(); !groups.empty() && std::ssize(parts) + 1 != most; groups = matches.next()) {
    const std::string_view gap = matches.take_gap(groups);
    if (!gap.empty() || !(at_spaces || groups[0].empty())) parts.push_back(gap);
    check_item_count(parts.size());
  }
  parts.push_back(matches.take_gap({}));
  while (most == 0 && !parts.empty() && parts.back().empty()) parts.pop_back();
  return call.heap.make_strings(parts);
}

// For the prelude: the text before the first match, that match, the text before the next, and so on.
Value cut_at_matches(Call& call) {
  Matches matches(call, call.arguments[0]);
  std::vector<std::string_view> parts;
  for (Groups groups = matches.next(); !groups.empty(); groups = matches.next()) {
    parts.insert(parts.end(), {matches.take_gap(groups), groups[0]});
    check_item_count(parts.size());
  }
  parts.push_back(matches.take_gap({}));
  return call.heap.make_strings(parts);
}

Value scan_string(Call& call) {
  Matches matches(call, call.arguments[0]);
  Array found;
  for (Groups groups = matches.next(); !groups.empty(); groups = matches.next()) {
    call.heap.append(found, groups.size() == 1 ? call.heap.make_string(std::string(groups[0]))
                                               : call.heap.make_strings(std::span(groups).subspan(1)));
  }
  return call.heap.make(std::move(found));
}

constexpr NativeMethod kPatternMethods[] = {
    {"=~ index", 1, 1, position},
    {"match?", 1, 1, [](Call& call) -> Value { return !is_nil(position(call)); }},
    // An array of the match and its groups stands in for Ruby's MatchData.
    {"match", 1, 1,
     [](Call& call) {
       const Groups groups = Matches(call, call.arguments[0]).next();
       return groups.empty() ? Value{} : call.heap.make_strings(groups);
     }},
    {"replace_first replace_all", 2, 2, substitute},
    {"cut_at", 1, 1, cut_at_matches},
    {"split", 0, 2, split_string},
    {"scan", 1, 1, scan_string},
};

}  // namespace

std::span<const NativeMethod> pattern_methods() { return kPatternMethods; }

}  // namespace regionlab::shell
