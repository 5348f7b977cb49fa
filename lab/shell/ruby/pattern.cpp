#include "lab/shell/ruby/pattern.h"

#include <re2/re2.h>

#include <algorithm>

#include "lab/shell/ruby/script_error.h"

namespace regionlab::shell {

Pattern::Pattern(std::string_view source, std::string_view flags) : source_(source) {
  RE2::Options options;
  options.set_log_errors(false);
  options.set_case_sensitive(!flags.contains('i'));
  options.set_dot_nl(flags.contains('m'));
  compiled_ = std::make_shared<const RE2>("(?m)" + source_, options);
  if (!compiled_->ok() || source.starts_with('*')) {
    fail("RegexpError",
         text("'{}' is not a regular expression that this shell can use. For any text, write .* and not *.",
              "'{}' 不是这个 shell 能用的正则表达式。匹配任意文本要写 .*，而不是 *。", excerpt(source)),
         source);
  }
}

// A short source can make a long program, as (\pL|x){300} does.
std::size_t Pattern::bytes() const {
  constexpr std::size_t kTypicalBytes = 4096, kBytesPerInstruction = 16;
  return std::max(kTypicalBytes, static_cast<std::size_t>(compiled_->ProgramSize()) * kBytesPerInstruction);
}

bool Pattern::matches_whole(std::string_view subject) const { return RE2::FullMatch(subject, *compiled_); }

std::vector<std::string_view> Pattern::search(std::string_view subject, std::size_t from) const {
  const int count = compiled_->NumberOfCapturingGroups() + 1;
  std::vector<std::string_view> groups(static_cast<std::size_t>(count));
  if (!compiled_->Match(subject, from, subject.size(), RE2::UNANCHORED, groups.data(), count)) groups.clear();
  return groups;
}

}  // namespace regionlab::shell
